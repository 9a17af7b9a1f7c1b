import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import { shortened } from '../../wording';
import { CompileServer, type Compiled } from '../common/building/compile-server';
import { homeOf, newestMatches } from '../common/building/installed-files';
import { Jvm } from '../java/jvm';
import { Runners } from '../java/runners';
import { compileWithNeighbours } from '../common/projects/neighbours';
import { CompileError, type BuildSource, type Host, type Toolchain } from '../common/building/runtime';
import { findTool, nativeIsolation, type Tool } from '../common/building/tools';
import { jvmEntryOf } from './entries';
import { lookup, sourcesOf } from './sources';

const tool: Tool = {
  title: 'kotlinc for Kotlin',
  candidates: ['kotlinc'],
  remedy: 'Get it from https://kotlinlang.org/docs/command-line.html.',
};
/** Homebrew and conda keep the real installation under libexec. */
const compilerJar = '${home}/{lib,libexec/lib,libexec/kotlin/lib}/kotlin-compiler.jar';
/** The compiler quotes the line at fault below its error. */
const missingPackage = /unresolved reference.*\n\s*import\s+(?!kotlin\.|javax?\.)/i;
const proofs = {
  function: 'class Solution { fun twice(n: Int): Int = 2 * n }',
  stdin: 'fun main() { println(2 * readLine()!!.trim().toInt()) }',
};

export async function openKotlin(host: Host): Promise<Toolchain> {
  const isolation = nativeIsolation(host.sandbox, 'Kotlin');
  const { file, jar } = await findTool(host, tool, describe);
  const jvm = await Jvm.find({ ...host, executable: (await host.toolchainOf('java')).about.path });
  const jars = path.dirname(jar);
  const library = path.join(jars, 'kotlin-stdlib.jar');
  const server = jvm.support('kotlin', async () => [await jvm.harness()]);
  const compiler = new CompileServer('Kotlin', async () =>
    jvm.launch({
      main: 'KotlinCompiler',
      heapMb: 1024,
      flags: ['-XX:TieredStopAtLevel=1', '-Xss16m', `-Dassay.library=${library}`],
      classPath: [await server(), jar],
      readable: [jars],
    }),
  );
  const runners = new Runners(jvm, host.closing, [library]);

  /** LeetCode's imports come second, since Java's `ArrayDeque` would hide Kotlin's own. */
  async function compile(source: BuildSource, signal: AbortSignal): Promise<Compiled> {
    const build = (it: BuildSource): Promise<Compiled> =>
      compileWithNeighbours(it.project, lookup, async (files) =>
        compiler.compile(await sourcesOf(it, files), signal),
      );
    const compiled = await build({
      ...source,
      conventions: { ...source.conventions, implicitImports: false },
    });
    if (!source.conventions.implicitImports || !/unresolved reference/i.test(compiled.errors.join()))
      return compiled;
    return build(source);
  }

  return {
    // The compiler takes seconds to say its version.
    about: { version: 'installed', path: file },
    isolation,
    proofs,
    stamp: jvm.jdk.version,
    slowdown: 2,
    tools: () => ({ readable: [homeOf(file), jvm.jdk.home], env: { JAVA_HOME: jvm.jdk.home } }),
    async warm(memoryMb) {
      await runners.spare.warm(memoryMb);
      if (compiler.experience === 0)
        await compiler.compile({ 'Solution.kt': 'fun f(a: IntArray) = a.map { it + 1 }' }, host.closing);
    },
    async build(source, signal) {
      const [{ outputs, errors }] = await Promise.all([
        compile(source, signal),
        source.mode === 'check' || source.observing || runners.spare.warm(source.memoryMb),
      ]);
      if (errors.length > 0) throw failureOf(errors.join('\n'), source);
      const entries = source.entries.map((entry) => jvmEntryOf(entry, Object.keys(outputs)));
      return runners.buildOf(source, outputs, entries);
    },
    async close() {
      await Promise.all([compiler.close(), runners.spare.close()]);
    },
  };
}

async function describe(found: string): Promise<{ file: string; jar: string } | undefined> {
  const file = await realpath(found);
  const [jar] = await newestMatches(compilerJar, homeOf(file));
  return jar ? { file, jar } : undefined;
}

function failureOf(log: string, { conventions: { standalone } }: BuildSource): Error {
  if (!/\.(kt|java):\d+/.test(log))
    return new UserError(`The Kotlin compiler failed.\n${shortened(log, 1000)}`);
  return standalone && missingPackage.test(log)
    ? new UserError(`The code needs something that is not installed here.\n${shortened(log, 1000)}`)
    : new CompileError(log);
}
