import type { Command } from 'commander';
import path from 'node:path';
import { UserError } from '../../errors';
import { changesJob } from '../../jobs/changes';
import { describeDifference } from '../../judge/evidence';
import type { Judgement } from '../../judge/judgement';
import { leadsOut } from '../../paths';
import { relativeTo, repositoryOf, statsOf } from '../../workspace/paths';
import { withHost, type HostFlags } from '../host';
import { addModelOptions } from '../model-options';
import { print, reportJudgement } from '../output';
import { addProjectOptions, projectFrom, type ProjectFlags } from '../project-options';

interface Flags extends HostFlags, ProjectFlags {
  base?: string;
  same?: boolean;
  json?: boolean;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description(
      'Check your uncommitted changes against the code as it was. It asks no model unless you name one.',
    )
    .argument('[path...]', 'check only the changes in these files and folders')
    .option('--base <revision>', 'the commit to compare with (default: HEAD)')
    .option('--same', 'the change is a refactoring, so any difference in behaviour fails it');
  addModelOptions(addProjectOptions(command)).option('--json', 'print one JSON object').action(checkCommand);
}

async function checkCommand(given: string[], flags: Flags): Promise<void> {
  const first = path.resolve(given[0] ?? '.');
  const from = repositoryOf(statsOf(first)?.isDirectory() ? first : path.dirname(first));
  const project = projectFrom(flags, { from });
  const paths = given.map((it) => relativeTo(project.root, path.resolve(it)));
  const stray = given.find((_, at) => leadsOut(paths[at] ?? ''));
  if (stray)
    throw new UserError(`${stray} is not in the repository ${project.root}. Check one repository at a time.`);

  const { base, same, json } = flags;
  const request = {
    project,
    base,
    paths,
    same,
    modelUse: flags.model === undefined ? 'none' : 'required',
  } as const;
  let printed = 0;
  const printNew = ({ differences = [] }: Judgement): void => {
    for (const difference of differences.slice(printed)) print(`${describeDifference(difference)}\n\n`);
    printed = differences.length;
  };
  const { judgement } = await withHost(flags, (host) =>
    changesJob(host, request, undefined, json ? undefined : (sofar) => printNew(sofar.judgement)),
  );
  const cases = judgement.cases.filter(({ isTest }) => isTest);
  const { differences = [], tests = { fixed: [], broken: [], failingBefore: [] } } = judgement;
  reportJudgement(
    json ? { ...judgement, differences, tests } : { ...judgement, cases, differences: [] },
    flags,
  );
}
