import type { Command } from '../../sandbox/types';
import {
  canFork,
  environmentOf,
  withInputFile,
  type WholeProgramSetup,
} from '../common/harness/whole-program';

/** Whether harness/forking.cpp can run the program. It leaves named files, and any number of arguments, to the shell. */
export function forksFor(setup: WholeProgramSetup | undefined): setup is WholeProgramSetup {
  return canFork && !!setup && !setup.inputFile && !setup.answerFile && setup.inputIsArgument !== 'each line';
}

export function commandFor(command: Command, setup: WholeProgramSetup | undefined): Command {
  if (!forksFor(setup)) return withInputFile(command, setup);
  const env = { ...command.env, ...environmentOf(setup) };
  if (!setup.inputIsArgument) return { ...command, env };
  // Each copy of the process puts its input in the place of this argument.
  return { ...command, argv: [...command.argv, ''], env: { ...env, ASSAY_INPUT_IS_ARGUMENT: '1' } };
}
