import { commands, Uri, workspace } from 'vscode';
import { languageNamed } from '../../languages/registry';
import type { Problem } from '../../problem/problem';
import { commandAction, type Action, type ActionTable, type Notice } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import type { ExtraView, IdentityView } from '../view/messages';
import { newProblemLabel, rewrittenQuestion, sameProblemLabel, saveDraft, showDraft } from './files';

type Extra = [label: string, parts: unknown[], without: Partial<Problem>];

const namedLanguages = 3;

export function identityView(app: App, draft: Draft, table: ActionTable): IdentityView {
  const { name, file, isBlank, isDeleted } = draft;
  const hasUnsavedChanges = draft.hasUnsavedChanges || isDeleted;
  const onDraft = (label: string, icon: string, command: string): Action => ({
    label,
    icon,
    run(): unknown {
      app.drafts.show(draft);
      return commands.executeCommand(`assay.${command}`);
    },
  });
  const inMenu = (action: Action): Action => ({ ...action, inMenu: true });
  const actions = [
    hasUnsavedChanges && onDraft('Save', 'save', 'saveProblem'),
    !isBlank && onDraft('Read the statement', 'book', 'readStatement'),
    inMenu(onDraft('Go to another problem…', 'list-flat', 'openProblem')),
    file &&
      !isDeleted &&
      inMenu({ ...commandAction('Open in a tab', 'vscode.open', Uri.file(file)), icon: 'go-to-file' }),
    file && !isDeleted && inMenu(asTextAction(file)),
    hasUnsavedChanges && inMenu(onDraft(file ? 'Discard changes…' : 'Discard…', 'discard', 'discardProblem')),
  ];
  return {
    name,
    place: file ? `${workspace.asRelativePath(file)}${isDeleted ? ' (deleted)' : ''}` : 'Not saved yet',
    hasUnsavedChanges,
    actions: table.offer(
      'identity',
      actions.filter((action) => typeof action === 'object'),
    ),
  };
}

export function faultNotice({ fault, file }: Draft): Notice[] {
  return fault && file ? [{ tone: 'error', message: fault, actions: [asTextAction(file)] }] : [];
}

export function rewrittenNotice(app: App, draft: Draft): Notice[] {
  if (!draft.isRewritten) return [];
  const split = (): unknown => draft.isRewritten && showDraft(app, app.drafts.split(draft));
  async function saveOver(): Promise<void> {
    draft.confirm();
    await saveDraft(app, draft);
  }
  const actions = [
    { label: newProblemLabel, icon: 'new-file', run: split },
    { label: sameProblemLabel, icon: 'save', run: saveOver },
  ];
  return [{ tone: 'info', message: rewrittenQuestion(draft), actions }];
}

/** These decide how code is judged, so the user must be able to see them and to take them away. */
export function extrasView(draft: Draft, table: ActionTable): ExtraView[] {
  const { problem, form } = draft;
  const { source, signature, limits, functionName, templates, clarifications = [] } = problem;
  const others = Object.keys(templates).filter((id) => id !== form.language && templates[id]?.trim());
  const names = others.slice(0, namedLanguages).map((id) => languageNamed(id).name);
  const ownTemplate = Object.entries(templates).filter(([id]) => id === form.language);
  const rows: Extra[] = [
    ['Source', [source?.url ?? source?.site, source?.number, source?.difficulty], { source: undefined }],
    ['Signature', [signature && describeSignature(signature)], { signature: undefined }],
    ['Function', [functionName], { functionName: undefined }],
    ...clarifications.map((it, at): Extra => [
      `Answer ${at + 1}`,
      [`${it.question} — ${it.answer}`],
      { clarifications: clarifications.length > 1 ? clarifications.toSpliced(at, 1) : undefined },
    ]),
    [
      'Limits',
      [limits?.timeMs && `${limits.timeMs} ms`, limits?.memoryMb && `${limits.memoryMb} MB`],
      { limits: undefined },
    ],
    [
      'Other templates',
      [...names, others.length > namedLanguages && `${others.length - namedLanguages} more`],
      { templates: Object.fromEntries(ownTemplate) },
    ],
  ];
  return rows.flatMap(([label, parts, without]) => {
    const text = parts.filter(Boolean).join(', ');
    const remove = { label: `Remove ${label.toLowerCase()}`, run: () => removeExtra(draft, label, without) };
    return text ? { label, text, remove: table.offer('extras', [remove]) } : [];
  });
}

function removeExtra(draft: Draft, label: string, without: Partial<Problem>): void {
  const undo = draft.edit((problem) => ({ ...problem, ...without }));
  function takeBack(): void {
    undo();
    draft.dismiss(removed);
  }
  const message = `Removed the ${label.toLowerCase()}.`;
  const removed: Notice = { tone: 'info', message, actions: [{ label: 'Undo', run: takeBack }] };
  draft.notify(removed);
}

function describeSignature(signature: NonNullable<Problem['signature']>): string {
  if (signature.shape === 'stdin') return 'A program that reads standard input';
  if (signature.shape === 'sql') return 'A query';
  if (signature.shape === 'unsupported') return signature.reason;
  if (signature.shape === 'module') return signature.members.map(({ name }) => name).join(', ');
  return `${signature.name}(${signature.params.map(({ name }) => name).join(', ')})`;
}

function asTextAction(file: string): Action {
  return { ...commandAction('Open as JSON', 'vscode.openWith', Uri.file(file), 'default'), icon: 'json' };
}
