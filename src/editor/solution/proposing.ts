import path from 'node:path';
import { window, type TextDocument } from 'vscode';
import { withMarkedCode } from '../../importers/markers';
import { mergeEdits } from '../../workspace/edits/three-way';
import { commandAction, type Action } from '../actions';
import { documentAt, type Address } from '../address';
import { applyText, compareWithDocument } from '../documents';
import type { Proposal } from './proposal';
import { codeIn, type SolutionFile } from './solution-file';

/** Shows new code as a diff to the user's file, and gives the buttons that show it again and apply it. */
export async function propose(
  { address, program }: SolutionFile,
  code: string,
  title: string,
): Promise<{ proposal: Proposal; actions: Action[] }> {
  const proposal = { file: address.file, title, language: program.language, before: program.code, code };
  await compare(proposal);
  return { proposal, actions: proposalActions(proposal, address) };
}

export function proposalActions(proposal: Proposal, address: Address): Action[] {
  return [
    { label: 'Apply', primary: true, run: () => applyProposal(proposal) },
    { label: 'Show changes', icon: 'diff', run: () => compare(proposal) },
    { ...commandAction('Run my file', 'assay.runCases', address), icon: 'play' },
  ];
}

export async function applyProposal(proposal: Proposal): Promise<void> {
  const fileName = path.basename((await documentAt(proposal.file)).fileName);
  if ((await mergedNow(proposal)).merged === undefined) {
    await compare(proposal);
    const detail = 'The diff shows what you would lose. Undo brings it back.';
    const question = `You have since changed the same lines of ${fileName}.`;
    if (!(await window.showWarningMessage(question, { modal: true, detail }, 'Replace my changes'))) return;
  }
  const { document, text, merged = proposal.code } = await mergedNow(proposal);
  await window.showTextDocument(document, { preview: false });
  if (merged.trimEnd() === codeIn(document).trimEnd())
    return void window.showInformationMessage(`${fileName} has this change already.`);
  await applyText(document, text);
  proposal.applied = codeIn(document);
  if (merged !== proposal.code)
    void window.showInformationMessage(
      'Your later edits were kept. They have not been run with this change.',
    );
}

async function compare(proposal: Proposal): Promise<void> {
  const { document, text } = await mergedNow(proposal);
  await compareWithDocument(document, { ...proposal, code: text });
}

/** Edits that the user has made since the code was judged stay, unless they are on the very lines that change. */
async function mergedNow({
  file,
  before,
  code,
  applied,
}: Proposal): Promise<{ document: TextDocument; text: string; merged?: string }> {
  const document = await documentAt(file);
  const now = codeIn(document);
  const merged = now === applied ? now : mergeEdits(before, now, code);
  return { document, merged, text: withMarkedCode(document.getText(), merged ?? code) };
}
