import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { UserError } from '../../errors';
import type { AgentFormat } from '../../prompts/agent-wording';
import type { ReusablePrompt } from '../../prompts/reusable';
import { saveAsNewFile } from '../../store/new-file';
import {
  formatAgentFile,
  promptFileEnding,
  promptFilesFolder,
  skillFolders,
} from '../../store/prompt-agent-files';
import { exportPrompt, likeliestFirst, skillFileIn } from '../../store/prompt-export';
import { fileStemOf, PromptLibrary, promptPlaces } from '../../store/prompt-library';
import { relativeTo } from '../../workspace/paths';
import type { Action } from '../actions';
import { openUntitled } from '../documents';
import { unsavedTexts } from '../project/sharing';
import { inWorkspace } from '../workspace';

const readers = new Map([
  ['.agents', 'For VS Code and most other agents'],
  ['.claude', 'For Claude Code and VS Code'],
]);

export function library(): PromptLibrary {
  return new PromptLibrary(inWorkspace('.'), unsavedTexts());
}

/** A skill comes first, because VS Code's default chat does not load prompt files. */
export function exportActions(prompt: () => ReusablePrompt): [skill: Action, promptFile: Action] {
  return [
    { label: 'Export as a skill', run: () => exportSkill(prompt()) },
    { label: 'Export as .prompt.md', run: () => exportPromptFile(prompt()) },
  ];
}

/** Saves one problem's prompt where VS Code's chat looks for it, and opens it. Another problem may have its title. */
export async function savePromptFile(title: string, text: string): Promise<void> {
  const wanted = promptFileFor(title);
  if (!wanted) return void (await openUntitled({ language: 'markdown', code: text }));
  await open(await saveAsNewFile(wanted, text));
}

export async function mayReplace(file: string, objection: string): Promise<boolean> {
  refuseUnsaved(file);
  const detail = `${shownPath(file)} ${objection}. What it holds now would be lost.`;
  return (
    (await window.showWarningMessage('Replace this file?', { modal: true, detail }, 'Replace')) !== undefined
  );
}

/** From the workspace, or else from the home folder. */
export function shownPath(file: string): string {
  const relative = workspace.asRelativePath(file, false);
  return relative.startsWith(homedir() + path.sep) ? `~/${relativeTo(homedir(), file)}` : relative;
}

async function exportSkill(prompt: ReusablePrompt): Promise<void> {
  const folders = skillFolders(inWorkspace('.'));
  const choices = promptPlaces.flatMap((place) =>
    likeliestFirst(folders[place], prompt).map((folder) => {
      const file = skillFileIn(folder, prompt);
      const whose = place === 'workspace' ? 'This workspace' : 'Personal';
      const reader = readers.get(path.basename(path.dirname(folder))) ?? 'For VS Code and GitHub Copilot';
      const isThere = existsSync(file);
      return {
        label: `${whose}: ${shownPath(folder)}`,
        description: isThere ? 'Update the skill there' : reader,
        file,
        isThere,
      };
    }),
  );
  const chosen = await window.showQuickPick(
    choices.toSorted((a, b) => Number(b.isThere) - Number(a.isThere)),
    { placeHolder: 'Where is the skill to go?' },
  );
  if (chosen) await exportTo(chosen.file, prompt, 'skill');
}

async function exportPromptFile(prompt: ReusablePrompt): Promise<void> {
  const file = promptFileFor(prompt.name);
  if (file) await exportTo(file, prompt, 'prompt-file');
  else await openUntitled({ language: 'markdown', code: formatAgentFile(prompt, 'prompt-file') });
}

async function exportTo(file: string, prompt: ReusablePrompt, format: AgentFormat): Promise<void> {
  refuseUnsaved(file);
  if (await exportPrompt(prompt, format, file, mayReplace)) await open(file);
}

function promptFileFor(name: string): string | undefined {
  return inWorkspace(`${promptFilesFolder}/${fileStemOf(name)}${promptFileEnding}`);
}

function refuseUnsaved(file: string): void {
  if (unsavedTexts().has(file))
    throw new UserError(`${shownPath(file)} has edits that are not saved. Save or discard them first.`);
}

async function open(file: string): Promise<void> {
  await window.showTextDocument(Uri.file(file), { preview: false });
}
