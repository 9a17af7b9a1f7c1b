import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { assetPath } from '../../paths';
import type { Confined } from '../../sandbox/types';
import { startingIn, type WorkingFolder } from '../common/harness/observing';
import type { Host } from '../common/building/runtime';
import { ask, findTool, runSetup, type Tool } from '../common/building/tools';

export interface Jdk {
  home: string;
  version: string;
  java: string;
  javac: string;
}

export interface Launch {
  /** A class of the package `assay`. */
  main: string;
  heapMb: number;
  flags: string[];
  /** Beyond the harness. */
  classPath?: string[];
  /** What the class path refers to in its turn. */
  readable?: string[];
  variables?: Record<string, string>;
  folder?: WorkingFolder;
}

const env = { LC_ALL: 'C.UTF-8' };
const jvmFlags = [
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-Xshare:auto',
  '-Xlog:disable',
  '-Dfile.encoding=UTF-8',
];
const javacFlags = [
  ...[...jvmFlags, '-Xmx256m', '-XX:TieredStopAtLevel=1'].map((flag) => `-J${flag}`),
  '-XDstringConcat=inline',
  '-proc:none',
  '-nowarn',
];
/** Beyond the heap: the JVM itself, and the deep stack that Runner.java asks for. */
const overheadMb = 512;

/** A JDK with the harness compiled for it, which serves every language on the JVM. */
export class Jvm {
  /** Gives the folder of the harness's classes. */
  readonly harness: () => Promise<string>;

  private constructor(
    private readonly host: Host,
    readonly jdk: Jdk,
  ) {
    this.harness = this.support('java', () => Promise.resolve([]));
  }

  static async find(host: Host): Promise<Jvm> {
    return new Jvm(host, await findTool(host, jdkTool(), describe));
  }

  async launch({
    main,
    heapMb,
    flags,
    classPath = [],
    readable = [],
    variables,
    folder,
  }: Launch): Promise<Confined> {
    const classes = [await this.harness(), ...classPath];
    const options = [...jvmFlags, `-Xmx${Math.ceil(heapMb)}m`, ...flags, '-cp', classes.join(path.delimiter)];
    return this.host.sandbox.start(
      startingIn(folder, {
        argv: [this.jdk.java, ...options, `assay.${main}`],
        readable: [this.jdk.home, ...classes, ...readable],
        env: { ...env, ...variables },
        limits: { memoryMb: heapMb + overheadMb },
      }),
    );
  }

  /** Compiles the Java files in a language's `harness` folder, once for each JDK. */
  support(language: string, classPathOf: () => Promise<string[]>): () => Promise<string> {
    const { javac, home, version } = this.jdk;
    const sources = assetPath('languages', language, 'harness');
    const files = readdirSync(sources, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.java'))
      .map((name) => path.join(sources, name));
    const make = async (output: string): Promise<string> => {
      const classPath = await classPathOf();
      const argv = [
        javac,
        ...javacFlags,
        '-cp',
        ['.', ...classPath].join(path.delimiter),
        '-d',
        '.',
        ...files,
      ];
      return runSetup(this.host, { argv, readable: [home, sources, ...classPath], output, env });
    };
    return this.host.cache.entry({
      name: language,
      title: "Assay's harness for the JVM",
      key: [version],
      sources,
      make,
    });
  }
}

function jdkTool(): Tool {
  const { JAVA_HOME } = process.env;
  return {
    title: 'a JDK, version 11 or later',
    candidates: [...(JAVA_HOME ? [path.join(JAVA_HOME, 'bin', 'java')] : []), 'java'],
    remedy: 'Install one, such as Temurin or the default-jdk package; a runtime alone cannot compile.',
  };
}

/** Takes the path of `java` or of `javac`. */
async function describe(file: string): Promise<Jdk | undefined> {
  const settings = await ask(
    file.replace(/javac(?=(\.exe)?$)/i, 'java'),
    '-XshowSettings:properties',
    '-version',
  );
  const [home = '', version = ''] = [/\bjava\.home = (.*)/, /\bjava\.version = (.*)/].map((it) =>
    it.exec(settings)?.[1]?.trim(),
  );
  const toolPath = (name: string): string =>
    path.join(home, 'bin', process.platform === 'win32' ? `${name}.exe` : name);
  const jdk = { home, version, java: toolPath('java'), javac: toolPath('javac') };
  return parseInt(version) >= 11 && existsSync(jdk.javac) ? jdk : undefined;
}
