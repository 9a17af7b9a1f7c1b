import { existsSync } from 'node:fs';
import path from 'node:path';
import { readTextFile } from '../importers/text';
import type { AgentFormat } from '../prompts/agent-wording';
import type { ReusablePrompt } from '../prompts/reusable';
import { withLock, writeAtomically } from './atomic';
import { formatAgentFile, objectionTo, skillFile, skillNameOf } from './prompt-agent-files';

/** Asked before a file with someone's own text in it is replaced. It throws, or gives false, to leave the file alone. */
export type MayReplace = (file: string, objection: string) => Promise<boolean>;

export function skillFileIn(folder: string, { name }: ReusablePrompt): string {
  return path.join(folder, skillNameOf(name), skillFile);
}

/** The folders that hold this skill already, then those that hold others, and then the rest. */
export function likeliestFirst(folders: string[], prompt: ReusablePrompt): string[] {
  const rank = (folder: string): number =>
    Number(existsSync(skillFileIn(folder, prompt))) + Number(existsSync(folder));
  return folders.toSorted((a, b) => rank(b) - rank(a));
}

/** Writes the export, in place of an earlier one. Gives whether the file now holds it. */
export async function exportPrompt(
  prompt: ReusablePrompt,
  format: AgentFormat,
  file: string,
  mayReplace: MayReplace,
): Promise<boolean> {
  const text = formatAgentFile(prompt, format);
  return withLock(file, async () => {
    const present = existsSync(file) ? await readTextFile(file) : undefined;
    if (present === text) return true;
    const objection = present?.trim() ? objectionTo(present, prompt) : undefined;
    if (objection && !(await mayReplace(file, objection))) return false;
    await writeAtomically(file, text);
    return true;
  });
}
