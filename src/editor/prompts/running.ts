import type { TextEditor } from 'vscode';
import type { StatedProblem } from '../../jobs/host';
import { promptJob, type PromptOrder, type WrittenPrompt } from '../../jobs/prompt';
import { newSolveRun } from '../../jobs/solve';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { budgetSetting } from '../settings';
import { optimizeFile } from '../solution/optimizing';
import { Solving } from '../solving';
import { translate, type SelectedPart } from '../translation/translating';

export interface PromptRun {
  use: PromptOrder;
  filled: WrittenPrompt;
  /** Absent for a problem that was typed for this one use. */
  owner?: StatedProblem;
  /** Holds the code to translate or optimise. */
  editor?: TextEditor;
  excerpt?: SelectedPart;
}

/** Starts the prompt's job, with the prompt as its first request. */
export async function runPrompt(app: App, { use, filled, owner, editor, excerpt }: PromptRun): Promise<void> {
  const { job, language, strategy, template, variables, text, opening } = filled;
  const project = filled.project?.snapshot.project;
  const hasTask = filled.problem.task.trim() !== '';
  if (editor && job === 'optimize') return optimizeFile(app, editor.document.uri, text);
  if (editor && job === 'translate')
    return translate(app, {
      file: editor.document.uri.toString(),
      target: language,
      selected: excerpt?.selected,
      async promptFor(program) {
        const now = await promptJob(hostFor(app), { ...use, program });
        return { firstPrompt: now.text, problem: hasTask ? now.problem : undefined };
      },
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
