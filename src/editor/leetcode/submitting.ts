import { env, Uri, window } from 'vscode';
import { isFailure } from '../../execution/verdict';
import { sitesRecordOf } from '../../jobs/problems';
import { submitJob } from '../../jobs/submit';
import type { Judgement } from '../../judge/judgement';
import { LeetCodeError } from '../../leetcode/faults';
import { referenceOf, type SiteJudgeOptions } from '../../leetcode/judge';
import type { Program } from '../../problem/program';
import { titleOf } from '../../store/problem-folder';
import { copy, type Action, type Notice } from '../actions';
import type { Target } from '../address';
import type { App } from '../app';
import type { Owner } from '../drafts/ownership';
import { supplement } from '../drafts/receiving';
import { hostFor } from '../jobs/host';
import { remediesFor } from '../remedies';
import { showFinding, reconcile } from '../solution/findings';
import { solutionFileAt, type SolutionFile } from '../solution/solution-file';

/** Code to send: one of the user's files, or an attempt that has no file. */
export type Submission = (SolutionFile | (Owner & { program: Program })) & {
  /** Has the model go on from a rejection, where the code is still its own. */
  repair?: (rejection: Judgement) => unknown;
};

/** Asked at each try, so that what is sent is the code as it is then. */
export type SubmissionSource = () => Promise<Submission>;

/** The files that the user has agreed to send, each with its problem. */
const agreed = new Set<string>();

export async function submitFile(app: App, target?: Target, options?: SiteJudgeOptions): Promise<void> {
  const { address } = await solutionFileAt(app, target);
  await submit(app, () => solutionFileAt(app, address), options);
}

export async function submit(
  app: App,
  source: SubmissionSource,
  options: SiteJudgeOptions = {},
): Promise<void> {
  const submission = await source();
  const { problem, repair } = submission;
  const file = 'address' in submission ? submission : undefined;
  // A problem that cannot go to LeetCode is refused before the user is asked anything.
  referenceOf(problem, process.env.ASSAY_LEETCODE_URL);
  if (file && !(await agreesToSend(file, options))) return;
  const what = file?.fileName ?? 'the solution';
  await app.jobs.run(options.runOnly ? `Run ${what} on LeetCode` : `Submit ${what}`, async (job) => {
    job.subtitle = titleOf(problem);
    job.origin = file && { command: 'assay.runCases', ...file.address };
    try {
      const host = hostFor(app, job);
      const result = await submitJob(host, submission, options);
      // The problem may have got its file only now, to keep the site's case in.
      const draft = await app.drafts.of(submission);
      // Submitting has fetched the site's own record, of which a problem that came from a file has only a part.
      const record = draft?.content.markedFile && (await sitesRecordOf(host, problem));
      if (record) await supplement(app.drafts, draft, record.problem);
      const solution = file && { ...file, ...draft?.stated, problem };
      if (!solution) app.problems.record(draft?.stated ?? submission, result);
      const by = options.runOnly ? 'cases' : 'site';
      const content = solution
        ? await showFinding(app, job, {
            ...(await reconcile(app, host, solution, result, by)),
            isFromSite: true,
          })
        : { result, problem, actions: [] };
      if (!repair || !isFailure(result.verdict)) return job.show(content);
      const others = (content.actions ?? []).map((action): Action => ({ ...action, primary: false }));
      job.show({
        ...content,
        actions: [{ label: 'Repair it', primary: true, run: () => repair(result) }, ...others],
      });
    } catch (error) {
      if (!(error instanceof LeetCodeError)) throw error;
      const { actions = [], ...notice } = faultNotice(app, error, source, options);
      job.notify({ ...notice, actions: actions.map((action, at) => ({ ...action, primary: at === 0 })) });
    }
  });
}

/** Trouble with the site, with the way round it by hand. */
export function faultNotice(
  app: App,
  error: LeetCodeError,
  source: SubmissionSource,
  options: SiteJudgeOptions = {},
): Notice {
  const { fault, message, page } = error;
  if (fault === 'live-contest') return { tone: 'error', message };
  const byHand = page && {
    label: 'Copy code and open page',
    async run(): Promise<void> {
      await copy((await source()).program.code, 'the code');
      await env.openExternal(Uri.parse(page));
    },
  };
  const resend = fault === 'outcome-unknown';
  const again = {
    label: resend ? 'Send it again anyway' : 'Try again',
    run: () => submit(app, source, { ...options, resend }),
  };
  return { tone: 'error', message, actions: [...remediesFor(error), ...(byHand ? [byHand] : []), again] };
}

/** Any open file can be sent by a command, so the first time it is named, and so is the problem. */
async function agreesToSend(
  { address, fileName, problem }: SolutionFile,
  { runOnly }: SiteJudgeOptions,
): Promise<boolean> {
  const name = `${problem.source?.number ? `${problem.source.number}. ` : ''}${titleOf(problem)}`;
  const key = JSON.stringify([address.file, name, Boolean(runOnly)]);
  if (agreed.has(key)) return true;
  const [question, button] = runOnly
    ? [`Run ${fileName} on LeetCode?`, 'Run']
    : [`Submit ${fileName} to LeetCode?`, 'Submit'];
  const detail = `It is sent under your account, as a solution of "${name}".`;
  if (!(await window.showInformationMessage(question, { modal: true, detail }, button))) return false;
  agreed.add(key);
  return true;
}
