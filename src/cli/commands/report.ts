import type { Command } from 'commander';
import { UserError } from '../../errors';
import { comparisonsIn, describeState } from '../../evaluation/comparisons';
import { readResults } from '../../evaluation/results';
import { counted, listed } from '../../wording';
import { print, printJson, progress } from '../output';
import { addReportOptions, printReport, type ReportFlags } from '../report-options';

type Flags = Omit<ReportFlags, 'out'> & { out?: string; list?: boolean };

export function addReport(program: Command): void {
  const command = program
    .command('report')
    .description('Draw the report from results that exist. It asks no model.')
    .argument('<results...>', "folders that eval wrote, or leetgptsolver's TSV reports")
    .option('--out <folder>', 'where the report goes')
    .option('--list', 'list the comparisons that ran in these folders');
  addReportOptions(command).action(report);
}

async function report(sources: string[], { out, list, ...flags }: Flags): Promise<void> {
  const found = await Promise.all(sources.map(comparisonsIn));
  const comparisons = found.flatMap((it) => it.comparisons);
  if (list) {
    for (const fault of found.flatMap((it) => it.faults)) progress(fault);
    if (flags.json) return printJson({ comparisons });
    for (const it of comparisons)
      print(`${it.folder}\n  ${describeState(it)}. It compares ${listed(it.contenders)}.`);
    if (comparisons.length === 0) progress(`No comparison is recorded in ${listed(sources)}.`);
    return;
  }
  if (out === undefined) throw new UserError('Say where the report goes, with --out.');
  await printReport((await Promise.all(sources.map(readResults))).flat(), { ...flags, out });
  if (comparisons.length > 1)
    progress(
      `That report takes in ${counted(comparisons.length, 'comparison')}. For one alone, name its own folder, which --list shows.`,
    );
}
