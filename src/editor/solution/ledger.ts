import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import * as z from 'zod';
import { isFailure } from '../../execution/verdict';
import { compareSources } from '../../importers/same-source';
import type { StatedProblem } from '../../jobs/host';
import { verdictNames } from '../../judge/evidence';
import { judgementOf } from '../../judge/grading';
import { judgementSchema, notRun, type CaseResult, type Judgement } from '../../judge/judgement';
import { mergeJudgements } from '../../judge/merge';
import { isSame } from '../../problem/merge-problems';
import {
  caseIn,
  caseSchema,
  hasExpectation,
  hasSameInput,
  problemSchema,
  type Case,
  type Problem,
} from '../../problem/problem';
import type { Program } from '../../problem/program';
import { readVersioned, writeVersioned, type Format } from '../../store/versioned';
import { renamed } from '../drafts/drafts';

/** A verdict that running the cases cannot bring about again, with a digest of the code that it was for. */
const rulingSchema = z.object({ code: z.string(), judgement: judgementSchema });

const entrySchema = z.object({
  about: z.object({
    problemFile: z.string().optional(),
    draftId: z.string().optional(),
    source: problemSchema.shape.source,
  }),
  /** Inputs that it failed and that the problem does not list, each with a digest of the task at the time. */
  inputs: z.array(z.object({ case: caseSchema, task: z.string() })),
  site: rulingSchema.optional(),
  /** A stress test's failure on an input that was too large to keep. */
  check: rulingSchema.optional(),
});

type Entry = z.infer<typeof entrySchema>;

const format: Format<{ files: Record<string, Entry> }> = {
  version: 1,
  schema: z.object({ files: z.record(z.string(), entrySchema) }),
};

/** Code in one of the user's files, with its problem. */
export interface Judged extends StatedProblem {
  file: string;
  program: Program;
}

/** What gave a verdict: the problem's cases, a stress test, or a submission. */
export type JudgeKind = 'cases' | 'check' | 'site';

export interface Reconciled {
  judgement: Judgement;
  /** A failure that the code may still have, and that only its own judge can look for again. */
  standing?: { by: 'check' | 'site'; judgement: Judgement };
  /** Whether an earlier failure has kept the code from passing. */
  isHeldBack?: boolean;
}

/** What is known of each solution file. A failure stands until the same input has been run again and has passed. */
export class Ledger {
  private entries?: Promise<Map<string, Entry>>;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly file: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** A verdict in the light of what is known, which it adds to. `run` judges the same code on other cases. */
  async reconcile(
    judged: Judged,
    fresh: Judgement,
    by: JudgeKind,
    run: (cases: Case[]) => Promise<Judgement>,
    { isProposal = false } = {},
  ): Promise<Reconciled> {
    const entry = withVerdict(await this.entryOf(judged), judged, fresh, by);
    const isOver = by === 'site' || isFailure(fresh.verdict) || fresh.checks.length === 0;
    const reconciled = isOver
      ? { judgement: fresh }
      : withRulings(entry, judged, await withInputs(entry, judged, fresh, run));
    if (!isProposal) await this.put(judged.file, entry);
    return { ...reconciled, isHeldBack: reconciled.judgement.verdict !== fresh.verdict };
  }

  /** Adds a verdict that has been shown already, such as that of the run which wrote the file. */
  async note(judged: Judged, judgement: Judgement, by: JudgeKind): Promise<void> {
    await this.put(judged.file, withVerdict(await this.entryOf(judged), judged, judgement, by));
  }

  /** The problem with the inputs that the file is known to fail, for a model that is to rewrite it. */
  async problemToMend(judged: Judged): Promise<Problem> {
    const { problem } = judged;
    const known = (await this.entryOf(judged)).inputs.filter(
      (it) => it.task === taskOf(problem) && hasExpectation(it.case),
    );
    return { ...problem, cases: [...problem.cases, ...known.map((it) => it.case)] };
  }

  /** At the user's word, since a reference or a site can be wrong too. */
  async forgetFailures(judged: Judged): Promise<void> {
    const { about, site } = await this.entryOf(judged);
    await this.put(judged.file, {
      about,
      inputs: [],
      site: site && isAccepted(site.judgement) ? site : undefined,
    });
  }

  /** Follows a file or a folder that has been renamed. */
  async move(from: string, to: string): Promise<void> {
    for (const [file, entry] of [...(await this.read())]) {
      const now = renamed(file, from, to);
      if (now !== file) await Promise.all([this.put(now, entry), this.put(file)]);
    }
  }

  private async entryOf({ file, problem, problemFile, draftId }: Judged): Promise<Entry> {
    const about = { problemFile, draftId, source: problem.source };
    const known = (await this.read()).get(file);
    const entry = known && isSameProblem(known.about, about) ? known : { inputs: [] };
    return { ...entry, about, inputs: entry.inputs.filter((it) => !isListed(problem, it.case)) };
  }

  private read(): Promise<Map<string, Entry>> {
    return (this.entries ??= readVersioned(this.file, format)
      .catch((error: unknown) => void this.onError(error))
      .then((stored) => new Map(Object.entries(stored?.files ?? {}))));
  }

  private async put(file: string, entry?: Entry): Promise<void> {
    const entries = await this.read();
    const kept = entry && (entry.inputs.length > 0 || entry.site || entry.check) ? entry : undefined;
    if (isSame(kept, entries.get(file))) return;
    if (kept) entries.set(file, kept);
    else entries.delete(file);
    await this.inTurn(() => writeVersioned(this.file, format, { files: Object.fromEntries(entries) })).catch(
      this.onError,
    );
  }
}

export function isAccepted({ checks }: Judgement): boolean {
  return checks.some(({ kind }) => kind === 'leetcode');
}

function withVerdict(entry: Entry, { problem, program }: Judged, judgement: Judgement, by: JudgeKind): Entry {
  const { verdict, cases } = judgement;
  const failing = cases.filter((it) => isFailure(it.verdict));
  const [ruling, task] = [{ code: digestOf(program.code), judgement }, taskOf(problem)];
  // A site's case is kept with the problem.
  const found = failing.filter((it) => !it.isTest && it.origin !== 'site' && !isListed(problem, it));
  const has = (wanted: string): boolean =>
    by === 'check' && judgement.checks.some(({ kind }) => kind === wanted);
  const hasPassedCheck = verdict === 'passed' && has('reference');
  const earlier = entry.inputs.filter(
    // A new reference has agreed under the task as it is now, so what an older one expected no longer counts.
    (it) => !found.some((item) => hasSameInput(item, it.case)) && !(hasPassedCheck && it.task !== task),
  );
  const next = { ...entry, inputs: [...earlier, ...found.map((it) => ({ case: caseIn(it), task }))] };
  if (isAccepted(judgement)) return { ...next, site: ruling, check: undefined };
  if (by === 'site' && isFailure(verdict) && failing.every(({ origin }) => origin === 'site'))
    return { ...next, site: ruling };
  if (by === 'check' && isFailure(verdict) && verdict !== 'compile-error' && failing.length === 0)
    return { ...next, check: ruling };
  return hasPassedCheck || has('largest-input') ? { ...next, check: undefined } : next;
}

/** Runs the inputs that failed before, and takes those that now pass out of the entry. */
async function withInputs(
  entry: Entry,
  { problem }: Judged,
  fresh: Judgement,
  run: (cases: Case[]) => Promise<Judgement>,
): Promise<Judgement> {
  const { inputs } = entry;
  if (inputs.length === 0) return fresh;
  const again = await run(inputs.map((it) => it.case));
  const results = inputs.flatMap(({ case: item, task }, at): CaseResult | [] => {
    const result = again.cases[at] ?? { ...item, verdict: 'unchecked', reason: again.reason };
    // An input that has no expected output had made the code crash or hang.
    if (!hasExpectation(item) && !isFailure(result.verdict) && result.output !== undefined) return [];
    if (task === taskOf(problem) || !isFailure(result.verdict)) return result;
    const reason =
      'It still fails an input that Check found, but the task has changed since. Check it again.';
    return { ...result, verdict: 'unchecked', reason };
  });
  entry.inputs = inputs.filter((it) =>
    results.some((result) => result.verdict !== 'passed' && hasSameInput(result, it.case)),
  );
  if (results.length === 0) return fresh;
  const judgement = judgementOf(results, false);
  const notes = isFailure(judgement.verdict)
    ? ['An earlier check found this input. It is run until the code passes it.']
    : [];
  return mergeJudgements(
    [fresh, { ...judgement, notes, isUnsettled: judgement.verdict === 'unchecked' }],
    fresh,
  );
}

/** Holds a verdict to those of the site and the stress test, and takes one that it has overcome out of the entry. */
function withRulings(entry: Entry, { program }: Judged, fresh: Judgement): Reconciled {
  if (isFailure(fresh.verdict)) return { judgement: fresh };
  const code = digestOf(program.code);
  if (entry.site && entry.site.code !== code && isOvercome(entry.site.judgement, fresh))
    entry.site = undefined;
  for (const by of ['site', 'check'] as const) {
    const ruling = entry[by];
    if (!ruling || !isFailure(ruling.judgement.verdict)) continue;
    const { verdict, reason } = ruling.judgement;
    const [judge, remedy] = by === 'site' ? ['The site', 'Submit'] : ['Check', 'Check'];
    const held: Judgement =
      ruling.code === code
        ? {
            verdict,
            reason,
            checks: [],
            cases: [],
            notes: [`${judge} gave this verdict on the same code, and the cases cannot overrule it.`],
          }
        : {
            ...notRun(
              `${judge} failed an earlier version of this code: ${verdictNames[verdict].toLowerCase()}. The cases cannot show whether that is mended. ${remedy} it again to find out.`,
            ),
            isUnsettled: true,
          };
    return { judgement: mergeJudgements([fresh, held], held), standing: { by, judgement: ruling.judgement } };
  }
  const acceptance =
    entry.site?.code === code && fresh.verdict === 'passed' ? entry.site.judgement.checks : [];
  return {
    judgement: {
      ...fresh,
      checks: [...fresh.checks, ...acceptance.filter(({ kind }) => kind === 'leetcode')],
    },
  };
}

/** A limit depends on the site's machines, so passing its case here shows nothing. */
function isOvercome({ verdict, cases }: Judgement, fresh: Judgement): boolean {
  const failing = cases.find((it) => isFailure(it.verdict));
  const isLimit = verdict === 'time-limit' || verdict === 'memory-limit';
  return (
    failing !== undefined &&
    !isLimit &&
    fresh.cases.some((it) => it.verdict === 'passed' && hasSameInput(it, failing))
  );
}

function isListed({ examples, cases }: Problem, item: Case): boolean {
  return [...examples, ...cases].some(
    (it) => hasSameInput(it, item) && (hasExpectation(it) || !hasExpectation(item)),
  );
}

function isSameProblem(a: Entry['about'], b: Entry['about']): boolean {
  const sources = compareSources(a.source, b.source);
  if (sources !== 'unknown') return sources === 'same';
  // A problem that only its file states has neither a draft nor a problem file, until a case is kept with it.
  if (a.draftId === undefined && a.problemFile === undefined) return true;
  return (['draftId', 'problemFile'] as const).some((key) => a[key] !== undefined && a[key] === b[key]);
}

function taskOf({ task, constraints }: Problem): string {
  return digestOf(`${task}\n${constraints}`);
}

function digestOf(text: string): string {
  return createHash('sha256').update(text.trim()).digest('hex').slice(0, 16);
}
