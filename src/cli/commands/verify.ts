import type { Command } from 'commander';
import path from 'node:path';
import { describeFinding } from '../../assistant/translate';
import { verifyJob } from '../../jobs/verify';
import { answerOption, withAsking, type AnswerFlags } from '../asking';
import { withHost, type HostFlags } from '../host';
import { addModelOptions } from '../model-options';
import { print, reportJudgement } from '../output';
import { addPrivacyOptions, addTestsOption, readSource, type ProjectFlags } from '../project-options';
import { reportRun } from '../run-result';
import {
  saveTests,
  saveTestsOption,
  summarised,
  testsOption,
  translationJson,
  type SavingFlags,
} from '../translation-report';

interface Flags extends HostFlags, ProjectFlags, AnswerFlags, SavingFlags {}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description(
      'Check a translation or a refactoring by running both files. It asks no model unless you name one.',
    )
    .argument('<original>', 'the file whose behaviour is right')
    .argument('<translation>', 'the file to check, in any language');
  addModelOptions(addTestsOption(addPrivacyOptions(command), testsOption))
    .option(...saveTestsOption)
    .option(...answerOption)
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .option('--json', 'print one JSON object')
    .action(verifyCommand);
}

async function verifyCommand(originalFile: string, file: string, flags: Flags): Promise<void> {
  const order = {
    reference: await readSource(originalFile, flags),
    program: await readSource(file, { ...flags, tests: undefined }),
    fileName: path.basename(file),
    modelUse: flags.model === undefined ? 'none' : 'required',
  } as const;
  await withHost(flags, async (host) => {
    const verification = await withAsking(
      host,
      { command: ['verify', originalFile, file], flags },
      async (userAnswers) => ({
        // A comparison is simply made again.
        ...(await verifyJob(host, { ...order, userAnswers })),
        runId: undefined,
      }),
    );
    const { findings, model, state } = verification;
    if (!flags.json) for (const finding of findings) print(describeFinding(finding));
    const testFile = await saveTests(host, verification, file, flags);
    if (flags.json)
      await reportRun(verification, state, flags, { ...translationJson(verification), model, testFile });
    else reportJudgement(summarised(verification).judgement, flags);
  });
}
