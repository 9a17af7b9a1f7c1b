import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { UserError } from '../errors';
import type { ReusablePrompt } from '../prompts/reusable';
import { skillFolders } from '../store/prompt-agent-files';
import { exportPrompt, likeliestFirst, skillFileIn, type MayReplace } from '../store/prompt-export';
import type { PromptPlace } from '../store/prompt-library';
import { printable, progress } from './output';

export interface SavingFlags {
  skill?: PromptPlace;
  out?: string;
  force?: boolean;
}

/** Gives the skill's file. */
export async function exportSkill(
  prompt: ReusablePrompt,
  place: PromptPlace,
  flags: SavingFlags,
): Promise<string> {
  const [usual = ''] = likeliestFirst(skillFolders(process.cwd())[place], prompt);
  const file = skillFileIn(path.resolve(flags.out ?? usual), prompt);
  await exportPrompt(prompt, 'skill', file, replacing(flags));
  progress(`The skill is in ${file}.`);
  return file;
}

/** Asks at a terminal. Anywhere else, only --force replaces a file. */
export function replacing({ force }: SavingFlags): MayReplace {
  return async (file, objection) => {
    if (force ?? (await agrees(`${file} ${objection}. Replace it? [y/N] `))) return true;
    throw new UserError(
      `${file} ${objection}, so it is left as it is. Choose another --name, or add --force.`,
    );
  };
}

async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(printable(question)).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
