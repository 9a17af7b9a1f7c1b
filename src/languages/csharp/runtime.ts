import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import { shortened } from '../../wording';
import { buildInFolder } from '../common/building/build-folder';
import { CompileServer, type Compiled } from '../common/building/compile-server';
import { compileWithNeighbours } from '../common/projects/neighbours';
import { startingWith, variablesFor } from '../common/harness/observing';
import {
  CompileError,
  type BuildSource,
  type Crash,
  type Host,
  type Toolchain,
} from '../common/building/runtime';
import { nativeIsolation, nativeStackMb, replyingOnStdout } from '../common/building/tools';
import { withInputFile } from '../common/harness/whole-program';
import { dotnetCommand, findSdk, harnessFor, runtimeConfig } from './sdk';
import { lookup, sourcesOf, targetOf } from './sources';

/** Beyond a problem's limit: the runtime itself, and the deep stack that Runner.cs asks for. */
const overheadMb = 256;
const foreignUsing = /^\s*(global\s+)?using\s+(static\s+)?(?!System\b)[\w.]+\s*;\s*$/;
const proofs = {
  function: 'public class Solution { public int Twice(int n) => 2 * n; }',
  stdin:
    'class Program { static void Main() { System.Console.WriteLine(2 * int.Parse(System.Console.ReadLine())); } }',
};

export async function openCSharp(host: Host): Promise<Toolchain> {
  const { sandbox, closing } = host;
  const isolation = nativeIsolation(sandbox, 'C#');
  const sdk = await findSdk(host);
  const harness = harnessFor(host, sdk);
  const compiler = new CompileServer('C#', async () => {
    const argv = [await harness(), 'compile', sdk.roslyn, path.dirname(sdk.references[0] ?? '')];
    return sandbox.start({ ...dotnetCommand(sdk, argv), limits: { memoryMb: 2048 } });
  });

  return {
    about: { version: sdk.version, path: sdk.dotnet },
    isolation,
    proofs,
    slowdown: 2,
    tools: () => dotnetCommand(sdk, [sdk.dotnet]),
    async warm() {
      if (compiler.experience === 0)
        await compiler.compile(
          { 'solution.cs': 'class A { int F(int[] a) => a[0]; }', symbol: 'DEBUG' },
          closing,
        );
    },
    async build(source, signal) {
      const { mode, memoryMb, whole } = source;
      const assembly = await compile(compiler, source, signal);
      const runner = await harness();
      const fields = source.nodeClasses.flatMap((node) => node.fields.map(({ name }) => name));
      const files = {
        'program.runtimeconfig.json': runtimeConfig,
        'program.json': JSON.stringify({ entries: source.entries.map((it) => targetOf(it, source)), fields }),
      };
      return buildInFolder(files, async (folder) => {
        const program = path.join(folder, 'program.dll');
        await writeFile(program, assembly, 'base64');
        const command = dotnetCommand(sdk, mode === 'stdin' ? [program] : [runner, 'serve', program], [
          folder,
        ]);
        // Told of the limit, the collector keeps garbage from counting against it.
        const env = {
          ...command.env,
          ...variablesFor(source.observing),
          DOTNET_GCHeapHardLimit: (Math.ceil(memoryMb) * 2 ** 20).toString(16),
        };
        const limits = { memoryMb: memoryMb + overheadMb, stackMb: nativeStackMb };
        const confined = withInputFile({ ...command, env, limits }, whole);
        return {
          start(working) {
            const child = sandbox.start(startingWith(working, confined));
            return Promise.resolve(mode === 'stdin' ? child : replyingOnStdout(child));
          },
          explain,
        };
      });
    },
    close: () => compiler.close(),
  };
}

/** A `using` of a package that is not here does no harm, as long as the code needs nothing from it. */
async function compile(compiler: CompileServer, source: BuildSource, signal: AbortSignal): Promise<string> {
  const build = (it: BuildSource): Promise<Compiled> =>
    compileWithNeighbours(it.project, lookup, (files) => compiler.compile(sourcesOf(it, files), signal));
  const { outputs, errors } = await build(source);
  if (outputs.program) return outputs.program;
  const lines = source.code.split('\n');
  const unfound = errors.map(
    (error) => Number(/^solution\.cs:(\d+):\d+: error CS02(?:46|34)/.exec(error)?.[1]) - 1,
  );
  const code = lines
    .map((line, at) => (unfound.includes(at) && foreignUsing.test(line) ? '' : line))
    .join('\n');
  if (code === source.code || !source.conventions.standalone) throw new CompileError(errors.join('\n'));

  const without = await build({ ...source, code });
  if (without.outputs.program) return without.outputs.program;
  // These errors say that a name or a member is unknown.
  if (!without.errors.some((error) => /error CS(0246|0234|0103|1061)/.test(error)))
    throw new CompileError(without.errors.join('\n'));
  throw new UserError(
    `The code needs something that is not installed here.\n${shortened(errors.join('\n'), 1000)}`,
  );
}

function explain(report: string): Crash {
  return {
    text: report
      .replace(/\bsolution\.cs:line (\d+)/g, 'solution.cs:$1')
      .replace(/^ +at (Assay|System\.(Reflection|Runtime|Threading))\b.*\n?/gm, ''),
    outOfMemory: /OutOfMemoryException|^Out of memory/m.test(report),
  };
}
