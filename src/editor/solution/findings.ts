import { workspace } from 'vscode';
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
import type { Case } from '../../problem/problem';
import type { UserAnswer } from '../../problem/question';
import { commandAction, type Action } from '../actions';
import type { Address } from '../address';
import type { App } from '../app';
import { canKeepWith } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import type { Job, JobContent } from '../jobs/job';
import { offerToolchain } from '../setup';
import { hintPassage } from '../view/markup';
import { caseActionsFor } from './case-actions';
import { checkerActions } from './checker-actions';
import { isAccepted, type JudgeKind, type Reconciled } from './ledger';
import { placedIn } from './placing';
import type { Proposal } from './proposal';
import { applyProposal, propose } from './proposing';
import { isUsersFile, runOn, solutionFileAt, type SolutionFile } from './solution-file';

/** A verdict on the user's own file. */
export interface Finding extends Reconciled {
  solution: SolutionFile;
  isFromSite?: boolean;
  /** Present when a stress test gave it, whose reference can then judge a fix. */
  checked?: Checked;
  /** A fix that has been offered for this very code. */
  proposal?: Proposal;
  /** Does the job again, once its questions are answered. By default it runs the cases. */
  again?: (solution: SolutionFile) => Promise<void>;
}

export const running: [string, string] = ['Run', 'assay.runCases'];

/** Holds a verdict to the failures that the file is known to have. No verdict on a file is shown before this. */
export async function reconcile(
  app: App,
  host: JobHost,
  solution: SolutionFile,
  judgement: Judgement,
  by: JudgeKind = 'cases',
  proposedCode?: string,
): Promise<Finding> {
  const {
    problem,
    program: { project, language, code },
  } = solution;
  // The user's tests have been run already.
  const program = {
    language,
    code: proposedCode ?? code,
    project: project && { ...project, tests: [], testCommand: undefined },
  };
  const run = (cases: Case[]): Promise<Judgement> => judgeJob(host, { problem, program, cases });
  const reconciled = await app.ledger.reconcile({ ...solution, program }, judgement, by, run, {
    isProposal: proposedCode !== undefined,
  });
  return { solution, ...reconciled, isFromSite: by === 'site' };
}

/** Runs a file's cases, and whatever else it is known to fail. */
export async function judgeSolution(app: App, host: JobHost, solution: SolutionFile): Promise<Finding> {
  return reconcile(app, host, solution, await judgeJob(host, solution));
}

/** Marks a verdict's errors in the file, notes it in the list of problems, and gives it in the file's own terms. */
export function record(app: App, { solution, judgement, isFromSite }: Finding): Judgement {
  const { uri, fileName, text } = solution;
  const placed = placedIn(judgement, fileName, text, { isFromSite });
  const document = workspace.textDocuments.find((it) => it.uri.toString() === uri.toString());
  if (document?.getText() === text) app.diagnostics.show(document, placed);
  if (isUsersFile(solution)) app.problems.record(solution, judgement);
  return placed;
}

/** Shows a verdict with what can be done next. A hint and a fix come only when they are asked for. */
export async function showFinding(app: App, job: Job, finding: Finding): Promise<JobContent> {
  const { solution, judgement } = finding;
  const { problem, program } = solution;
  const content = {
    result: record(app, finding),
    problem: { ...problem, signature: await signatureOf(problem, program) },
    code: program,
    proposal: finding.proposal,
    caseActions: caseActionsFor(app, solution),
    answer: (answers: UserAnswer[]) => goOn(app, finding, answers),
    actions: [...nextSteps(app, finding), ...checkerActions(app, solution, judgement)],
  };
  job.show(content);
  if (!finding.isFromSite) await offerToolchain(app, job, { ...program, judgement });
  return content;
}

export async function runSolution(app: App, solution: SolutionFile): Promise<void> {
  // Running the file while its fix is in front must not cost the user that fix.
  const offered = app.jobs.current?.describe().proposal;
  const proposal =
    offered?.file === solution.address.file && offered.before === solution.program.code ? offered : undefined;
  await runOn(app, solution, running, async (job) => {
    job.report('Running the cases');
    await showFinding(app, job, { ...(await judgeSolution(app, hostFor(app, job), solution)), proposal });
  });
}

/** A problem that is only a file's comments cannot keep the answers, so they are taken along as well. */
async function goOn(app: App, { solution, again }: Finding, answers: UserAnswer[]): Promise<void> {
  await keepAnswers(hostFor(app), solution, answers);
  const now = await solutionFileAt(app, solution.address);
  const answered = {
    ...now,
    problem: withUserAnswers(canKeepWith(now) ? now.problem : solution.problem, answers),
  };
  await (again ? again(answered) : runSolution(app, answered));
}

function nextSteps(app: App, finding: Finding): Action[] {
  const { solution, judgement, standing, proposal } = finding;
  const { problem, address } = solution;
  const command = (label: string, icon: string, name: string): Action => ({
    ...commandAction(label, name, address),
    icon,
  });
  const submit = isFromLeetCode(problem)
    ? [command('Submit to LeetCode', 'cloud-upload', 'assay.submit')]
    : [];
  const check = command(standing ? 'Check again' : 'Look for a failing input', 'search', 'assay.check');
  const helps: Action[] = [
    { label: 'Give me a hint', icon: 'lightbulb', run: () => help(app, finding, 'Hint for', hint) },
    ...(isUsersFile(solution)
      ? [{ label: 'Show a fix', icon: 'wand', run: () => help(app, finding, 'Fix', fix) }]
      : []),
  ];
  function steps(): Action[] {
    if (isFailure(judgement.verdict)) return helps;
    if (standing) return [...(standing.by === 'site' ? submit : [check]), ...helps];
    if (wantsChecker(problem, judgement))
      return [{ label: 'Have a checker written', run: () => writeChecker(app, address) }];
    if (finding.isHeldBack) return [check];
    if (judgement.verdict !== 'passed' || isAccepted(judgement)) return [];
    return [...submit, ...(finding.checked ? [] : [check])];
  }
  async function forget(): Promise<void> {
    await app.ledger.forgetFailures(solution);
    await runSolution(app, await solutionFileAt(app, address));
  }
  return [
    ...steps(),
    command('Run again', 'play', running[1]),
    ...(proposal
      ? [
          {
            label: `Apply the ${proposal.title.toLowerCase()}`,
            icon: 'check',
            run: () => applyProposal(proposal),
          },
        ]
      : []),
    ...(finding.isHeldBack
      ? [{ label: 'Forget the earlier failure', icon: 'discard', inMenu: true, run: forget }]
      : []),
  ].map((step, at) => ({ ...step, primary: at === 0 && !judgement.questions && !isAccepted(judgement) }));
}

async function writeChecker(app: App, address: Address): Promise<void> {
  const solution = await solutionFileAt(app, address);
  await runOn(app, solution, running, async (job) => {
    const host = hostFor(app, job, solution);
    await showFinding(
      app,
      job,
      await reconcile(app, host, solution, await judgeWithCheckerJob(host, solution)),
    );
  });
}

type Help = (app: App, host: JobHost, finding: Finding, shown: JobContent) => Promise<JobContent>;

/** Help is for the code as it is now, so code or examples that have been edited since are run first. */
async function help(app: App, earlier: Finding, verb: string, give: Help): Promise<void> {
  const solution = await solutionFileAt(app, earlier.solution.address);
  const { problem, program } = solution;
  await runOn(app, solution, [verb, running[1]], async (job) => {
    const host = hostFor(app, job, solution);
    const isUnchanged =
      program.code === earlier.solution.program.code &&
      isSame(problem.examples, earlier.solution.problem.examples) &&
      earlier.solution.problem.cases.every((old) => problem.cases.some((it) => isSame(it, old)));
    if (!isUnchanged) job.report('Running the cases');
    const finding = isUnchanged ? { ...earlier, solution } : await judgeSolution(app, host, solution);
    const shown = await showFinding(app, job, finding);
    const { verdict } = finding.judgement;
    if (finding.standing || isFailure(verdict)) return job.show(await give(app, host, finding, shown));
    const state = verdict === 'passed' ? 'no longer fails' : 'could not be judged';
    job.notify({ tone: 'info', message: `After your edits the code ${state}, so the model was not asked.` });
  });
}

function requestFor({
  solution: { problem, program },
  judgement,
  standing,
  checked,
}: Finding): Parameters<typeof fixJob>[1] {
  return { problem, program, finding: standing?.judgement ?? judgement, tester: checked?.tester };
}

const hint: Help = async (_, host, finding, shown) => ({
  ...shown,
  passage: await hintPassage((await hintJob(host, requestFor(finding))).hint),
  // The next step after a hint is the user's own.
  actions: shown.actions?.map((action) => ({ ...action, primary: action.label === 'Run again' })),
});

const fix: Help = async (app, host, finding, { problem, actions }) => {
  const { solution } = finding;
  // The tester of a check has its own counterexample, and may still correct its reference.
  const toMend = finding.checked ? solution.problem : await app.ledger.problemToMend(solution);
  const { code, judgement } = await fixJob(host, { ...requestFor(finding), problem: toMend });
  const result =
    code === undefined
      ? judgement
      : (await reconcile(app, host, solution, judgement, 'check', code)).judgement;
  if (code === undefined || isFailure(result.verdict))
    return { result, problem, headline: 'The model found no fix', actions };
  const headline = result.verdict === 'passed' ? 'The fix passes' : 'The fix could not be confirmed';
  return { result, problem, headline, ...(await propose(solution, code, 'Fix')) };
};
