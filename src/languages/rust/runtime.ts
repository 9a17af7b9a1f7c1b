import { readdir, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import { buildInFolder } from '../common/building/build-folder';
import { compileWithNeighbours } from '../common/projects/neighbours';
import { startingWith } from '../common/harness/observing';
import {
  CompileError,
  ToolchainError,
  type Crash,
  type Host,
  type Toolchain,
} from '../common/building/runtime';
import {
  ask,
  findTool,
  rejectedEntriesIn,
  nativeIsolation,
  nativeStackMb,
  programName,
  runCompiler,
  runSetup,
  stackFlags,
  unlessAborted,
  type Tool,
} from '../common/building/tools';
import { withInputFile } from '../common/harness/whole-program';
import { lookup, withModules } from './modules';
import { sourcesOf } from './sources';

interface Facts {
  version: string;
  sysroot: string;
  /** Such as `x86_64-pc-windows-msvc`. */
  target: string;
  /** Where the standard library is, as a shared library. */
  libraries: string;
}

const tool: Tool = {
  title: 'Rust 1.70 or later',
  candidates: ['rustc'],
  remedy: 'Install it from rustup.rs.',
};
/** Those that LeetCode has, and those that they bring along. */
const leetCodeCrates =
  /(unresolved import|crate or module|module or crate|find crate for|unlinked crate|find macro) `(rand|regex|itertools|lazy_static|once_cell)\b/;
const proofs = {
  function: 'impl Solution { pub fn twice(n: i32) -> i32 { 2 * n } }',
  stdin:
    'fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!("{}", 2 * text.trim().parse::<i32>().unwrap()); }',
};

export async function openRust(host: Host): Promise<Toolchain> {
  nativeIsolation(host.sandbox, 'Rust');
  const facts = await findTool(host, tool, describe);
  return toolchainOf(host, facts, linksDynamically(facts.target));
}

/**
 * Linking the standard library in takes longer than compiling a solution. But only Linux lets a program be told
 * where the shared one is: macOS strips that variable from what its shell starts.
 */
export function linksDynamically(target: string): boolean {
  return target.includes('linux');
}

export function linkFlagsFor(target: string, isDynamic: boolean): string[] {
  const options = [
    ...(isDynamic ? ['prefer-dynamic'] : []),
    ...stackFlags(target).map((flag) => `link-arg=${flag}`),
  ];
  return options.flatMap((option) => ['-C', option]);
}

function toolchainOf(host: Host, facts: Facts, isDynamic: boolean): Toolchain {
  const { sandbox } = host;
  const { version, sysroot, target, libraries } = facts;
  const linkFlags = linkFlagsFor(target, isDynamic);
  // The real compiler: rustup's proxy needs files of the user's.
  const rustc = path.join(sysroot, 'bin', process.platform === 'win32' ? 'rustc.exe' : 'rustc');
  const sources = assetPath('languages', 'rust', 'harness');
  const harness = host.cache.entry({
    name: 'rust',
    title: "Assay's harness for Rust",
    key: [version, sysroot],
    sources,
    make: (output) =>
      runSetup(host, {
        argv: [
          rustc,
          '--edition=2021',
          '-O',
          '--crate-type=rlib',
          '--crate-name=assay',
          path.join(sources, 'lib.rs'),
        ],
        readable: [sysroot, sources],
        output,
      }),
  });
  // LeetCode is on the 2024 edition, which broke a little of the code written for the one before.
  const editions = Number(/1\.(\d+)/.exec(version)?.[1]) >= 85 ? ['2024', '2021'] : ['2021'];

  return {
    about: { version, path: rustc },
    isolation: nativeIsolation(sandbox, 'Rust'),
    proofs,
    ...(isDynamic && { fallback: () => toolchainOf(host, facts, false) }),
    warm: async () => void (await harness()),
    async build(source, signal) {
      const { project } = source;
      const prebuilt = await unlessAborted(harness(), signal);
      return buildInFolder({}, async (output) => {
        // What the code includes by a relative path is looked for beside it.
        for (const name of project ? await readdir(path.dirname(project.file)).catch(() => []) : [])
          if (source.code.includes(name) && !/^(solution|driver)\.rs$|^program/.test(name))
            await symlink(path.join(project?.file ?? '', '..', name), path.join(output, name), 'junction');
        const flags = [
          ...[
            '-C',
            'opt-level=1',
            '-C',
            'debug-assertions=off',
            '-C',
            'codegen-units=1',
            '-A',
            'warnings',
            '--error-format=short',
          ],
          ...['--extern', `assay=${path.join(prebuilt, 'libassay.rlib')}`, 'solution.rs'],
          ...(source.mode === 'check' ? ['--emit=metadata'] : [...linkFlags, '-o', programName]),
        ];
        const { errors } = await compileWithNeighbours(project, lookup, async (neighbours) => {
          const files = await sourcesOf({ ...source, code: withModules(source.code, neighbours, project) });
          for (const [name, text] of Object.entries(files)) await writeFile(path.join(output, name), text);
          let errors: string[] = [];
          for (const edition of editions) {
            const argv = [rustc, `--edition=${edition}`, ...flags];
            const readable = [sysroot, prebuilt, ...(project?.readable ?? [])];
            const { ok, log } = await runCompiler(sandbox, { argv, readable, output }, signal);
            if (ok) return { errors: [] };
            errors = [log];
          }
          return { errors };
        });
        if (errors[0] !== undefined) throw failureOf(errors[0], source.conventions.standalone);
        const command = {
          argv: [path.join(output, programName)],
          readable: [output, sysroot],
          env: { LD_LIBRARY_PATH: libraries },
          limits: { memoryMb: source.memoryMb + 32, stackMb: nativeStackMb },
        };
        return {
          start: (folder) =>
            Promise.resolve(sandbox.start(startingWith(folder, withInputFile(command, source.whole)))),
          explain: explainCrash,
        };
      });
    },
  };
}

async function describe(file: string): Promise<Facts> {
  const [version, paths] = await Promise.all([
    ask(file, '--version'),
    ask(file, '--print=sysroot', '--print=target-libdir'),
  ]);
  const [sysroot = '', libraries = ''] = paths.split(/\r?\n/);
  return { version, sysroot, target: path.basename(path.dirname(libraries)), libraries };
}

function failureOf(log: string, standalone: boolean): Error {
  const text = log.replace(/^error: aborting.*|^(For more information|Some errors have).*/gm, '').trim();
  if (/^error: (linker|linking)/m.test(text))
    return new ToolchainError(
      `Rust cannot link here; it needs a C compiler for that.\n${text.slice(0, 500)}`,
    );
  if (leetCodeCrates.test(text) || (standalone && /E0463|E0432.*unlinked crate/.test(text))) {
    return new UserError(`The code uses a crate, and Assay has only Rust's standard library.\n${text}`);
  }
  return new CompileError(text, rejectedEntriesIn(text, 'rs'));
}

function explainCrash(report: string): Crash {
  return {
    text: report.replace(/^note: run with.*/m, ''),
    outOfMemory: /memory allocation of \d+ bytes failed/.test(report),
  };
}
