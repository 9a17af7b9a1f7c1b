import type { RunResult, Staging } from '../execution/run-result';
import { mostReadBytes } from '../execution/working-folder';
import { languageOfFile } from '../languages/registry';
import { isInnerPath } from '../problem/change';
import { hasExpectation, isStaged, type Case } from '../problem/problem';
import { readRaised } from '../problem/raised';
import { outputsMatch, type MatchOptions } from './compare';
import type { CaseResult } from './judgement';

/** One way to hand a case to a script. */
export interface ScriptInput {
  stdin: string;
  staging?: Staging;
}

const usualInputFile = 'input.txt';
const mostFiles = 200;

/** Why a case's files cannot be laid out, if they cannot. */
export function faultOfFiles({ files = {}, expectedFiles = {} }: Case): string | undefined {
  const names = [...Object.keys(files), ...Object.keys(expectedFiles)];
  if (names.length > mostFiles) return `A case may have at most ${mostFiles} files.`;
  const large = Object.entries(expectedFiles).find(
    ([, text]) => Buffer.byteLength(text ?? '') > mostReadBytes,
  );
  if (large) return `Assay cannot compare ${large[0]}, because it reads no file of more than 1 MB.`;
  const odd = names.find((name) => !isInnerPath(name));
  return odd === undefined
    ? undefined
    : `"${odd}" cannot be the name of a case's file. Give one such as data.csv or logs/a.txt.`;
}

/** The case as it is written. Where it leaves open how its only file is read, that is standard input too. */
export function scriptInputOf(example: Case, stdin: string): ScriptInput {
  if (!isStaged(example)) return { stdin };
  const { args, files = {} } = example;
  const [only, ...others] = Object.values(files);
  return {
    stdin: stdin || (!args && others.length === 0 && only) || '',
    staging: { args: args ?? [], files },
  };
}

/**
 * A case that gives no arguments does not say how a script finds its input. This is the other way to try: with the
 * input in the file that the script looked for, and the files named as its arguments.
 */
export function otherScriptInputOf(example: Case, first: CaseResult, task: string): ScriptInput | undefined {
  const { input, args, files = {}, expectedFiles = {} } = example;
  if (args) return undefined;
  const isSpare = (name: string): boolean => !(name in files) && !(name in expectedFiles);
  const sought = dataFilesIn(`${first.reason ?? ''}\n${first.output ?? ''}`).filter(isSpare);
  const names =
    input === '' ? [] : sought.length > 0 ? sought : [...dataFilesIn(task).filter(isSpare), usualInputFile];
  const given = { ...files, ...Object.fromEntries(names.map((name) => [name, input])) };
  const listed = new Set([...names.slice(0, 1), ...Object.keys(files), ...Object.keys(expectedFiles)]);
  return listed.size > 0
    ? { stdin: input, staging: { args: sought.length > 0 ? [] : [...listed], files: given } }
    : undefined;
}

/** The names in a text that may be those of data files. */
export function dataFilesIn(text: string): string[] {
  const names =
    text.match(
      /(?<![\w./-])(?:[\w-]+\/)*[\w-]+\.(?:txt|[ct]sv|jsonl?|log|in|out|dat|md|xml|ya?ml|toml|ini|conf|cfg|html?)\b/gi,
    ) ?? [];
  return [...new Set(names)].filter((name) => !languageOfFile(name)?.runtime);
}

/** A script may end with a status of its own, after it has said just what the case expects. */
export function asAnswer(outcome: RunResult, { expected = '' }: Case, comparison: MatchOptions): RunResult {
  if (outcome.ok || !outcome.exit || !expected.trim() || readRaised(expected)) return outcome;
  const { exit, printed = '', reason } = outcome;
  // A harness tells of an exit with a message as it does of an exception.
  const complaints = [
    printed,
    reason.replace(/^SystemExit: |\n?(?: {2}at |The program ended with ).*/gs, ''),
  ];
  const said = [exit.output, ...complaints.map((it) => exit.output + it)].find((it) =>
    outputsMatch(it, expected, comparison),
  );
  return said === undefined ? outcome : { ...outcome, ok: true, output: said };
}

/** Holds a script that ran to its end to the files that its case expects. */
export function recordFiles(result: CaseResult, outcome: RunResult, comparison: MatchOptions): void {
  const { files = {}, expectedFiles = {} } = result;
  if (!outcome.ok || !outcome.changedFiles) return;
  const unchanged = Object.keys(expectedFiles).map((name): [string, string | null] => [
    name,
    Object.hasOwn(files, name) ? (files[name] ?? '') : null,
  ]);
  const left = { ...Object.fromEntries(unchanged), ...outcome.changedFiles };
  if (Object.keys(left).length > 0) result.outputFiles = left;
  const differs = Object.entries(expectedFiles).some(([name, wanted]) => {
    const text = left[name] ?? null;
    return text === null || wanted === null
      ? text !== wanted
      : !outputsMatch(text, wanted, { ...comparison, isVerbatim: true });
  });
  if (differs) Object.assign(result, { verdict: 'wrong-answer', reason: undefined });
  else if (result.expected === undefined && hasExpectation(result))
    Object.assign(result, { verdict: 'passed', reason: undefined });
}
