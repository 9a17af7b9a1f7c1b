import type { TextDocument, TextEditor } from 'vscode';
import { isAboutEditor, partsAskedBy, partsOf } from '../../assistant/reusable/variables';
import { defaultStrategy } from '../../assistant/strategies';
import type { StatedProblem } from '../../jobs/host';
import { withStatement } from '../../jobs/problems';
import type { PromptOrder } from '../../jobs/prompt';
import { languageNamed, runnableLanguages } from '../../languages/registry';
import { problemParts, type Part, type ReusablePrompt, type Values } from '../../prompts/reusable';
import { titleOf } from '../../store/problem-folder';
import type { App } from '../app';
import { ownerOf } from '../drafts/ownership';
import { hostFor } from '../jobs/host';
import { projectOfForm } from '../project/locating';
import { orFault } from '../sheet/sheet';
import { programOf, sourceOf } from '../solution/solution-file';
import { selectedIn, type SelectedPart } from '../translation/translating';
import { editorValues, lastEditor } from './open-code';

/** A place from which a prompt can take its problem. */
interface ProblemSource {
  id: 'file' | 'form' | 'typed';
  name: string;
  stated?: StatedProblem;
}

/** A use of a prompt, with where each part of it came from. */
export interface Gathered {
  use: PromptOrder;
  editor?: TextEditor;
  /** What is selected, if that can be translated by itself. */
  selected?: SelectedPart;
  /** The same, unless the user chose the whole file. */
  excerpt?: SelectedPart;
  sources: ProblemSource[];
  source: ProblemSource;
  /** The problem that the code's own file solves, whether or not the prompt shows it. */
  ofFile?: StatedProblem;
}

const typed: ProblemSource = { id: 'typed', name: 'One that I type here' };

/** Puts together what the user has entered, by field, with what the editor and the form hold now. */
export async function gather(app: App, prompt: ReusablePrompt, entered: Values): Promise<Gathered> {
  const { content, stated: ofForm } = app.draft;
  const editor = lastEditor();
  const code = prompt.job === 'solve' ? undefined : editor;
  const selected = code && prompt.job === 'translate' ? await selectedIn(code.document, code) : undefined;
  const excerpt = entered['code-from'] === 'file' ? undefined : selected;
  const program = code && programOf(code.document, excerpt?.code);
  const ofFile = code && (await problemOfDocument(app, code.document));

  const inForm = { ...ofForm, problem: content.form.problem };
  const sources = takesProblem(prompt) ? [...sourcesOf(ofFile, inForm), typed] : [typed];
  // Once the user has begun to type a problem, none that turns up later takes its place.
  const wanted =
    entered['problem-from'] ?? (entered.task === undefined && !isAboutEditor(prompt) ? undefined : typed.id);
  const source = sources.find(({ id }) => id === wanted) ?? sources[0] ?? typed;

  const usual: Partial<Record<Part, string>> = {
    strategy: defaultStrategy.id,
    language: [content.form.language, ...runnableLanguages().map(({ id }) => id)].find(
      (id) => id !== program?.language,
    ),
  };
  const asked = partsAskedBy(prompt).filter((part) => !source.stated || !problemParts.includes(part));
  const values = editorValues(editor);
  for (const part of asked) values[part] = entered[part] ?? usual[part] ?? '';
  for (const [name, variable] of Object.entries(prompt.variables))
    values[name] = entered[`variable-${name}`] ?? variable.default ?? '';

  const language = languageNamed(values.language ?? prompt.fixed.language ?? '').id;
  const { result: project } = await orFault(() =>
    source.id === 'form' && prompt.job === 'solve'
      ? projectOfForm({ ...content, form: { ...content.form, language } })
      : undefined,
  );
  const use = { prompt, values, program, problem: source.stated?.problem, ...project };
  return { use, editor, selected, excerpt, sources, source, ofFile };
}

function takesProblem(prompt: ReusablePrompt): boolean {
  return partsOf(prompt).includes('task') && !problemParts.some((part) => prompt.fixed[part]?.trim());
}

function sourcesOf(ofFile: StatedProblem | undefined, inForm: StatedProblem): ProblemSource[] {
  const sourceOf = (id: ProblemSource['id'], label: string, stated?: StatedProblem): ProblemSource[] =>
    stated?.problem.task.trim() ? [{ id, name: `${label}: ${titleOf(stated.problem)}`, stated }] : [];
  return [
    ...sourceOf('file', "The file's own", ofFile?.draftId === inForm.draftId ? undefined : ofFile),
    ...sourceOf('form', 'The one in the form', inForm),
  ];
}

/** A preview is redrawn at every key, so it asks the user nothing, and fetches only once they have agreed to that. */
async function problemOfDocument(app: App, document: TextDocument): Promise<StatedProblem | undefined> {
  const { result: owner } = await orFault(() =>
    ownerOf(app.drafts, sourceOf(document), (imported) =>
      app.accounts.hasAcceptedTerms ? withStatement(hostFor(app), imported) : Promise.resolve(imported),
    ),
  );
  return owner;
}
