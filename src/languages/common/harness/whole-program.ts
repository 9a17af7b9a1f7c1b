import path from 'node:path';
import { assetPath } from '../../../paths';
import type { Command } from '../../../sandbox/types';

/** How a program that reads standard input gets its input and gives its answer. */
export interface WholeProgramSetup {
  /** Whether `ONLINE_JUDGE` is defined, as contest sites define it. */
  isOnlineJudge?: boolean;
  /** A file that holds the input too. */
  inputFile?: string;
  /** The answer is in this file if the program writes it, and `OUTPUT_PATH` names it. */
  answerFile?: string;
  /** The input is also the first argument, where a generator looks for its seed, or each of its lines is one. */
  inputIsArgument?: boolean | 'each line';
  /** For a harness, the arguments of this one run. */
  args?: string[];
}

export const canFork = process.platform !== 'win32';

/** The variables that the program finds in its environment. */
export function environmentOf({ isOnlineJudge, answerFile }: WholeProgramSetup = {}): Record<string, string> {
  return { ...(isOnlineJudge && { ONLINE_JUDGE: 'true' }), ...(answerFile && { OUTPUT_PATH: answerFile }) };
}

/** Runs a program that has no harness as a judge does: with a regular file as its standard input. */
export function withInputFile(command: Command, setup: WholeProgramSetup | undefined): Command {
  if (!setup) return command;
  const env = { ...command.env, ...environmentOf(setup) };
  const { inputFile = '', answerFile = '', inputIsArgument } = setup;
  const args = [inputFile, answerFile, inputIsArgument ? 'yes' : '', ...command.argv];
  if (canFork) {
    const script = assetPath('languages', 'common', 'harness', 'whole-program.sh');
    return { ...command, argv: ['/bin/sh', script, ...args], readable: [...command.readable, script], env };
  }
  // Windows lets only the first process be measured, so a program that can do with a pipe is started directly.
  if (!inputFile && !answerFile && !inputIsArgument) return { ...command, env };
  return {
    ...command,
    argv: [process.execPath, assetPath('languages', 'common', 'harness', 'whole-program.child.cjs'), ...args],
    env: { PATH: path.dirname(command.argv[0] ?? ''), ELECTRON_RUN_AS_NODE: '1', ...env },
  };
}
