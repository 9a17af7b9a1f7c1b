import glob from 'fast-glob';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path, { posix } from 'node:path';
import { UserError } from '../errors';
import { java } from '../languages/java';
import { kotlin } from '../languages/kotlin';
import { filesAbove, stemOf } from '../languages/common/projects/modules';
import { assetPath } from '../paths';
import type { Snapshot } from '../problem/snapshot';
import { shortened } from '../wording';
import { writtenSince } from './command';
import { journalIn } from './journal';
import { readJunit } from './junit';
import { findProgram, joinTools, toolsOfProgram } from './programs';
import {
  isFailing,
  joinReports,
  type Execution,
  type Session,
  type Suite,
  type TestReport,
  type TestRunner,
  type Tools,
} from './runner';

const shared = {
  languages: [java.id, kotlin.id],
  tests: /(^|\/)src\/test\/.*(\/Test[^/]*|Tests?|TestCase)\.(java|kt)$/,
};
const gradleSettings = ['settings.gradle', 'settings.gradle.kts'];
const gradleBuilds = ['build.gradle', 'build.gradle.kts'];

export const maven: TestRunner = {
  ...shared,
  name: 'Maven',
  settings: /(^|\/)junit-platform\.properties$/,
  folderFor(test, snapshot) {
    const builds = filesAbove(test, ['pom.xml'], snapshot);
    const outermost = builds.findLast((it) => snapshot.read(it)?.includes('<modules>')) ?? builds[0];
    return outermost && posix.dirname(outermost);
  },
  tools: mavenTools,
  async run(suite, session) {
    const { folder, files, isWhole } = suite;
    const tools = await mavenTools(posix.join(folder, 'pom.xml'), session);
    const modules = new Set(
      files.map(
        (file) =>
          posix.relative(folder, posix.dirname(filesAbove(file, ['pom.xml'], session.snapshot)[0] ?? '')) ||
          '.',
      ),
    );
    const selection = [
      `-Dtest=${files.map((file) => classOf(file, session.snapshot)).join()}`,
      ...[
        '-Dsurefire.failIfNoSpecifiedTests=false',
        '-DfailIfNoTests=false',
        '--also-make',
        '--projects',
        [...modules].join(),
      ],
    ];
    const began = Date.now();
    const execution = await session.execute({
      ...tools,
      argv: [
        tools.program,
        '--offline',
        '--batch-mode',
        '--fail-at-end',
        'test',
        ...(isWhole ? [] : selection),
      ],
      folder,
      testsBegin: /T E S T S/,
    });
    const stored = await writtenSince(
      began,
      [`${glob.escapePath(folder)}/**/surefire-reports/TEST-*.xml`],
      session,
    );
    const { results } = joinReports(stored.map(readJunit));
    // Surefire stores a class's results once all its tests have ended.
    const begun = [...execution.stdout.matchAll(/^(?:\[INFO\] )?Running ([\w.$]+)\r?$/gm)].map(
      ([, name = '']) => name,
    );
    const cut = begun
      .slice(-1)
      .filter(
        (name) => execution.code !== 0 && !stored.some((text) => text.includes(`"${name.split('$')[0]}`)),
      );
    results.push(...cut.map((name) => ({ name, outcome: 'unfinished' as const })));
    const errors = [...new Set(execution.stdout.match(/(?<=^\[ERROR\] )\S.*\.(java|kt):.*(\n {2}\S.*)*/gm))];
    return concluded({ results, isComplete: cut.length === 0 }, errors, execution, {
      ...suite,
      name: 'Maven',
      session,
    });
  },
};

export const gradle: TestRunner = {
  ...shared,
  name: 'Gradle',
  folderFor(test, snapshot) {
    const build =
      filesAbove(test, gradleSettings, snapshot)[0] ?? filesAbove(test, gradleBuilds, snapshot)[0];
    return build && posix.dirname(build);
  },
  tools: gradleTools,
  async run(suite, session) {
    const { folder, files, isWhole } = suite;
    const tools = await gradleTools(posix.join(folder, 'any'), session);
    const [script, journal] = [
      assetPath('runners', 'reporters', 'journal.gradle'),
      session.scratchFile('journal'),
    ];
    const classes = isWhole ? [] : files.map((file) => classOf(file, session.snapshot));
    const execution = await session.execute({
      ...tools,
      argv: [
        ...[
          tools.program,
          '--offline',
          '--no-daemon',
          '--no-configuration-cache',
          '--console=plain',
          '--continue',
        ],
        ...[
          '--init-script',
          script,
          `-Dassay.journal=${journal}`,
          `-Dassay.tests=${classes.flatMap((it) => [it, `${it}$*`]).join()}`,
          'test',
        ],
      ],
      readable: [...tools.readable, script],
      folder,
      journal,
      testsBegin: /^> Task \S*:test(Classes)?\b/m,
    });
    const { results } = await journalIn(journal, session);
    const errors = [...new Set(execution.stderr.match(/^(\S.*\.java:\d+: error: |e: ).*(\n {2}.*)*/gm))];
    const isComplete =
      !results.some(({ outcome }) => outcome === 'unfinished') &&
      !/Executor \d.* finished with/.test(execution.stderr);
    return concluded({ results, isComplete }, errors, execution, { ...suite, name: 'Gradle', session });
  },
};

/** A build that failed with no failing test either did not compile, or lacks something on this machine. */
function concluded(
  { results, isComplete }: TestReport,
  compileErrors: string[],
  { code, log, isStopped }: Execution,
  { name, files, session }: Suite & { name: string; session: Session },
): TestReport {
  if (code !== 0 && !isStopped && isComplete && !results.some(isFailing)) {
    if (compileErrors.length === 0)
      throw new UserError(
        `${name} cannot run the tests offline. Run them once yourself, so that it downloads what they need.\n${shortened(log.trim(), 2000)}`,
      );
    results.push({ name: 'The build', outcome: 'unbuilt', message: compileErrors.join('\n') });
  }
  const byName = new Map(files.map((file) => [stemOf(file), file]));
  const fileOf = (test: string): string | undefined => {
    const owner = test.split(/ › |\$/)[0] ?? '';
    const file = byName.get(owner.split('.').at(-1) ?? '');
    return file && classOf(file, session.snapshot) === owner ? file : undefined;
  };
  return {
    results: results.map((it) => ({ ...it, file: fileOf(it.name) })),
    isComplete: isComplete && !isStopped,
  };
}

function classOf(file: string, snapshot: Snapshot): string {
  const owner = /^[ \t]*package\s+([\w.]+)/m.exec(snapshot.read(file) ?? '')?.[1];
  return owner ? `${owner}.${stemOf(file)}` : stemOf(file);
}

/** Maven gets the user's downloads, and not their settings, which hold passwords. */
async function mavenTools(file: string, session: Session): Promise<Tools & { program: string }> {
  const home = path.join(homedir(), '.m2');
  const settings = existsSync(path.join(home, 'settings.xml'))
    ? readFileSync(path.join(home, 'settings.xml'), 'utf8')
    : '';
  const stated = /<localRepository>([^<$]+)</.exec(settings.replace(/<!--[^]*?-->/g, ''))?.[1]?.trim();
  const repository = stated ?? path.join(home, 'repository');
  const tools = await buildTool('mvn', '.mvn/wrapper/maven-wrapper.properties', home, file, session);
  // Without the settings, Maven would refuse what it has downloaded from a mirror that they name.
  const MAVEN_OPTS = `-Dmaven.repo.local=${repository} -Daether.enhancedLocalRepository.trackingFilename=none`;
  const system = [
    '/etc/maven/m2.conf',
    '/etc/maven/logging',
    path.join(tools.program, '..', '..', 'conf', 'logging'),
  ];
  return {
    ...tools,
    readable: [...tools.readable, repository, ...system],
    env: { ...tools.env, MAVEN_OPTS },
  };
}

async function gradleTools(file: string, session: Session): Promise<Tools & { program: string }> {
  const home = process.env.GRADLE_USER_HOME || path.join(homedir(), '.gradle');
  const tools = await buildTool('gradle', 'gradle/wrapper/gradle-wrapper.properties', home, file, session);
  const caches = path.join(home, 'caches');
  return {
    ...tools,
    readable: [...tools.readable, path.join(caches, 'modules-2'), path.join(homedir(), '.m2', 'repository')],
    env: {
      ...tools.env,
      GRADLE_USER_HOME: path.join(session.mirror.builds, 'gradle'),
      GRADLE_RO_DEP_CACHE: caches,
    },
  };
}

/** The release that the project's wrapper has downloaded, or else the one on the PATH, with a JDK. */
async function buildTool(
  name: string,
  wrapper: string,
  home: string,
  file: string,
  session: Session,
): Promise<Tools & { program: string }> {
  const { snapshot } = session;
  const properties = snapshot.read(filesAbove(file, [wrapper], snapshot)[0] ?? '') ?? '';
  const release = /^distributionUrl=.*\/([\w.-]+?)(-bin|-all)?\.zip/m.exec(properties)?.[1];
  const patterns = [`${release}{,-bin,-all}/*/{,*/}bin/${name}`];
  const [downloaded] = release
    ? await glob(patterns, { cwd: path.join(home, 'wrapper', 'dists'), absolute: true })
    : [];
  const found = downloaded ? toolsOfProgram(downloaded) : findProgram(name);
  if (!found)
    throw new UserError(
      `Assay cannot find ${name}. Install it, or run the project's wrapper once so that it downloads it.`,
    );
  const { path: launcher = 'java' } = (await (await session.hostFor(java.id)).toolchainOf(java.id)).about;
  const JAVA_HOME = path.dirname(path.dirname(launcher));
  const jdk = { readable: [JAVA_HOME], programs: [path.dirname(launcher)], env: { JAVA_HOME } };
  return { ...joinTools(jdk, found), program: found.file };
}
