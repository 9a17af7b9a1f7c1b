import type { TextEditor } from 'vscode';
import type { FilledPrompt } from '../../assistant/reusable/fill';
import type { Excerpt } from '../../assistant/translate/excerpt';
import type { StatedProblem } from '../../jobs/host';
import { newSolveRun } from '../../jobs/solve';
import type { App } from '../app';
import { budgetSetting } from '../settings';
import { optimizeFile } from '../solution/optimizing';
import { Solving } from '../solving';
import { translate } from '../translation/translating';

export interface PromptRun {
  filled: FilledPrompt;
  text: string;
  /** Absent for a problem that was typed for this one use. */
  owner?: StatedProblem;
  /** Holds the code to translate or optimise. */
  editor?: TextEditor;
  excerpt?: Excerpt;
}

/** Starts the prompt's job, with the prompt as its first request. */
export async function runPrompt(
  app: App,
  { filled, text, owner, editor, excerpt }: PromptRun,
): Promise<void> {
  const { job, language, strategy, template, variables } = filled;
  const project = filled.project?.snapshot.project;
  const hasTask = filled.problem.task.trim() !== '';
  if (editor && job === 'optimize') return optimizeFile(app, editor.document.uri, text);
  if (editor && job === 'translate')
    return translate(app, editor.document, language, excerpt, {
      firstPrompt: text,
      problem: hasTask ? filled.problem : undefined,
    });
  const run = await newSolveRun({
    ...{ ...owner, language, strategy, template, variables, project },
    changesProject: filled.project?.aim.kind === 'change',
    // A prompt with no place for a task is itself the task, which the stress test's reference needs.
    problem: structuredClone(hasTask ? filled.problem : { ...filled.problem, task: text }),
    stress: app.draft.form.stress,
    model: await app.models.chosen(),
    budget: budgetSetting(),
  });
  await new Solving(app, run).advance();
}
