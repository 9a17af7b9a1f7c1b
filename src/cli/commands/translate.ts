import type { Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { defaultBudget, newRunState } from '../../assistant/state';
import { describeFinding } from '../../assistant/translate';
import { fileNameFor } from '../../assistant/translate/file-name';
import { UserError } from '../../errors';
import { translateJob } from '../../jobs/translate';
import { languageNamed } from '../../languages/registry';
import { leadsOut } from '../../paths';
import type { Project } from '../../problem/project';
import { locateProject } from '../../workspace/locate';
import { relativeTo } from '../../workspace/paths';
import { answerOption, withAsking, type AnswerFlags } from '../asking';
import { withHost, type HostFlags } from '../host';
import { loadProblem } from '../inputs';
import { addModelOptions, integerIn } from '../model-options';
import { progress } from '../output';
import { addPrivacyOptions, addTestsOption, readSource, type ProjectFlags } from '../project-options';
import { reportRun, type ResultFlags } from '../run-result';
import {
  saveTests,
  saveTestsOption,
  summarised,
  testsOption,
  translationJson,
  type SavingFlags,
} from '../translation-report';

interface Flags extends HostFlags, ResultFlags, ProjectFlags, AnswerFlags, SavingFlags {
  to: string;
  from?: string;
  problem?: string;
  attempts: number;
}

export function addTranslate(program: Command): void {
  const command = program
    .command('translate')
    .description('Translate a file into another language, and check the result by running both.')
    .argument('<file>', 'the original')
    .requiredOption('--to <language>', 'such as java or typescript')
    .option('--from <language>', "the original's language, where its extension does not tell")
    .option(
      '--problem <problem>',
      'the problem that the file solves, whose cases then judge the translation',
    );
  addModelOptions(addTestsOption(addPrivacyOptions(command), testsOption))
    .option(...saveTestsOption)
    .option(...answerOption)
    .option('--attempts <count>', 'candidates that may be judged', integerIn(1, 100), defaultBudget.attempts)
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .option(
      '--out <file>',
      'save the code in this file or folder; a file that holds something else is left alone',
    )
    .option('--json', 'print one JSON object')
    .action(translateCommand);
}

async function translateCommand(file: string, flags: Flags): Promise<void> {
  if (!flags.to.trim()) throw new UserError('Name a language after --to, such as java.');
  const target = languageNamed(flags.to);
  const program = await readSource(file, { ...flags, language: flags.from });
  const planned = outFile(flags, await fileNameFor(target, file));
  const order = {
    program,
    language: target.id,
    problem: flags.problem ? await loadProblem(flags.problem) : undefined,
    source: { file },
    fileName: file,
    destination: planned ? destinationOf(planned, program.project) : undefined,
  };
  const budget = { ...defaultBudget, attempts: flags.attempts };
  await withHost(flags, async (host) => {
    const asking = { command: ['translate', file, target.id], flags, budget };
    const translation = await withAsking(host, asking, async (_, stored) => {
      const { state } = stored ?? { state: newRunState(target.id, budget) };
      return { ...(await translateJob(host, order, stored ?? { state })), state };
    });
    const { findings, fileName, model, state } = translation;
    const out = outFile(flags, fileName);
    if (!flags.json) for (const finding of findings) progress(describeFinding(finding));
    const testFile = await saveTests(
      host,
      translation,
      out ?? path.join(path.dirname(file), fileName),
      flags,
    );
    const extra = { ...translationJson(translation), model, testFile };
    await reportRun(flags.json ? translation : summarised(translation), state, { ...flags, out }, extra);
  });
}

function outFile({ out }: Flags, fileName: string): string | undefined {
  const isFolder = out && (out.endsWith(path.sep) || statSync(out, { throwIfNoEntry: false })?.isDirectory());
  return isFolder ? path.join(out, fileName) : out;
}

/** Nothing for a folder that is yet to be made, outside the original's project. */
function destinationOf(file: string, original?: Project): Project | undefined {
  const own = original && leadsOut(relativeTo(original.root, path.resolve(file))) ? undefined : original;
  return own || existsSync(path.dirname(file)) ? locateProject({ file, root: own?.root }) : undefined;
}
