import { readingsOf } from '../../importers/everyday/readings';
import { proposalsJob } from '../../jobs/examples';
import { isPlain } from '../../languages/conventions';
import { languageNamed } from '../../languages/registry';
import { titleOf } from '../../store/problem-folder';
import type { Action, ActionTable, Notice } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import { hostFor } from '../jobs/host';
import type { ExamplesView } from '../view/messages';
import { showDraft } from './files';

/** An input that the model offers, with the result and the words for it where the task gives them. */
interface Proposal {
  input: string;
  expected?: string;
  quote?: string;
}

/** They are no part of the problem, and go when its task changes. */
const pending = new WeakMap<Draft, { task: string; proposals: Proposal[] }>();

export async function examplesView(
  app: App,
  draft: Draft,
  table: ActionTable,
): Promise<Omit<ExamplesView, 'hasTests'>> {
  const { problem } = draft;
  const offered = pending.get(draft);
  const proposals = offered?.task === problem.task ? offered.proposals : [];
  const readings = await readingsOf(problem);
  const maySuggest = problem.task.trim() !== '' && (isPlain(problem) || problem.examples.length === 0);
  return {
    ...readings,
    // Examples in a site's style have one reading, which is no news unless it fails.
    own: readings.own.map((it) => (it.isFault || isPlain(problem) ? it : { text: '' })),
    // Each has a place of its own, so that a late click cannot land on the one that has moved up.
    proposals: proposals.flatMap((it) => table.offerNotices(`proposal ${it.input}`, [noticeOf(draft, it)])),
    suggest: table.offer(
      'examples',
      maySuggest ? [{ label: 'Suggest examples', icon: 'sparkle', run: () => suggest(app, draft) }] : [],
    ),
  };
}

function suggest(app: App, draft: Draft): Promise<void> {
  const { problem, form } = draft;
  return app.jobs.run(`Examples: ${titleOf(problem)}`, async (job) => {
    const { stated, inputs } = await proposalsJob(hostFor(app, job), problem, languageNamed(form.language));
    const proposals = [...stated, ...inputs.map((input) => ({ input }))];
    if (proposals.length === 0)
      return job.notify({ tone: 'info', message: 'The model has no further example to offer.' });
    pending.set(draft, { task: problem.task, proposals });
    draft.update({});
    job.notify({ tone: 'info', message: 'The suggestions are in the form, under Examples.' });
    await showDraft(app, draft);
  });
}

function noticeOf(draft: Draft, proposal: Proposal): Notice {
  const { input, expected, quote } = proposal;
  function settle(answer?: string): void {
    const offered = pending.get(draft);
    if (!offered?.proposals.includes(proposal)) return;
    offered.proposals = offered.proposals.filter((it) => it !== proposal);
    const added = answer === undefined ? [] : [{ input, expected: answer.trim(), origin: 'user' as const }];
    draft.edit((problem) => ({ ...problem, examples: [...problem.examples, ...added] }));
  }
  const discard: Action = { label: 'Discard', run: () => settle() };
  if (expected !== undefined) {
    const message = `The task says: “${quote}”\nThe model reads this as:\n${input} gives ${expected}`;
    return { tone: 'info', message, actions: [{ label: 'Confirm', run: () => settle(expected) }, discard] };
  }
  const question = {
    label: 'Output',
    placeholder: 'A value, or raises ValueError',
    submit: 'Add this example',
  };
  return {
    tone: 'info',
    message: `What should this input give?\n${input}`,
    actions: [{ label: 'Answer', input: question, run: settle }, discard],
  };
}
