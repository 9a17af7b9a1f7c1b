import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { languageNamed } from '../../languages/registry';
import { writeAtomically } from '../../store/atomic';
import { counted } from '../../wording';
import { contenderIds, contenderNames } from '../contender-names';
import type { ContestRules } from '../contest/ranking';
import { readStandings } from '../contest/standings';
import { groupsOf, type Price } from '../metrics';
import { problemKeyOf, ranked, type Contenders } from '../paired';
import { isCounted } from '../results';
import type { TrialResult } from '../trial';
import { contestSections } from './contest-sections';
import { outcomeOf, overallSection, pairedSection, type Outcome } from './outcome';
import { reportPage } from './page';
import type { ReportSection } from './section';
import {
  costSection,
  exposureSection,
  optimizationSection,
  salvageSection,
  successSections,
  translationSection,
  uncountedSection,
} from './sections';

export interface ReportOptions {
  /** By model. */
  prices?: Record<string, Price>;
  /** By model, as YYYY-MM or YYYY-MM-DD. */
  cutoffs?: Record<string, string>;
  /** A file of a contest's standings. */
  standings?: string;
  rules?: ContestRules;
}

export interface Report {
  outcome: Outcome;
  sections: ReportSection[];
  html: string;
  csv: string;
}

export async function reportOf(results: TrialResult[], options: ReportOptions = {}): Promise<Report> {
  const contenders = ranked(contendersOf(results, contenderNames(results)));
  const outcome = outcomeOf(contenders);
  const sections = [
    overallSection(contenders, options.prices ?? {}),
    ...pairedSection(contenders),
    ...(await detailsOf(contenders, results, options)),
  ];
  const html = await reportPage({ outcome, summary: summaryOf(results), contenders, sections });
  return { outcome, sections, html, csv: csvOf(results) };
}

export function headlineOf(results: TrialResult[]): string {
  return outcomeOf(ranked(contendersOf(results, contenderNames(results)))).headline;
}

/** A report for a program to read. Contenders go by ids, and each table keeps its place among the details. */
export async function tablesOf(
  results: TrialResult[],
  options: ReportOptions = {},
): Promise<{ outcome: Outcome; tables: Pick<ReportSection, 'title' | 'table'>[] }> {
  const contenders = contendersOf(results, contenderIds(results));
  const best = ranked(contenders);
  const sections = [
    ...(await detailsOf(contenders, results, options)),
    overallSection(best, options.prices ?? {}),
    ...pairedSection(best),
  ];
  return { outcome: outcomeOf(best), tables: sections.map(({ title, table }) => ({ title, table })) };
}

function contendersOf(results: TrialResult[], nameOf: (result: TrialResult) => string): Contenders {
  return groupsOf(results, nameOf).sort(([a], [b]) => a.localeCompare(b));
}

async function detailsOf(
  contenders: Contenders,
  results: TrialResult[],
  options: ReportOptions,
): Promise<ReportSection[]> {
  const { prices = {}, cutoffs = {}, rules = 'leetcode' } = options;
  const tasks = [...new Set(results.map(({ task }) => task))];
  const standings =
    options.standings === undefined ? undefined : await readStandings(options.standings, tasks);
  return [
    ...successSections(contenders, results),
    ...salvageSection(contenders, results),
    ...exposureSection(contenders, results, cutoffs),
    ...translationSection(contenders),
    ...optimizationSection(contenders),
    ...costSection(contenders, prices),
    ...(standings ? contestSections(contenders, results, standings, rules) : []),
    ...uncountedSection(contenders),
  ];
}

/** What was compared, and when. */
function summaryOf(results: TrialResult[]): string {
  const distinct = (of: (result: TrialResult) => string): string[] => [...new Set(results.map(of))];
  const list = new Intl.ListFormat('en-GB');
  const models = distinct(({ model }) => model);
  const who = models.length === 1 ? models.join() : counted(models.length, 'model');
  const languages = list.format(distinct(({ language }) => languageNamed(language).name));
  const problems = `${counted(distinct(problemKeyOf).length, 'problem')} from ${list.format(distinct(({ set }) => set))}`;
  const uncounted = results.filter((result) => !isCounted(result)).length;
  const times = results.flatMap(({ ranAt }) => ranAt ?? []).sort();
  const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });
  const [first, last] = [times[0], times.at(-1)].map((time) => time && dates.format(new Date(time)));
  const when = first === last ? `on ${first}` : `between ${first} and ${last}`;
  return [
    `This compares ${counted(results.length, 'trial')} of ${who} in ${languages}, on ${problems}.`,
    first ? `They ran ${when}.` : `The report was drawn on ${dates.format()}.`,
    ...(uncounted > 0 ? [`${uncounted} could not be counted.`] : []),
  ].join(' ');
}

export async function saveReport(
  { html, csv }: Report,
  folder: string,
): Promise<{ html: string; csv: string }> {
  const files = { html: path.join(folder, 'report.html'), csv: path.join(folder, 'results.csv') };
  await Promise.all([writeAtomically(files.html, html), writeAtomically(files.csv, csv)]);
  return files;
}

function csvOf(results: TrialResult[]): string {
  const columns = {
    set: 'set',
    task: 'problem',
    difficulty: 'difficulty',
    date: 'date',
    model: 'model',
    strategy: 'strategy',
    language: 'language',
    stress: 'stress',
    status: 'status',
    attempts: 'attempts',
    solvedAt: 'solved_at',
    'usage.inputTokens': 'input_tokens',
    'usage.outputTokens': 'output_tokens',
    elapsedMs: 'milliseconds',
    wasPythonRight: 'python_was_right',
    reason: 'reason',
    'prompt.name': 'prompt',
    ranAt: 'ran_at',
    'settings.attempts': 'attempts_allowed',
    'settings.toolCalls': 'tool_calls_allowed',
    'settings.reasoningEffort': 'reasoning_effort',
    'settings.temperature': 'temperature',
    'settings.seed': 'seed',
    'settings.maxOutputTokens': 'max_output_tokens',
  };
  return stringify(results, {
    header: true,
    columns,
    bom: true,
    escape_formulas: true,
    cast: { boolean: String },
  });
}
