import { existsSync } from 'node:fs';
import path from 'node:path';
import { Range, ViewColumn, window, workspace, type Position, type TextDocument } from 'vscode';
import { withTemplates } from '../../assistant/templates';
import { UserError } from '../../errors';
import { markedRange } from '../../importers/markers';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { saveAsNewFile } from '../../store/new-file';
import { problemExtension } from '../../store/problem-file';
import { problemFileBeside, solutionFileName } from '../../store/problem-folder';
import type { App } from '../app';
import { untitledDocument } from '../documents';
import type { Draft } from '../drafts/draft';
import { saveDraft, settled } from '../form/files';

/** Opens the template beside the statement, for the user to solve the problem. It asks no model. */
export async function writeSolution(app: App): Promise<void> {
  if (app.draft.isBlank) throw new UserError('The form is empty. Paste or fetch a problem first.');
  const draft = await settled(app, app.draft);
  if (!draft) return;
  await saveDraft(app, draft);
  const document = await ownDocument(draft);
  if (document.isUntitled) app.drafts.tie(draft, [document.uri.toString()]);
  await app.statement.show(draft);
  const start = emptyBodyIn(document);
  const selection = start && new Range(start, start);
  await window.showTextDocument(document, { viewColumn: ViewColumn.Two, preview: false, selection });
}

/** The file that the user has begun in this language, or else a new one. A model's solution is never opened. */
async function ownDocument(draft: Draft): Promise<TextDocument> {
  const language = languageNamed(draft.form.language);
  const begun = [...draft.ownSolutions, draft.content.markedFile].find(
    (it) => it && existsSync(it) && languageOfFile(it) === language,
  );
  if (begun) return workspace.openTextDocument(begun);
  const template = (await withTemplates(draft.problem, language)).templates[language.id] ?? '';
  const code = template && !template.endsWith('\n') ? `${template}\n` : template;
  if (!draft.file) return untitledDocument({ language: language.id, code });

  const { dir, base } = path.parse(draft.file);
  // In a folder of several problems, only its name ties a solution to one.
  const isAlone = (await problemFileBeside(path.join(dir, solutionFileName(language)))) === draft.file;
  const name = isAlone
    ? solutionFileName(language)
    : `${path.basename(base, problemExtension)}.${language.extensions[0]}`;
  const file = await saveAsNewFile(path.join(dir, name), code);
  draft.update({ ownSolution: [...new Set([...draft.ownSolutions, file])] });
  return workspace.openTextDocument(file);
}

/** The end of the first line that holds only indentation, which is where a template leaves room. */
function emptyBodyIn(document: TextDocument): Position | undefined {
  const text = document.getText();
  const from = markedRange(text)?.start ?? 0;
  const gap = /^[ \t]+$/m.exec(text.slice(from));
  return gap ? document.positionAt(from + gap.index + gap[0].length) : undefined;
}
