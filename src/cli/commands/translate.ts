import type { Command } from 'commander';
import { statSync } from 'node:fs';
import path from 'node:path';
import { defaultBudget, newRunState } from '../../assistant/state';
import { describeFinding, type Translation } from '../../assistant/translate';
import { UserError } from '../../errors';
import { translateJob } from '../../jobs/translate';
import { languageNamed } from '../../languages/registry';
import type {} from '../../workspace/locate';
import { withHost, type HostFlags } from '../host';
import { loadProblem } from '../inputs';
import { addModelOptions, integerIn } from '../model-options';
import { progress } from '../output';
import { addPrivacyOptions, readSource, type ProjectFlags } from '../project-options';
import { reportRun, type ResultFlags } from '../run-result';

interface Flags extends HostFlags, ResultFlags, ProjectFlags {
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
  addModelOptions(addPrivacyOptions(command))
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
  const order = {
    program: await readSource(file, { ...flags, language: flags.from }),
    language: target.id,
    problem: flags.problem ? await loadProblem(flags.problem) : undefined,
    source: { file },
    fileName: file,
  };
  const state = newRunState(target.id, { attempts: flags.attempts });
  const translation = await withHost(flags, (host) => translateJob(host, order, { state }));
  const { findings, coverage, fileName, model } = translation;
  if (!flags.json) for (const finding of findings) progress(describeFinding(finding));
  await reportRun(
    flags.json ? translation : summarised(translation),
    state,
    { ...flags, out: outFile(flags, fileName) },
    { functions: findings, coverage, fileName, model },
  );
}

function outFile({ out }: Flags, fileName: string): string | undefined {
  const isFolder = out && (out.endsWith(path.sep) || statSync(out, { throwIfNoEntry: false })?.isDirectory());
  return isFolder ? path.join(out, fileName) : out;
}

/** The findings have shown the cases already. */
function summarised(translation: Translation): Translation {
  const { findings, judgement } = translation;
  return findings.length > 0 ? { ...translation, judgement: { ...judgement, cases: [] } } : translation;
}
