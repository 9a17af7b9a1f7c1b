import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf, UserError } from '../errors';
import { addCheck } from './commands/check';
import { addDoctor } from './commands/doctor';
import { addEval } from './commands/eval';
import { addExamples } from './commands/examples';
import { addImport } from './commands/import';
import { addJudge } from './commands/judge';
import { addMcp } from './commands/mcp';
import { addOptimize } from './commands/optimize';
import { addPrompt } from './commands/prompt';
import { addReport } from './commands/report';
import { addSolve } from './commands/solve';
import { addStress } from './commands/stress';
import { addSubmit } from './commands/submit';
import { addTranslate } from './commands/translate';
import { addVerify } from './commands/verify';
import { readUserLanguages } from './user-languages';
import { printJson, progress, watchOutput } from './output';

const commands = [
  addSolve,
  addCheck,
  addPrompt,
  addTranslate,
  addVerify,
  addOptimize,
  addJudge,
  addStress,
  addSubmit,
  addImport,
  addExamples,
  addEval,
  addReport,
  addMcp,
  addDoctor,
];

const program = new Command('assay')
  .description('Solve programming problems with a language model, and run the code before you trust it.')
  .version(version)
  .hook('preAction', readUserLanguages)
  .exitOverride();
for (const add of commands) add(program);

watchOutput();
program.parseAsync().catch((error: unknown) => {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  if (process.argv.includes('--json')) printJson({ verdict: 'error', reason: messageOf(error) });
  progress(error instanceof UserError ? `assay: ${error.message}` : inspect(error));
});
