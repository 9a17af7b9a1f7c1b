import path from 'node:path';
import { Uri, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import * as z from 'zod';
import { UserError } from '../errors';
import { ownerOfTab } from './documents';

/**
 * What an action is about. It holds no text and no document, since the editor stops updating a document that it has
 * closed. Whoever acts reads the file and the problem anew.
 */
export const addressSchema = z.object({
  /** A URI. */
  file: z.string(),
  draftId: z.string().optional(),
  problemFile: z.string().optional(),
  /** The URI of the file that it is compared with. */
  reference: z.string().optional(),
});

export type Address = z.infer<typeof addressSchema>;

/** What a command is given: a menu's file, a button's address, or nothing for the active editor. */
export type Target = Uri | Address | undefined;

interface Host {
  context: Pick<ExtensionContext, 'workspaceState'>;
}

const debugCopiesKey = 'debugCopies';

/** The address of what the user means. A diff of Assay's, or a copy for debugging, stands for the user's own file. */
export function addressOf(app: Host, target: Target): Address {
  if (target && !(target instanceof Uri)) return target;
  const uri = target ?? window.activeTextEditor?.document.uri;
  if (!uri) throw new UserError('Open a source file first.');
  const tab = ownerOfTab(uri);
  if (tab && !tab.file && tab.isGone)
    throw new UserError('This tab no longer holds its code. Open it again from the History view.');
  if (tab) return { file: tab.file ?? uri.toString(), draftId: tab.draftId, problemFile: tab.problemFile };
  const copied = debugCopies(app)[path.dirname(uri.fsPath)];
  if (copied === null)
    throw new UserError(
      'This is a copy for debugging one case. Open the solution itself, and try again there.',
    );
  return copied ?? { file: uri.toString() };
}

/** Notes which file a folder holds a copy of. The code of an attempt has none. */
export async function noteDebugCopy(app: Host, folder: string, original?: Address): Promise<void> {
  await app.context.workspaceState.update(debugCopiesKey, {
    ...debugCopies(app),
    [Uri.file(folder).fsPath]: original ?? null,
  });
}

/** The document at a URI, with its unsaved edits. */
export async function documentAt(uri: string): Promise<TextDocument> {
  const parsed = Uri.parse(uri);
  // Opening an untitled document that has been closed would make an empty one.
  const isGone =
    parsed.scheme === 'untitled' && !workspace.textDocuments.some((it) => it.uri.toString() === uri);
  const document = isGone
    ? undefined
    : await workspace.openTextDocument(parsed).then(undefined, () => undefined);
  if (!document)
    throw new UserError(
      `${path.basename(parsed.fsPath)} cannot be opened. It may have been moved, deleted or closed.`,
    );
  return document;
}

function debugCopies({ context }: Host): Record<string, Address | null> {
  return context.workspaceState.get(debugCopiesKey, {});
}
