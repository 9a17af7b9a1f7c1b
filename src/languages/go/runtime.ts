import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import { buildInFolder } from '../build-folder';
import { filesAbove } from '../modules';
import { CompileError, type Crash, type Host, type Toolchain } from '../runtime';
import {
  ask,
  findTool,
  misfitsIn,
  nativeIsolation,
  programName,
  replyingOnStdout,
  runCompiler,
  runSetup,
  unlessAborted,
  type Tool,
} from '../tools';
import { withInputFile } from '../whole-program';
import { neighbourSources, projectPackages } from './project';
import { implicitPackages, sourcesOf } from './sources';

const tool: Tool = { title: 'Go 1.21 or later', candidates: ['go'], remedy: 'Install it from go.dev/dl.' };
const factsSchema = z.object({
  GOROOT: z.string(),
  GOTOOLDIR: z.string(),
  GOVERSION: z.string(),
  GOEXE: z.string(),
});
type Facts = z.infer<typeof factsSchema>;

const proofs = {
  function: 'func twice(n int) int { return 2 * n }',
  stdin: 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
};

/** LeetCode imports these from github.com/emirpasic/gods. */
const godsPackages =
  /\bundefined: (redblacktree|avltree|treemap|treeset|priorityqueue|binaryheap|hashset|hashmap|linkedhash\w+|array(list|stack|queue)|linkedlist\w+|doublylinkedlist)\b/;

/** Calls the compiler and linker directly, on packages built once, so that no build cache is shared with a solution. */
export async function openGo(host: Host): Promise<Toolchain> {
  const { sandbox } = host;
  const isolation = nativeIsolation(sandbox, 'Go');
  const facts = await findTool(host, tool, describe);
  const { GOROOT, GOTOOLDIR, GOEXE } = facts;
  const go = path.join(GOROOT, 'bin', `go${GOEXE}`);
  const libraries = new Map<string, () => Promise<string>>();
  const libraryWith = (extras: string[]): Promise<string> => {
    const library = libraries.get(extras.join()) ?? packageLibrary(host, facts, extras);
    libraries.set(extras.join(), library);
    return library();
  };

  return {
    about: { version: facts.GOVERSION, path: go },
    isolation,
    proofs,
    warm: async () => void (await libraryWith([])),
    async build(source, signal) {
      const { project } = source;
      const [own, neighbours] = [await sourcesOf(source), neighbourSources(source)];
      const files = { ...own.files, ...neighbours.files };
      const imports = [...new Set([...own.imports, ...neighbours.imports])];
      const hasModule = project && filesAbove(project.path, ['go.mod'], project.snapshot).length > 0;
      const foreign = imports.find((name) => name === 'C' || (!hasModule && /^[^/]*\./.test(name)));
      if (foreign)
        throw new UserError(
          `The code imports ${foreign}, which is neither in Go's standard library nor in a module of the project.`,
        );
      const isStandard = (name: string): boolean =>
        /^\w[\w/]*$/.test(name) && existsSync(path.join(GOROOT, 'src', name));
      const extras = imports
        .filter((name) => !Object.hasOwn(implicitPackages, name) && isStandard(name))
        .sort();
      const library = await unlessAborted(libraryWith(extras), signal);
      const others = imports.filter((name) => !isStandard(name));
      const built =
        project && hasModule && others.length > 0
          ? await projectPackages({ go, sandbox, project }, others, signal)
          : undefined;
      const importcfg = (built?.config ?? '') + (await importConfig(library));

      return buildInFolder({ ...files, importcfg }, async (output) => {
        const step = async (name: string, ...args: string[]): Promise<void> => {
          const argv = [path.join(GOTOOLDIR, name + GOEXE), '-importcfg', 'importcfg', ...args];
          const { ok, log } = await runCompiler(
            sandbox,
            {
              argv,
              readable: [GOROOT, GOTOOLDIR, library, ...(built ? [built.folder] : [])],
              output,
              env: { GOGC: '400' },
            },
            signal,
          );
          if (!ok && godsPackages.test(log))
            throw new UserError("The code uses LeetCode's gods library, which is not here.");
          if (!ok) throw new CompileError(withoutFolders(log), misfitsIn(withoutFolders(log), 'go'));
        };
        await step(
          'compile',
          '-p',
          'main',
          '-complete',
          '-dwarf=false',
          '-o',
          'main.a',
          ...Object.keys(files),
        );
        if (source.mode !== 'check') await step('link', '-s', '-w', '-o', programName, 'main.a');
        const limits = { memoryMb: source.memoryMb + 64 };
        const command = {
          argv: [path.join(output, programName)],
          readable: [output],
          env: { GOMAXPROCS: '2' },
          limits,
        };
        const start =
          source.mode === 'calls'
            ? () => replyingOnStdout(sandbox.start(command))
            : () => sandbox.start(withInputFile(command, source.whole));
        return { start: () => Promise.resolve(start()), explain: explainCrash };
      });
    },
  };
}

async function describe(file: string): Promise<Facts | undefined> {
  const facts = factsSchema.parse(
    JSON.parse(await ask(file, 'env', '-json', ...Object.keys(factsSchema.shape))),
  );
  return Number(/go1\.(\d+)/.exec(facts.GOVERSION)?.[1]) >= 21 ? facts : undefined;
}

/** A folder with an archive for the harness and each package, which `packages.txt` lists. */
function packageLibrary(
  host: Host,
  { GOROOT, GOTOOLDIR, GOVERSION, GOEXE }: Facts,
  extras: string[],
): () => Promise<string> {
  const sources = assetPath('languages', 'go', 'harness');
  const packages = [...Object.keys(implicitPackages), ...extras];
  const make = async (output: string): Promise<void> => {
    const work = path.join(output, 'work');
    await mkdir(work);
    const listing = await runSetup(host, {
      argv: [
        path.join(GOROOT, 'bin', `go${GOEXE}`),
        'list',
        '-C',
        sources,
        '-export',
        '-deps',
        '-gcflags=all=-dwarf=false',
        '-f',
        '{{if .Export}}archive {{.ImportPath}}={{.Export}}{{end}}',
        '.',
        ...packages,
      ],
      readable: [GOROOT, GOTOOLDIR, sources],
      output,
      env: {
        GOROOT,
        GOCACHE: path.join(work, 'cache'),
        GOTMPDIR: work,
        GOTOOLCHAIN: 'local',
        GOPROXY: 'off',
        GOFLAGS: '-buildvcs=false',
        CGO_ENABLED: '0',
      },
    });
    const archives = [...listing.matchAll(/^archive (\S+?)=(.+)$/gm)];
    await Promise.all(
      archives.map(([, , file = ''], index) => rename(file, path.join(output, `${index}.a`))),
    );
    await writeFile(path.join(output, 'packages.txt'), archives.map(([, name]) => name).join('\n'));
    await rm(work, { recursive: true });
  };
  return host.cache.entry({
    name: 'go',
    title: "Go's standard packages",
    key: [GOVERSION, GOTOOLDIR, ...packages],
    sources,
    make,
  });
}

async function importConfig(library: string): Promise<string> {
  const names = (await readFile(path.join(library, 'packages.txt'), 'utf8')).split('\n');
  return names.map((name, index) => `packagefile ${name}=${path.join(library, `${index}.a`)}\n`).join('');
}

function explainCrash(report: string): Crash {
  const text = withoutFolders(report);
  const finding = /^(panic|fatal error): .*/m.exec(text)?.[0];
  const frames = [...text.matchAll(/^main\.(\S+)\(.*\n\s+(solution\.go:\d+)/gm)].map(
    ([, name, place]) => `  at ${name} (${place})`,
  );
  return {
    text: finding ? [finding, ...[...new Set(frames)].slice(0, 8)].join('\n') : text,
    outOfMemory: /out of memory/.test(finding ?? ''),
  };
}

function withoutFolders(text: string): string {
  return text.replace(/^(\s*).*[\\/](?=(solution|driver|support)\.go:)/gm, '$1');
}
