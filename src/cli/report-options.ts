import { InvalidArgumentError, Option, type Command } from 'commander';
import { contestRules, type ContestRules } from '../evaluation/contest/ranking';
import type { Price } from '../evaluation/metrics';
import { reportOf, saveReport, tablesOf, type ReportOptions } from '../evaluation/report/report';
import type { TrialResult } from '../evaluation/trial';
import { print, printJson, progress } from './output';

export interface ReportFlags {
  out: string;
  price?: Record<string, Price>;
  cutoff?: Record<string, string>;
  standings?: string;
  rules: ContestRules;
  json?: boolean;
}

/** What `eval` and `report` share. */
export function addReportOptions(command: Command): Command {
  return command
    .option('--price <model=in,out>', 'for a million input and output tokens; one for each model', addPrice)
    .option('--cutoff <model=date>', "the end of a model's training data, as YYYY-MM[-DD]", addCutoff)
    .option('--standings <file>', "a contest's standings as CSV or JSON, to rank the models in it")
    .addOption(
      new Option('--rules <site>', 'whose contest rules apply').choices(contestRules).default('leetcode'),
    )
    .option('--json', 'print one JSON object');
}

export function reportOptionsOf({ price, cutoff, standings, rules }: ReportFlags): ReportOptions {
  return { prices: price, cutoffs: cutoff, standings, rules };
}

export async function printReport(
  results: TrialResult[],
  flags: ReportFlags,
  extra: object = {},
): Promise<void> {
  const options = reportOptionsOf(flags);
  const { prices, cutoffs } = options;
  const models = [...new Set(results.map(({ model }) => model))];
  for (const named of Object.keys({ ...prices, ...cutoffs }).filter((model) => !models.includes(model))) {
    progress(
      `No result is from ${named}, so its price or cutoff is not used. The models are: ${models.join(', ')}.`,
    );
  }
  const report = await reportOf(results, options);
  const files = await saveReport(report, flags.out);
  const { headline, detail } = report.outcome;
  const tables = report.sections.map(({ title, table }) => `${title}\n${aligned(table)}`);
  if (flags.json) printJson({ ...files, ...(await tablesOf(results, options)), ...extra });
  else print([`${headline}.\n${detail}`, ...tables].join('\n\n'));
  progress(`The report is in ${files.html}, and every result in ${files.csv}.`);
}

function aligned(table: string[][]): string {
  const widths = (table[0] ?? []).map((_, at) => Math.max(...table.map((row) => row[at]?.length ?? 0)));
  return table
    .map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ')}`.trimEnd())
    .join('\n');
}

function addPrice(text: string, prices: Record<string, Price> = {}): Record<string, Price> {
  const [, model, input, output] = /^(.+)=((?:\d*\.)?\d+),((?:\d*\.)?\d+)$/.exec(text) ?? [];
  if (!model) throw new InvalidArgumentError('Write it like openai:MODEL=1.25,10.');
  return { ...prices, [model]: { input: Number(input), output: Number(output) } };
}

function addCutoff(text: string, cutoffs: Record<string, string> = {}): Record<string, string> {
  const [, model, date] = /^(.+)=(\d{4}-\d\d(?:-\d\d)?)$/.exec(text) ?? [];
  if (!model || !date) throw new InvalidArgumentError('Write it like openai:MODEL=2025-06.');
  return { ...cutoffs, [model]: date };
}
