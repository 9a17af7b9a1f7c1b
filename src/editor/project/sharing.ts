import path from 'node:path';
import { window, workspace } from 'vscode';
import { UserError } from '../../errors';
import type { Project } from '../../problem/project';
import type { App } from '../app';

const agreedKey = 'assay.sharedProjects';

/** Asks once for each project, before a model may read any of it. */
export async function confirmSharing({ context: { workspaceState } }: App, { root }: Project): Promise<void> {
  const agreed = workspaceState.get<string[]>(agreedKey, []);
  if (agreed.includes(root)) return;
  const detail = `It may read the sources, tests, docs and build settings of ${path.basename(root)} that git would commit, and no other file unless you name or add it.`;
  if (
    !(await window.showWarningMessage('Let the model read this project?', { modal: true, detail }, 'Allow'))
  )
    throw new UserError('The model may not read this project, so it was not asked.');
  await workspaceState.update(agreedKey, [...agreed, root]);
}

export function unsavedTexts(): Map<string, string> {
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  return new Map(unsaved.map((document) => [document.fileName, document.getText()]));
}
