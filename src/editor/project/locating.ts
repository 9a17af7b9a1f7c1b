import path from 'node:path';
import { commands, Uri, workspace } from 'vscode';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import type { Project } from '../../problem/project';
import type { Run } from '../../store/history';
import { locateProject, type ProjectChoice } from '../../workspace/locate';
import type { DraftContent } from '../drafts/format';

/** The project around one of the user's files. Each root of a workspace is a project. */
export async function projectOfFile(
  file: string,
  language: Language,
  choice: ProjectChoice = {},
): Promise<Project> {
  const root = workspace.getWorkspaceFolder(Uri.file(file))?.uri.fsPath;
  // What a form has chosen in another root has no bearing on this one.
  const own =
    choice.root === undefined || choice.root === root ? choice : { problemFile: choice.problemFile };
  return locateProject({ ...own, file, root, interpreter: await interpreterOf(root, language) });
}

/** The project that the form's problem is for. Absent when no folder is open. */
export async function projectOfForm(content: DraftContent): Promise<Pick<Run, 'project' | 'changesProject'>> {
  const choice = choiceIn(content);
  if (choice.root === undefined) return {};
  const interpreter = await interpreterOf(choice.root, languageNamed(content.form.language));
  const project = locateProject({ ...choice, problemFile: content.saved?.file, interpreter });
  return { project, changesProject: content.form.project?.changesProject };
}

/** The form names files from its root: the one that the user chose, or else the one that holds the problem. */
export function choiceIn({ form: { project: fields = {} }, saved }: DraftContent): ProjectChoice {
  const folders = workspace.workspaceFolders ?? [];
  const folder =
    folders.find(({ name }) => name === fields.root) ??
    (saved && workspace.getWorkspaceFolder(Uri.file(saved.file))) ??
    folders[0];
  const root = folder?.uri.fsPath;
  const absolute = (name: string): string => path.resolve(root ?? '', name);
  return {
    root,
    file: fields.file && absolute(fields.file),
    tests: fields.tests?.map(absolute),
    context: fields.context?.map(absolute),
    exclude: fields.exclude?.map(absolute),
    testCommand: fields.testCommand,
  };
}

/** The language's own extension knows which one the user chose, if it is installed. */
export async function interpreterOf(
  workspaceFolder: string | undefined,
  { modules }: Language,
): Promise<string | undefined> {
  if (!workspaceFolder || !workspace.isTrusted || !modules?.interpreterCommand) return undefined;
  const answer = await commands
    .executeCommand(modules.interpreterCommand, { workspaceFolder })
    .then(undefined, () => undefined);
  return typeof answer === 'string' ? answer : undefined;
}
