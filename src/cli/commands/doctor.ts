import type { Command } from 'commander';
import type { JobHost } from '../../jobs/host';
import { setupJob, type ToolchainReport } from '../../jobs/setup';
import { languageNamed } from '../../languages/registry';
import { describeModels } from '../../models/providers';
import type { Isolation, Rejection } from '../../sandbox/types';
import { describeIsolation } from '../../wording';
import { withHost } from '../host';
import { print, printJson, progress } from '../output';

interface Checkup {
  isolation: {
    /** Null where native programs do not run. */
    native: Isolation | null;
    engines: Isolation;
    rejected: Rejection[];
    /** Present while native programs have no isolation. */
    remedy?: string;
  };
  toolchains: ToolchainReport[];
  models: ReturnType<typeof describeModels>;
}

type Row = [ready: boolean, name: string, detail: string];

interface Options {
  allowUnisolated?: boolean;
  json?: boolean;
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Show the sandbox, compilers and models that this machine has, and how to get the rest.')
    .option('--allow-unisolated', 'show what would run if compiled languages needed no isolation')
    .option('--json', 'print the report as one JSON object')
    .action(doctor);
}

async function checkUp(host: JobHost): Promise<Checkup> {
  const { sandbox, toolchains } = await setupJob(host, { proves: true });
  const { native, engines, rejected } = sandbox;
  const remedy = isolates(native) ? {} : { remedy: isolationRemedy() };
  return {
    isolation: { native: native ?? null, engines, rejected, ...remedy },
    toolchains,
    models: describeModels(),
  };
}

function describeCheckup({ isolation, toolchains, models }: Checkup): string {
  const { native, engines, rejected, remedy } = isolation;
  const enginesWork = isolates(engines) && !rejected.some(({ name }) => name === engines.name);
  return [
    section('Isolation', [
      [
        isolates(native),
        'Native programs',
        [native ? `${describeIsolation(native.name, native.gaps)}.` : 'not run.', remedy].join(' '),
      ],
      [enginesWork, 'Embedded engines', `${describeIsolation(engines.name, engines.gaps)}.`],
      ...rejected.map(({ name, reason, remedy }): Row => [false, name, `Passed over: ${reason}. ${remedy}`]),
    ]),
    section('Languages', toolchains.map(toolchainRow)),
    section(
      `Models (the default is ${models.default})`,
      models.providers.map(({ ready, name, detail }) => [ready, name, detail]),
    ),
  ].join('\n\n');
}

async function doctor({ allowUnisolated, json }: Options): Promise<void> {
  if (process.stderr.isTTY) progress('Building and running a small program in each language…');
  const checkup = await withHost({ allowUnisolated }, checkUp, {});
  if (json) printJson(checkup);
  else print(describeCheckup(checkup));
}

function isolates(isolation: Isolation | null | undefined): boolean {
  return (isolation?.name ?? 'none') !== 'none';
}

function isolationRemedy(): string {
  if (process.env.ASSAY_SANDBOX) return 'Unset ASSAY_SANDBOX to let Assay choose a sandbox.';
  const best = process.platform === 'win32' ? 'Work in WSL' : 'Mend one of the backends below';
  return `${best} to isolate them. They run without isolation only if you allow it (--allow-unisolated).`;
}

function toolchainRow({ language, version, path, embedded, remedy }: ToolchainReport): Row {
  const place = embedded ? 'embedded' : path;
  return [!remedy, languageNamed(language).name, remedy ?? `${version}${place ? ` (${place})` : ''}`];
}

function section(title: string, rows: Row[]): string {
  const width = Math.max(...rows.map(([, name]) => name.length));
  const lines = rows.map(
    ([ready, name, detail]) =>
      `  ${ready ? 'yes' : 'no '}  ${name.padEnd(width)}  ${detail.trim().replaceAll('\n', `\n${' '.repeat(width + 9)}`)}`,
  );
  return [title, ...lines].join('\n');
}
