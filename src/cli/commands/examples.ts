import type { Command } from 'commander';
import { createInterface } from 'node:readline';
import type { Proposals } from '../../assistant/proposals';
import { UserError } from '../../errors';
import { proposalsJob } from '../../jobs/examples';
import { defaultLanguage, languageNamed } from '../../languages/registry';
import type { Case } from '../../problem/problem';
import { formatProblem, readProblem, saveProblem } from '../../store/problem-file';
import { counted } from '../../wording';
import { withHost, type HostFlags } from '../host';
import { loadStatedProblem } from '../inputs';
import { addModelOptions } from '../model-options';
import { print, printContent, printable, progress } from '../output';
import { describeReadings } from '../readings';

interface Flags extends HostFlags {
  suggest?: boolean;
}

export function addExamples(program: Command): void {
  const command = program
    .command('examples')
    .description("Show how a problem's examples are read, or add some with a model's help.")
    .argument('<problem>', 'a problem file, or anything that import reads')
    .option('--suggest', 'have the model offer examples, which you confirm or answer one by one');
  addModelOptions(command).action(examples);
}

async function examples(source: string, flags: Flags): Promise<void> {
  if (flags.suggest && source === '-')
    throw new UserError('Your answers come from standard input, so give the problem as a file.');
  const { problem, problemFile } = await loadStatedProblem(source);
  if (!flags.suggest)
    return print(
      (await describeReadings(problem)).join('\n') || 'The problem has no example. --suggest offers some.',
    );

  const language = languageNamed(Object.keys(problem.templates)[0] ?? defaultLanguage.id);
  const added = await confirmed(await withHost(flags, (host) => proposalsJob(host, problem, language)));
  if (!problemFile)
    return printContent(formatProblem({ ...problem, examples: [...problem.examples, ...added] }));
  const stored = await readProblem(problemFile);
  if (added.length > 0)
    await saveProblem(problemFile, { ...stored, examples: [...stored.examples, ...added] }, stored);
  progress(`Added ${counted(added.length, 'example')} to ${source}.`);
}

async function confirmed({ stated, inputs }: Proposals): Promise<Case[]> {
  const reader = createInterface({ input: process.stdin });
  const lines = reader[Symbol.asyncIterator]();
  async function ask(question: string): Promise<string> {
    process.stderr.write(printable(`\n${question} `));
    const line = await lines.next();
    return line.done ? '' : line.value.trim();
  }
  const cases: Case[] = [];
  for (const { quote, input, expected } of stated) {
    const answer = await ask(
      `The task says: ${quote}\nInput: ${input}\nOutput: ${expected}\nIs that right? [y/N]`,
    );
    if (/^y(es)?$/i.test(answer)) cases.push({ input, expected, origin: 'user' });
  }
  for (const input of inputs) {
    const expected = await ask(`Input: ${input}\nOutput (leave it empty to skip):`);
    if (expected) cases.push({ input, expected, origin: 'user' });
  }
  reader.close();
  return cases;
}
