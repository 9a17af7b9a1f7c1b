import { SingleBar } from 'cli-progress';
import { InvalidArgumentError, type Command } from 'commander';
import { variablesOf } from '../../assistant/reusable/variables';
import { defaultBudget } from '../../assistant/state';
import { defaultStrategy, strategyNamed } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { methodsOf, type Method } from '../../evaluation/plan';
import { reportOf, saveReport } from '../../evaluation/report/report';
import { readResults } from '../../evaluation/results';
import { bundledSet } from '../../evaluation/sets/load';
import type { Filter } from '../../evaluation/sets/set';
import { describeProgress } from '../../evaluation/study';
import { modelSettingsSchema } from '../../evaluation/trial';
import { evaluateJob, type EvaluateOrder } from '../../jobs/evaluate';
import { languageNamed } from '../../languages/registry';
import type { Values } from '../../prompts/reusable';
import { counted } from '../../wording';
import { withHost, type HostFlags } from '../host';
import { addModelOptions, integerIn } from '../model-options';
import { progress } from '../output';
import { library, refuseUnknown, setOption, setRemedy } from '../question-options';
import { addReportOptions, printReport, reportOptionsOf, type ReportFlags } from '../report-options';

interface Flags extends HostFlags, ReportFlags, Filter {
  language: string[];
  strategy?: string[];
  template?: string[];
  set?: Values;
  fresh?: boolean;
  attempts: number;
  toolCalls: number;
  tokenBudget?: number;
  concurrency: number;
  stress?: boolean;
  optimize?: boolean;
  submit?: boolean;
}

export function addEval(program: Command): void {
  const command = program
    .command('eval')
    .description(
      'Compare models (--model A,B), strategies, prompts and languages on a set of problems. Run it again to resume.',
    )
    .argument(
      '<set>',
      `"${bundledSet}", a folder of problem files, LeetCodeDataset's JSON Lines, a list of slugs, or a contest`,
    )
    .requiredOption('--language <names>', 'one or more, with commas between', listOf)
    .option(
      '--strategy <names>',
      `one or more, with commas between; by default ${defaultStrategy.id}`,
      listOf,
    )
    .option(
      '--template <prompts>',
      'reusable prompts to compare, by file or name, with commas between',
      listOf,
    )
    .option(...setOption)
    .option('--fresh', 'run every trial again, and reuse none that the folder holds');
  addReportOptions(
    addModelOptions(command).requiredOption('--out <folder>', 'where the results and the report go'),
  )
    .option('--attempts <count>', 'submissions for each problem', integerIn(1, 100), defaultBudget.attempts)
    .option(
      '--tool-calls <count>',
      'runs before submitting, for each problem',
      integerIn(0, 1000),
      defaultBudget.toolCalls,
    )
    .option('--token-budget <count>', 'tokens after which the comparison stops', integerIn(1, 1e12))
    .option('--concurrency <count>', 'problems worked on at once', integerIn(1, 64), 4)
    .option('--stress', 'stress test each candidate before it is submitted')
    .option('--optimize', 'also optimise each accepted solution')
    .option('--submit', 'have LeetCode judge the problems that have no hidden tests')
    .option('--difficulty <levels>', 'keep only these', listOf)
    .option('--tag <tags>', 'keep only problems with one of these', listOf)
    .option('--from <date>', 'keep only problems published on or after it', dateOf)
    .option('--to <date>', 'keep only problems published on or before it', dateOf)
    .option('--keep-all', 'keep problems with images or several functions')
    .option('--limit <count>', 'keep only the first so many', integerIn(1, 1e6))
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .action(evaluate);
}

async function evaluate(source: string, flags: Flags): Promise<void> {
  const { attempts, toolCalls, tokenBudget, stress, optimize, concurrency, fresh } = flags;
  const format = '[{bar}] {value}/{total} trials, {tokens} tokens';
  const bar = new SingleBar({
    format,
    barsize: 24,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  const order: EvaluateOrder = {
    source,
    filter: flags,
    specs: flags.model ? listOf(flags.model) : [undefined],
    methods: await methodsFrom(flags),
    languages: [...new Set(flags.language.map(languageNamed))],
    budget: { attempts, toolCalls },
    modelSettings: modelSettingsSchema.parse(flags),
    tokenBudget,
    stress,
    optimize,
    concurrency,
    fresh,
    folderFor: () => flags.out,
    maySubmit: () => Promise.resolve(flags.submit ?? false),
    submitRemedy: 'Add --submit to have LeetCode judge them.',
    onProgress: ({ finished, total, tokens }) =>
      bar.isActive ? bar.update(finished, { tokens }) : bar.start(total, finished, { tokens }),
  };
  const study = await withHost(flags, (host) => evaluateJob(host, order)).finally(() => bar.stop());
  const { finished, total, tokens, reused, requests, faults, comparison, results } = study;
  faults.forEach((fault) => progress(fault));
  const own = await reportOf(results, reportOptionsOf(flags));
  const files = await saveReport(own, comparison.folder);
  const all = await readResults(flags.out);
  const ofComparison = { folder: comparison.folder, ...files, outcome: own.outcome };
  await printReport(all, flags, { finished, total, tokens, reused, requests, comparison: ofComparison });
  if (all.length > results.length)
    progress(
      `That report takes in the folder's earlier trials too. In this comparison alone: ${own.outcome.headline}. Its own report is in ${files.html}.`,
    );
  progress(`${describeProgress(study)}${reused > 0 ? ' To run every trial again, add --fresh.' : ''}`);
  if (finished < total) {
    progress(`${counted(total - finished, 'trial')} did not finish. Run the same command again to resume.`);
    process.exitCode = 1;
  }
}

async function methodsFrom({ strategy, template = [], set = {} }: Flags): Promise<Method[]> {
  const prompts = await Promise.all(
    template.map(async (label) => ({ label, prompt: await library().find(label) })),
  );
  refuseUnknown(set, ['requirements', ...prompts.flatMap(({ prompt }) => variablesOf(prompt))]);
  if (prompts.length === 0 && Object.keys(set).length > 0)
    throw new UserError('--set gives values to reusable prompts. Name one with --template.');
  const strategies = strategy ?? (prompts.length > 0 ? [] : [defaultStrategy.id]);
  const { methods, cautions } = methodsOf(prompts, set, setRemedy);
  for (const caution of cautions) progress(caution);
  return [...strategies.map((id) => ({ strategy: strategyNamed(id) })), ...methods];
}

function listOf(text: string): string[] {
  return [...new Set(text.split(',').map((item) => item.trim()))].filter(Boolean);
}

function dateOf(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return text;
  throw new InvalidArgumentError('Write it as YYYY-MM-DD.');
}
