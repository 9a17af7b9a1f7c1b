import { window, workspace } from 'vscode';
import { withMarkedCode } from '../../importers/markers';
import { mergeEdits } from '../../workspace/edits/three-way';
import type { Action } from '../actions';
import { applyText, compareWithDocument } from '../documents';
import { codeIn, type SolutionFile } from './subject';

/** Shows new code as a diff to the user's file, and gives the buttons that show it again and apply it. */
export async function propose(subject: SolutionFile, code: string, title: string): Promise<Action[]> {
  const { fileName, program } = subject;
  /** Edits that the user has made since the code was judged stay, unless they are on the very lines that change. */
  async function proposal(): Promise<{ document: SolutionFile['document']; text: string; merged?: string }> {
    const document = await workspace.openTextDocument(subject.document.uri);
    const merged = mergeEdits(program.code, codeIn(document), code);
    return { document, merged, text: withMarkedCode(document.getText(), merged ?? code) };
  }
  async function compare(): Promise<void> {
    const { document, text } = await proposal();
    await compareWithDocument(document, { language: program.language, code: text, title });
  }
  async function apply(): Promise<void> {
    if ((await proposal()).merged === undefined) {
      await compare();
      const detail = 'The diff shows what you would lose. Undo brings it back.';
      const question = `You have since changed the same lines of ${fileName}.`;
      if (!(await window.showWarningMessage(question, { modal: true, detail }, 'Replace my changes'))) return;
    }
    const { document, text, merged = code } = await proposal();
    await window.showTextDocument(document, { preview: false });
    await applyText(document, text);
    if (merged !== code)
      void window.showInformationMessage(
        'Your later edits were kept. They have not been run with this change.',
      );
  }
  await compare();
  return [
    { label: 'Apply', primary: true, run: apply },
    { label: 'Show changes', icon: 'diff', run: compare },
  ];
}
