import { bestAttempt, tokensUsed, type Attempt, type RunState } from '../../assistant/state';
import { verdictNames } from '../../judge/evidence';
import type { Judgement } from '../../judge/judgement';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { counted, shortened } from '../../wording';
import { plainText } from '../../workspace/edits/exact-text';
import { hunksOf } from '../../workspace/patch';
import type { Action, ActionTable } from '../actions';
import { rowOfDifference } from '../changes/rows';
import { compareTexts, openText } from '../documents';
import type { ProblemKey } from '../drafts/drafts';
import type { Job } from '../jobs/job';
import { placedIn } from '../solution/placing';
import type { AttemptView, JobView, JudgementView } from './messages';
import { presentJudgement } from './present-judgement';
import { presentQuestion } from './questions';

const shownCode = 20_000;

export function presentJob(job: Job, table: ActionTable): JobView {
  const content = job.describe();
  const { result, headline, run, passage, ending } = content;
  const rows = content.rows ?? (job.activity ? undefined : result?.differences?.map(rowOfDifference)) ?? [];
  const place = `job ${job.id}`;
  const about = job.origin && 'run' in job.origin ? job.origin.run : job.origin;
  const isRunning = job.activity !== undefined;
  const present = (judgement: Judgement, at: string, program?: Program): JudgementView =>
    presentJudgement(judgement, content.problem, (failed, index) =>
      table.offer(`${at}/case ${index}`, content.caseActions?.(failed, program)),
    );

  const presentAttempt = (attempt: Attempt, index: number, state: RunState): AttemptView => {
    const at = `${place}/attempt ${index}`;
    const { fence, extensions } = languageNamed(attempt.language);
    const isBest = attempt === bestAttempt(state);
    const fileName = (isBest && content.fileName) || `Attempt ${index + 1}.${extensions[0]}`;
    return {
      title: `Attempt ${index + 1}`,
      detail: verdictNames[attempt.judgement.verdict],
      judgement: present(placedIn(attempt.judgement, fileName, ''), at, attempt),
      ...(attempt.change.some(({ before }) => before !== undefined) || state.edits
        ? {
            diffs: attempt.change.map((file) => ({
              path: file.path,
              text: shortened(plainText(hunksOf(file)), shownCode),
            })),
            code: '',
          }
        : { diffs: [], code: shortened(attempt.code.trimEnd(), shownCode) }),
      fence,
      isBest: isBest && !isRunning,
      actions: table.offer(at, attemptActions(attempt, index + 1, about, state.attempts[index - 1])),
    };
  };

  const tokens = run && tokensUsed(run);
  const finished =
    !isRunning &&
    result &&
    present(content.fileName ? placedIn(result, content.fileName, '') : result, place, content.code);
  return {
    id: job.id,
    key: job.origin && 'run' in job.origin ? job.origin.run.id : job.title,
    title: job.title,
    subtitle: job.subtitle,
    activity: job.activity && (job.waiting ?? job.activity),
    progress: job.progress,
    text: job.text,
    notices: table.offerNotices(place, [...job.notices, ...(ending && !isRunning ? [ending] : [])]),
    result: finished
      ? {
          ...finished,
          headline: headline ?? finished.headline,
          ...(result.questions && content.answer && { reason: undefined }),
        }
      : undefined,
    questions: !isRunning && content.answer ? (result?.questions ?? []).map(presentQuestion) : [],
    passage: !isRunning && passage ? { ...passage, text: shortened(passage.text, shownCode) } : undefined,
    table: isRunning ? undefined : content.table,
    rows: rows.map((row, index) => ({ ...row, actions: table.offer(`${place}/row ${index}`, row.actions) })),
    attempts: run?.attempts.map((attempt, index) => presentAttempt(attempt, index, run)) ?? [],
    actions: isRunning ? [] : table.offer(place, content.actions),
    footer: [
      job.modelName,
      tokens && counted(tokens, 'token'),
      run?.toolCalls && counted(run.toolCalls, 'code run'),
    ]
      .filter(Boolean)
      .join(' · '),
  };
}

function attemptActions(attempt: Attempt, number: number, about?: ProblemKey, previous?: Attempt): Action[] {
  const titled = { ...attempt, title: `Attempt ${number}`, about };
  const reply = { title: `Reply ${number}`, language: 'markdown', code: attempt.reply };
  const compare = previous?.language === attempt.language && {
    label: 'Show changes',
    icon: 'diff',
    run: () => compareTexts({ ...previous, title: `Attempt ${number - 1}`, about }, titled),
  };
  return [
    ...(compare ? [compare] : []),
    { label: 'Open code', icon: 'go-to-file', run: () => openText(titled) },
    ...(attempt.reply
      ? [{ label: 'Open reply', icon: 'comment', inMenu: true, run: () => openText(reply) }]
      : []),
  ];
}
