import type { Command } from 'commander';
import path from 'node:path';
import { describeFinding } from '../../assistant/translate';
import { verifyJob } from '../../jobs/verify';
import type {} from '../../workspace/locate';
import { withHost, type HostFlags } from '../host';
import { addModelOptions } from '../model-options';
import { print, reportJudgement } from '../output';
import { addPrivacyOptions, readSource, type ProjectFlags } from '../project-options';
import { reportRun } from '../run-result';

interface Flags extends HostFlags, ProjectFlags {
  json?: boolean;
}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description(
      'Check a translation or a refactoring by running both files. It asks no model unless you name one.',
    )
    .argument('<original>', 'the file whose behaviour is right')
    .argument('<translation>', 'the file to check, in any language');
  addModelOptions(addPrivacyOptions(command))
    .option('--allow-unisolated', 'where there is no sandbox, run compiled languages anyway')
    .option('--json', 'print one JSON object')
    .action(verifyCommand);
}

async function verifyCommand(originalFile: string, file: string, flags: Flags): Promise<void> {
  const order = {
    reference: await readSource(originalFile, flags),
    program: await readSource(file, flags),
    fileName: path.basename(file),
    modelUse: flags.model === undefined ? 'none' : 'required',
  } as const;
  const verification = await withHost(flags, (host) => verifyJob(host, order));
  const { findings, coverage, judgement, fileName, model, state } = verification;
  if (flags.json)
    return reportRun(verification, state, flags, { functions: findings, coverage, fileName, model });
  for (const finding of findings) print(describeFinding(finding));
  reportJudgement(findings.length > 0 ? { ...judgement, cases: [] } : judgement, flags);
}
