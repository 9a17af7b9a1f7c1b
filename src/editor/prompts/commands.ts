import { ViewColumn, window } from 'vscode';
import { partsOfProblem } from '../../assistant/reusable/from-problem';
import { defaultStrategy, strategyNamed, type PromptChoice } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { guardContest } from '../../jobs/host';
import { promptToCarry } from '../../jobs/solve';
import { languageNamed } from '../../languages/registry';
import type { Problem } from '../../problem/problem';
import type { ReusablePrompt } from '../../prompts/reusable';
import type { SolveRun } from '../../store/history';
import { titleOf } from '../../store/problem-folder';
import { promptFile } from '../../store/prompt-agent-files';
import type { Notice } from '../actions';
import type { App } from '../app';
import { promptChoice, promptOf } from '../form/prompting';
import { hostFor } from '../jobs/host';
import { orFault, Sheet } from '../sheet/sheet';
import { savePromptFile, shownPath } from './files';
import { LibraryScreen } from './library-screen';
import { MakingScreen } from './making-screen';
import { followEditors, lastEditor } from './open-code';
import { UnfinishedPrompts, type Seed, type UnfinishedPrompt } from './unfinished';
import { UsingScreen } from './using-screen';

export function openLibrary(app: App, notice?: Notice): void {
  const sheet = sheetOf(app);
  const screen = new LibraryScreen(new UnfinishedPrompts(app.context.workspaceState), {
    use: (entry) => sheet.show(new UsingScreen(app, sheet, entry, () => openLibrary(app))),
    make: (prompt) => newPrompt(app, prompt),
    continue: (prompt) => showMaking(app, prompt),
  });
  sheet.show(screen, notice);
}

/** Starts from what the form holds, or from a prompt to copy. */
export async function newPrompt(app: App, prompt?: ReusablePrompt): Promise<void> {
  const { form } = app.draft;
  const { result: choice = { strategy: defaultStrategy } } = await orFault(() => promptChoice(form));
  const seed = seedOf(form.problem, form.language, choice);
  make(app, prompt ? { ...seed, prompt } : seed);
}

/** Saves the prompt of the run that is shown, or else the form's. */
export async function savePrompt(app: App, run?: SolveRun): Promise<void> {
  const { content } = app.draft;
  const { problem, language } = run ?? content.form;
  const choice = await window.showQuickPick(
    [
      { label: 'For this problem', detail: 'Filled in, as a .prompt.md file.', isReusable: false },
      {
        label: 'For any problem',
        detail: 'You choose what stays fixed, and the rest become variables.',
        isReusable: true,
      },
    ],
    { placeHolder: 'What is the prompt for?' },
  );
  if (!choice) return;
  const ofRun = run && {
    template: run.template,
    variables: run.variables,
    strategy: strategyNamed(run.strategy),
  };
  if (choice.isReusable)
    return make(app, seedOf(problem, language, ofRun ?? (await promptChoice(content.form))));
  if (!problem.task.trim())
    throw new UserError(
      'The problem has no task, so its prompt would ask nothing. Describe it in the form first.',
    );
  await guardContest(hostFor(app), problem);
  const prompt = (run && (await promptToCarry(run))) ?? (await promptOf(content));
  await savePromptFile(titleOf(problem), promptFile(prompt, `Solve ${titleOf(problem)}`));
}

function make(app: App, seed: Seed): void {
  showMaking(app, { begunAt: Date.now(), seed, values: {} });
}

function showMaking(app: App, prompt: UnfinishedPrompt): void {
  const done = (file?: string): void =>
    openLibrary(app, file ? { tone: 'info', message: `Saved ${shownPath(file)}.` } : undefined);
  sheetOf(app).show(new MakingScreen(prompt, new UnfinishedPrompts(app.context.workspaceState), done));
}

function seedOf(problem: Problem, language: string, { strategy, template, variables }: PromptChoice): Seed {
  const parts = { ...partsOfProblem(problem, languageNamed(language)), language, strategy: strategy.id };
  const requirements = [variables?.requirements, parts.requirements].filter(Boolean).join('\n');
  return { parts: { ...parts, requirements }, wording: template };
}

function sheetOf(app: App): Sheet {
  // It opens beside the code that its prompts may use, and never as a third column.
  const code = lastEditor();
  const inUse = code === window.activeTextEditor ? code?.viewColumn : undefined;
  return Sheet.reveal(app, {
    viewType: 'assay.prompts',
    title: 'Prompts',
    column: inUse && (inUse === ViewColumn.One ? ViewColumn.Two : ViewColumn.One),
    listen: (redraw) => [...followEditors(redraw), app.drafts.onDidChange(redraw)],
  });
}
