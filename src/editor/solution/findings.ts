import type { Checked } from '../../assistant/check';
import { signatureOf } from '../../execution/signature-of';
import { isFailure } from '../../execution/verdict';
import { isFromLeetCode } from '../../importers/same-source';
import { withUserAnswers } from '../../importers/user-answers';
import { fixJob, hintJob, judgeWithCheckerJob } from '../../jobs/check';
import type { JobHost } from '../../jobs/host';
import { judgeJob } from '../../jobs/judge';
import { keepAnswers } from '../../jobs/questions';
import { wantsChecker } from '../../judge/checker';
import type { Judgement } from '../../judge/judgement';
import { isSame } from '../../problem/merge-problems';
import type { UserAnswer } from '../../problem/question';
import { commandAction, type Action } from '../actions';
import type { App } from '../app';
import { canKeepWith } from '../drafts/ownership';
import { hasInput } from '../drafts/restating';
import { hostFor } from '../jobs/host';
import type { Job, JobContent } from '../jobs/job';
import { offerToolchain } from '../setup';
import { hintPassage } from '../view/markup';
import { caseActionsFor } from './case-actions';
import { checkerActions } from './checker-actions';
import { placedIn } from './placing';
import { propose } from './proposing';
import { refreshed, runOn, type SolutionFile } from './subject';

/** A verdict on the user's own file. */
export interface Finding {
  subject: SolutionFile;
  judgement: Judgement;
  isFromSite?: boolean;
  /** Present when a stress test gave it, whose reference can then judge a fix. */
  checked?: Checked;
  /** Does the job again, once its questions are answered. By default it runs the cases. */
  again?: (subject: SolutionFile) => Promise<void>;
}

export const running: [string, string] = ['Run', 'assay.runCases'];

/** Marks a verdict's errors in the file, notes it in the list of problems, and gives it in the file's own terms. */
export function record(app: App, { subject, judgement, isFromSite }: Finding): Judgement {
  const { document, fileName, text } = subject;
  const placed = placedIn(judgement, fileName, text, { isFromSite });
  if (document.getText() === text) app.diagnostics.show(document, placed);
  app.problems.record(subject, judgement);
  return placed;
}

/** Shows a verdict with what can be done next. A hint and a fix come only when they are asked for. */
export async function showFinding(app: App, job: Job, finding: Finding): Promise<JobContent> {
  const { subject, judgement } = finding;
  const { problem, program } = subject;
  const content = {
    result: record(app, finding),
    problem: { ...problem, signature: await signatureOf(problem, program) },
    code: program,
    caseActions: caseActionsFor(app, subject),
    answer: (answers: UserAnswer[]) => goOn(app, finding, answers),
    actions: [...nextSteps(app, finding), ...checkerActions(app, subject, judgement)],
  };
  job.show(content);
  if (!finding.isFromSite) await offerToolchain(app, job, { ...program, judgement });
  return content;
}

export async function runSubject(app: App, subject: SolutionFile): Promise<void> {
  await runOn(app, subject, running, async (job) => {
    job.report('Running the cases');
    const judgement = await judgeJob(hostFor(app, job), subject);
    await showFinding(app, job, { subject, judgement });
  });
}

/** A problem that is only a file's comments cannot keep the answers, so they are taken along as well. */
async function goOn(app: App, { subject, again }: Finding, answers: UserAnswer[]): Promise<void> {
  await keepAnswers(hostFor(app), subject, answers);
  const now = await refreshed(app, subject);
  const answered = {
    ...now,
    problem: withUserAnswers(canKeepWith(now) ? now.problem : subject.problem, answers),
  };
  await (again ? again(answered) : runSubject(app, answered));
}

function nextSteps(app: App, finding: Finding): Action[] {
  const { subject, judgement } = finding;
  const { problem, document } = subject;
  const again = {
    label: 'Run again',
    icon: 'play',
    run: async () => runSubject(app, await refreshed(app, subject)),
  };
  if (isFailure(judgement.verdict)) {
    return [
      {
        label: 'Give me a hint',
        icon: 'lightbulb',
        primary: true,
        run: () => help(app, finding, 'Hint for', hint),
      },
      { label: 'Show a fix', icon: 'wand', run: () => help(app, finding, 'Fix', fix) },
      again,
    ];
  }
  if (wantsChecker(problem, judgement))
    return [{ label: 'Have a checker written', primary: true, run: () => writeChecker(app, subject) }, again];
  if (judgement.checks.some(({ kind }) => kind === 'leetcode')) return [];
  // A command finds the file's problem for itself, which for a file that names none is whatever the form shows.
  const command = (label: string, icon: string, name: string): Action => ({
    label,
    icon,
    run(text): unknown {
      const draft = app.drafts.withId(subject.draftId);
      if (draft) app.drafts.show(draft);
      return commandAction(label, name, document.uri).run(text);
    },
  });
  const isPassed = judgement.verdict === 'passed';
  const steps = [
    ...(isPassed && isFromLeetCode(problem)
      ? [command('Submit to LeetCode', 'cloud-upload', 'assay.submit')]
      : []),
    ...(isPassed && !finding.checked ? [command('Look for a failing input', 'search', 'assay.check')] : []),
    again,
  ];
  return steps.map((step, at) => ({ ...step, primary: at === 0 && !judgement.questions }));
}

async function writeChecker(app: App, earlier: SolutionFile): Promise<void> {
  const subject = await refreshed(app, earlier);
  await runOn(app, subject, running, async (job) => {
    const judgement = await judgeWithCheckerJob(hostFor(app, job, subject), subject);
    await showFinding(app, job, { subject, judgement });
  });
}

type Help = (
  host: JobHost,
  request: Parameters<typeof fixJob>[1],
  subject: SolutionFile,
  shown: JobContent,
) => Promise<JobContent>;

/** Help is for the code as it is now, so code or examples that have been edited since are run first. */
async function help(app: App, earlier: Finding, verb: string, give: Help): Promise<void> {
  const subject = await refreshed(app, earlier.subject);
  const { problem, program } = subject;
  await runOn(app, subject, [verb, running[1]], async (job) => {
    const host = hostFor(app, job, subject);
    const isUnchanged =
      program.code === earlier.subject.program.code &&
      isSame(problem.examples, earlier.subject.problem.examples) &&
      earlier.subject.problem.cases.every((old) => problem.cases.some((it) => isSame(it, old)));
    const finding = isUnchanged ? { ...earlier, subject } : await judgeAgain(app, job, subject, earlier);
    const shown = await showFinding(app, job, finding);
    if (!isFailure(finding.judgement.verdict))
      return job.notify({
        tone: 'info',
        message: 'After your edits the code no longer fails, so the model was not asked.',
      });
    job.show(
      await give(
        host,
        { problem, program, finding: finding.judgement, tester: finding.checked?.tester },
        subject,
        shown,
      ),
    );
  });
}

async function judgeAgain(app: App, job: Job, subject: SolutionFile, earlier: Finding): Promise<Finding> {
  const { problem, program } = subject;
  const listedBefore = [...earlier.subject.problem.examples, ...earlier.subject.problem.cases];
  const listed = [...problem.examples, ...problem.cases];
  const found = earlier.judgement.cases.filter(
    (it) => isFailure(it.verdict) && !it.isTest && !hasInput([...listedBefore, ...listed], it),
  );
  job.report('Running the cases');
  return {
    subject,
    judgement: await judgeJob(hostFor(app, job), { problem, program, cases: [...listed, ...found] }),
  };
}

const hint: Help = async (host, request, _, shown) => ({
  ...shown,
  passage: await hintPassage((await hintJob(host, request)).hint),
  // The next step after a hint is the user's own.
  actions: shown.actions?.map((action) => ({ ...action, primary: action.label === 'Run again' })),
});

const fix: Help = async (host, request, subject, { problem, actions }) => {
  const { code, judgement: result } = await fixJob(host, request);
  if (code === undefined || isFailure(result.verdict))
    return { result, problem, headline: 'The model found no fix', actions };
  const headline = result.verdict === 'passed' ? 'The fix passes' : 'The fix could not be checked';
  return { result, problem, headline, actions: await propose(subject, code, 'Fix') };
};
