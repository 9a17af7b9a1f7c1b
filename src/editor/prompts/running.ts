import type { TextEditor } from 'vscode';
import type { Excerpt } from '../../assistant/translate/excerpt';
import type { StatedProblem } from '../../jobs/host';
import type { WrittenPrompt } from '../../jobs/prompt';
import { newSolveRun } from '../../jobs/solve';
import type { App } from '../app';
import { budgetSetting } from '../settings';
import { optimizeFile } from '../solution/optimizing';
import { Solving } from '../solving';
import { translate } from '../translation/translating';

export interface PromptRun {
  filled: WrittenPrompt;
  /** Absent for a problem that was typed for this one use. */
  owner?: StatedProblem;
  /** Holds the code to translate or optimise. */
  editor?: TextEditor;
  excerpt?: Excerpt;
}

/** Starts the prompt's job, with the prompt as its first request. */
export async function runPrompt(app: App, { filled, owner, editor, excerpt }: PromptRun): Promise<void> {
  const { job, language, strategy, template, variables, text, opening } = filled;
  const project = filled.project?.snapshot.project;
  const hasTask = filled.problem.task.trim() !== '';
  if (editor && job === 'optimize') return optimizeFile(app, editor.document.uri, text);
  if (editor && job === 'translate')
    return translate(app, editor.document, language, excerpt, {
      firstPrompt: text,
      problem: hasTask ? filled.problem : undefined,
    });
  const run = await newSolveRun({
    ...{ ...owner, language, strategy, project },
    ...(hasTask ? { template, variables } : { template: '{{task}}' }),
    changesProject: filled.project?.aim.kind === 'change',
    // A prompt that is given no task is itself the task, which the stress test's reference needs.
    problem: structuredClone(hasTask ? filled.problem : { ...filled.problem, task: opening }),
    stress: app.draft.form.stress,
    model: await app.models.chosen(),
    budget: budgetSetting(),
  });
  await new Solving(app, run).advance();
}
