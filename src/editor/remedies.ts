import { workspace } from 'vscode';
import { messageOf, UserError } from '../errors';
import { isFault } from '../leetcode/faults';
import { ModelFault } from '../models/model';
import { commandAction, type Action, type Notice } from './actions';

/** An error as the editor words it. A key that is entered here outranks any variable, so setting one is no remedy. */
export function describeError(error: unknown): string {
  const message = messageOf(error);
  return error instanceof ModelFault
    ? message.replace(/Set \w+, or enter a key in the editor's model picker\./, 'Enter a key.')
    : message;
}

export function noticeOf(error: unknown): Notice {
  return { tone: 'error', message: describeError(error), actions: remediesFor(error) };
}

/** What mends an error, a click each. */
export function remediesFor(error: unknown): Action[] {
  if (error instanceof ModelFault)
    return modelRemedies(error).map((action) => ({ ...action, mends: 'model' }));
  if (isFault(error, 'signed-out', 'expired', 'csrf', 'premium'))
    return [{ ...commandAction('Sign in', 'assay.signIn'), mends: 'account' }];
  if (!(error instanceof UserError)) return [commandAction('Show log', 'assay.showLog')];
  return workspace.isTrusted ? [] : [trustAction];
}

export const trustAction = commandAction('Manage trust', 'workbench.trust.manage');

function modelRemedies({ kind }: ModelFault): Action[] {
  const choose = commandAction('Choose model', 'assay.selectModel');
  if (kind === 'bad-key') return [commandAction('Set API key', 'assay.setApiKey', 'chosen'), choose];
  if (kind === 'stalled')
    return [
      commandAction('Change the timeout', 'workbench.action.openSettings', 'assay.stallTimeout'),
      choose,
    ];
  return kind === 'no-model' ? [choose, commandAction('Generate prompt', 'assay.generatePrompt')] : [choose];
}
