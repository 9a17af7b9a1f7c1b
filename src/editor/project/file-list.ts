import path from 'node:path';
import { window, workspace } from 'vscode';
import { UserError } from '../../errors';
import { foldersAbove } from '../../languages/common/projects/modules';
import { languageOfFile } from '../../languages/registry';
import { leadsOut } from '../../paths';
import { hasTests } from '../../problem/project';
import { isTestFile } from '../../runners/table';
import { counted } from '../../wording';
import type { Action, ActionTable } from '../actions';
import type { Draft } from '../drafts/draft';
import type { ProjectFields, ProjectView } from '../view/messages';
import { choiceIn } from './locating';
import { projectPreview } from './preview';

interface Row {
  path: string;
  detail: string;
  isLeftOut?: boolean;
  action?: Action;
}

const drawnRows = 100;
const mostOffered = 20_000;
/** The form's list of the files that the user has chosen or named. Absent when no folder is open. */
export async function projectView(draft: Draft, table: ActionTable): Promise<ProjectView | undefined> {
  if (!workspace.workspaceFolders) return undefined;
  const { rows, ...rest } = await listOf(draft).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    // The user must be able to take away the choice that is at fault.
    const { file, tests = [], context = [] } = draft.form.project ?? {};
    const chosen = [...(file ? [file] : []), ...tests, ...context];
    return {
      rows: chosen.map((it): Row => ({ path: it, detail: 'Added by you', action: removal(draft, it) })),
      summary: 'Needs attention',
      packages: [],
      isChange: false,
      isChangeOptional: false,
      fault: error.message,
    };
  });
  return {
    ...rest,
    files: rows.slice(0, drawnRows).map(({ action, ...row }) => ({
      ...row,
      action: action && table.offer(`file ${row.path}`, [action])[0],
    })),
    filesLeftOut: Math.max(0, rows.length - drawnRows),
    actions: table.offer('project', [
      { label: 'Add tests', icon: 'beaker', run: () => pick(draft, 'tests') },
      { label: 'Add files', icon: 'add', run: () => pick(draft, 'context') },
      { label: 'File to write', icon: 'edit', run: () => pick(draft, 'file') },
      { label: 'Exclude', icon: 'eye-closed', run: () => pick(draft, 'exclude') },
      ...(workspace.workspaceFolders.length > 1
        ? [{ label: 'Project folder', icon: 'root-folder', run: () => pickRoot(draft) }]
        : []),
    ]),
  };
}

async function listOf(
  draft: Draft,
): Promise<
  Pick<ProjectView, 'summary' | 'packages' | 'isChange' | 'isChangeOptional' | 'fault'> & { rows: Row[] }
> {
  const context = await projectPreview(draft.content);
  if (!context) return { summary: '', packages: [], isChange: false, isChangeOptional: false, rows: [] };
  const { snapshot, disclosure, aim } = context;
  const { project, disk } = snapshot;
  const { file, tests = [], context: added = [], exclude = [] } = draft.form.project ?? {};
  const roles: [string[], string][] = [
    [file ? [file] : [], 'The code goes here'],
    [tests, 'Test'],
    [added, 'Added by you'],
    [disclosure.named.filter((it) => snapshot.has(it)), 'Named in the task'],
  ];
  const shown = roles.flatMap(([names, role]) =>
    names.map((name): Row => ({
      path: name,
      detail: `${role} · sent to the model`,
      action: removal(draft, name),
    })),
  );
  const leftOut = [...exclude, ...disclosure.named.filter((it) => disk.withheld.has(it))].map(
    (name): Row => ({
      path: name,
      detail: `Left out: ${disk.withheld.get(name) ?? 'excluded'}`,
      isLeftOut: true,
      action: addition(draft, name),
    }),
  );
  const rows = [...shown, ...leftOut].filter(
    (row, at, all) => all.findIndex((it) => it.path === row.path) === at,
  );
  const hasCode = snapshot.files().some((it) => languageOfFile(it)?.runtime);
  return {
    summary: [path.basename(project.root), tests.length > 0 && counted(tests.length, 'test file')]
      .filter(Boolean)
      .join(' · '),
    packages: disk.packages,
    isChange: aim.kind === 'change',
    isChangeOptional: hasCode && !hasTests(project) && !file && !draft.problem.source,
    fault: aim.kind === 'change' ? disk.refusal : undefined,
    rows,
  };
}

/** Takes back the user's own choice of a file, or else keeps the file out. */
function removal(draft: Draft, name: string): Action {
  const run = (): void =>
    change(draft, ({ file, tests = [], context = [], exclude = [] }) => {
      if (file === name) return { file: undefined };
      if (![...tests, ...context].includes(name)) return { exclude: [...exclude, name] };
      return { tests: tests.filter((it) => it !== name), context: context.filter((it) => it !== name) };
    });
  return { label: `Remove ${name}`, run };
}

function addition(draft: Draft, name: string): Action {
  const run = (): void =>
    change(draft, ({ context = [], exclude = [] }) =>
      exclude.includes(name)
        ? { exclude: exclude.filter((it) => it !== name) }
        : { context: [...context, name] },
    );
  return { label: `Add ${name}`, run };
}

const questions = {
  tests: 'Which tests must the code pass?',
  context: 'Which files may the code and the model see?',
  file: 'Which file is the model to write?',
  exclude: 'Which files and folders must neither the code nor the model see?',
};

async function pick(draft: Draft, field: keyof typeof questions): Promise<void> {
  const snapshot = (
    await projectPreview({
      ...draft.content,
      form: { ...draft.form, project: { root: draft.form.project?.root } },
    })
  )?.snapshot;
  const files = snapshot?.files() ?? [];
  const offered = {
    tests: files.filter(languageOfFile),
    file: files.filter(languageOfFile),
    context: [...files, ...(snapshot?.disk.withheld.keys() ?? [])],
    exclude: [...new Set(files.flatMap((file) => [...foldersAbove(file).slice(0, -1), file]))],
  }[field];
  const isLikely = (name: string): number => Number(isTestFile(name) === (field === 'tests'));
  const names = offered
    .filter((it) => !leadsOut(it))
    .slice(0, mostOffered)
    .sort((a, b) => isLikely(b) - isLikely(a) || a.localeCompare(b));
  const placeHolder = questions[field];
  if (field === 'file') {
    const file = await window.showQuickPick(names, { placeHolder });
    return void (file && change(draft, () => ({ file })));
  }
  const picked = await window.showQuickPick(names, { placeHolder, canPickMany: true });
  if (picked) change(draft, (fields) => ({ [field]: [...new Set([...(fields[field] ?? []), ...picked])] }));
}

/** The files that were chosen belong to the root that they were chosen in. */
async function pickRoot(draft: Draft): Promise<void> {
  const folder = await window.showWorkspaceFolderPick({ placeHolder: 'Which project is this problem for?' });
  if (folder && folder.uri.fsPath !== choiceIn(draft.content).root)
    draft.choose({ project: { root: folder.name, changesProject: draft.form.project?.changesProject } });
}

function change(draft: Draft, changes: (fields: ProjectFields) => ProjectFields): void {
  const { project = {} } = draft.form;
  draft.choose({ project: { ...project, ...changes(project) } });
}
