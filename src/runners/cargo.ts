import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path, { posix } from 'node:path';
import { parse, stringify } from 'smol-toml';
import * as z from 'zod';
import { UserError } from '../errors';
import { filesAbove, stemOf } from '../languages/common/projects/modules';
import { rust } from '../languages/rust';
import type { Snapshot } from '../problem/snapshot';
import { findProgram, toolsOfProgram } from './programs';
import {
  reportOnEach,
  type Session,
  type TestReport,
  type TestResult,
  type TestRunner,
  type Tools,
} from './runner';

const targetsSchema = z.array(z.object({ name: z.string(), path: z.string().optional() })).default([]);
const manifestSchema = z.object({
  lib: z.object({ path: z.string().optional() }).optional(),
  bin: targetsSchema,
  test: targetsSchema,
});
/** The parts of the user's settings that say how to build. The rest may hold tokens. */
const settingsSchema = z
  .object({
    source: z.record(z.string(), z.looseObject({ directory: z.string().optional() })),
    registries: z.record(z.string(), z.object({ index: z.string().optional() })),
    build: z.object({ rustflags: z.unknown(), jobs: z.unknown() }).partial(),
    ...{ env: z.unknown(), profile: z.unknown(), target: z.unknown() },
  })
  .partial();

export const cargoTest: TestRunner = {
  name: 'cargo test',
  languages: [rust.id],
  tests: /(^|\/)(src\/(lib|main)|tests\/[^/]*)\.rs$/,
  settings: /(^|\/)\.cargo\/config(\.toml)?$/,
  folderFor(test, snapshot) {
    const [manifest] = filesAbove(test, ['Cargo.toml'], snapshot);
    return manifest && posix.dirname(manifest);
  },
  tools: toolsOf,
  async run({ folder, files, isWhole }, session) {
    const tools = await toolsOf(folder, session);
    const selections = isWhole
      ? [[]]
      : files.map((file) => selectionOf(posix.relative(folder, file), folder, session.snapshot));
    return reportOnEach(new Set(selections.map((it) => it.join('\0'))), async (selection) => {
      const { stdout, stderr, code, isStopped } = await session.execute({
        ...tools,
        argv: [
          tools.cargo,
          'test',
          '--no-fail-fast',
          '--color=never',
          ...selection.split('\0').filter(Boolean),
        ],
        folder,
        testsBegin: /^running \d/m,
      });
      const report = readRustTests(stdout, stderr, folder);
      if (code === 0 || isStopped || /^running \d/m.test(stdout)) return report;
      const errors = stderr.match(/^error(\[E\d+\])?: .*\n *--> [^]*?\n\n/gm);
      if (!errors)
        throw new UserError(
          `Cargo cannot build the tests offline. If a crate is missing, run cargo fetch.\n${stderr}`,
        );
      return {
        results: [{ name: 'The build', outcome: 'unbuilt', message: errors.join('') }],
        isComplete: true,
      };
    });
  },
};

/** The flags that choose the tests of one file of a crate. */
function selectionOf(file: string, folder: string, snapshot: Snapshot): string[] {
  const manifest = tomlOf(snapshot.read(posix.join(folder, 'Cargo.toml')), manifestSchema);
  for (const kind of ['bin', 'test'] as const) {
    const declared = manifest?.[kind].find((it) => it.path && posix.normalize(it.path) === file)?.name;
    const usual = (kind === 'bin' ? /^src\/bin\/([^/.]+)/ : /^tests\/([^/.]+)/).exec(file)?.[1];
    if (declared ?? usual) return [`--${kind}`, declared ?? usual ?? ''];
  }
  const library = manifest?.lib?.path ?? 'src/lib.rs';
  if (file === library) return ['--lib'];
  if (file === 'src/main.rs') return ['--bins'];
  const module = stemOf(file) === 'mod' ? posix.basename(posix.dirname(file)) : stemOf(file);
  return [...(snapshot.has(posix.join(folder, library)) ? ['--lib'] : []), '--bins', '--', `${module}::`];
}

/** Cargo gets a home of its own, with the user's downloaded crates and settings, and none of their credentials. */
async function toolsOf(_: string, { hostFor, mirror }: Session): Promise<Tools & { cargo: string }> {
  const host = await hostFor(rust.id);
  const chosen = host.executable && (await host.toolchainOf(rust.id)).about.path;
  const name = process.platform === 'win32' ? 'cargo.exe' : 'cargo';
  const found = chosen ? toolsOfProgram(path.join(path.dirname(chosen), name)) : findProgram('cargo');
  if (!found) throw new UserError('Assay cannot find cargo. Install it from rustup.rs.');
  const theirs = process.env.CARGO_HOME || path.join(homedir(), '.cargo');
  const RUSTUP_HOME = process.env.RUSTUP_HOME || path.join(homedir(), '.rustup');
  const crates = ['registry', 'git'].map((it) => path.join(theirs, it)).filter((it) => existsSync(it));
  const file = ['config.toml', 'config'].map((it) => path.join(theirs, it)).find((it) => existsSync(it));
  const settings = tomlOf(file && readFileSync(file, 'utf8'), settingsSchema) ?? {};
  const vendored = Object.values(settings.source ?? {}).flatMap((source) =>
    source.directory ? (source.directory = path.resolve(theirs, '..', source.directory)) : [],
  );

  const home = path.join(mirror.builds, 'cargo');
  await rm(home, { recursive: true, force: true });
  await mkdir(home);
  await writeFile(path.join(home, 'config.toml'), stringify(settings));
  await Promise.all(
    crates.map((folder) => symlink(folder, path.join(home, path.basename(folder)), 'junction')),
  );
  return {
    // Rustup goes by the name that it is called by.
    cargo: path.join(found.programs[0] ?? '', name),
    readable: [...found.readable, ...found.programs, RUSTUP_HOME, ...crates, ...vendored],
    programs: found.programs,
    env: {
      RUSTUP_HOME,
      RUSTUP_AUTO_INSTALL: '0',
      CARGO_HOME: home,
      CARGO_TARGET_DIR: path.join(mirror.builds, 'target'),
      CARGO_NET_OFFLINE: 'true',
    },
  };
}

/** Cargo itself reports a file that cannot be read. */
function tomlOf<T>(text: string | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(parse(text ?? ''));
  } catch {
    return undefined;
  }
}

/** Cargo names each target on one stream, and the target's tests report on the other. */
function readRustTests(output: string, log: string, folder: string): TestReport {
  const targets = [...log.matchAll(/^ +(?:Running (?:unittests )?(\S+)|Doc-tests )/gm)].map(
    ([, file]) => file,
  );
  const parts = output.split(/^(?=running \d+ tests?$)/m).filter((part) => part.startsWith('running '));
  const reports = parts.map((part, at): TestReport => {
    const target = parts.length === targets.length ? targets[at] : undefined;
    const reasons = new Map(
      [...part.matchAll(/^---- (.+) stdout ----\n([^]*?)(?=^---- .+ stdout ----$|^failures:$)/gm)].map(
        ([, name, text = '']) => [name, text.replace(/^note: run with.*/m, '').trim()],
      ),
    );
    const [listing = ''] = part.split(/^failures:$/m);
    const lines = [
      ...listing.matchAll(
        /^test (.+?)(?: - (?:should panic|compile(?: fail)?))? (?:\.\.\. (ok|FAILED|ignored)?|has been running)/gm,
      ),
    ];
    const verdicts = new Map(lines.map(([, name = '', verdict]) => [name, verdict]));
    const results = [...verdicts].map(([full, verdict]): TestResult => {
      // An example in a comment moves when a line is added above it.
      const facts = {
        name: full.replace(/ \(line \d+\)$/, ''),
        file: target && posix.join(folder, target.replaceAll('\\', '/')),
      };
      if (verdict !== 'FAILED')
        return { ...facts, outcome: verdict === 'ok' ? 'passed' : verdict ? 'skipped' : 'unfinished' };
      const message = reasons.get(full);
      return {
        ...facts,
        outcome: /panicked at .*\n(?!assertion)/.test(message ?? '') ? 'crashed' : 'failed',
        message,
      };
    });
    return {
      results,
      isComplete: /^test result: /m.test(part) && results.length === Number(/\d+/.exec(part)?.[0]),
    };
  });
  return {
    results: reports.flatMap(({ results }) => results),
    isComplete: parts.length > 0 && reports.every((it) => it.isComplete),
  };
}
