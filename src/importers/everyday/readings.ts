import { withWrittenExamples } from '.';
import { messageOf, UserError } from '../../errors';
import { signatureOf } from '../../execution/signature-of';
import { readExpected, readInput } from '../../judge/cases';
import { faultOfFiles } from '../../judge/scripts';
import { isPlain } from '../../languages/conventions';
import { calleeOf, readArguments } from '../../problem/arguments';
import { inputFields } from '../../problem/case-fields';
import { functionNames } from '../../problem/function-name';
import { tryParseLiteral } from '../../problem/literals';
import { isStaged, type Case, type Problem } from '../../problem/problem';
import { readRaised } from '../../problem/raised';
import type { Signature } from '../../problem/signature';
import { asTable } from '../../problem/tables';
import { formatValue, isRecord, tryParseValue } from '../../problem/values';
import { counted, listed } from '../../wording';

/** How an example was understood, or why it was not. */
export interface ExampleReading {
  text: string;
  isFault?: boolean;
}

export interface ExampleReadings {
  /** One for each of the problem's own examples. */
  own: ExampleReading[];
  /** Those in its task. */
  inTask: ExampleReading[];
}

const shownCharacters = 120;
/** Reading is done at every keystroke, and nobody checks more by eye. */
const mostRead = 100;

/** Reads a problem's examples as the judge will, as far as that can be told before there is code. */
export async function readingsOf(stated: Problem): Promise<ExampleReadings> {
  const { problem, faults, notices } = withWrittenExamples(stated);
  const signature = await signatureOf(problem);
  const readings = problem.examples.slice(0, mostRead).map((example, at): ExampleReading => {
    try {
      const fault = faults.get(at);
      return fault ? { text: fault, isFault: true } : readingOf(example, problem, signature);
    } catch (error) {
      if (error instanceof UserError) return { text: messageOf(error), isFault: true };
      throw error;
    }
  });
  const count = stated.examples.length;
  return {
    own: readings.slice(0, count),
    inTask: [...readings.slice(count), ...notices.map(({ reason }) => ({ text: reason, isFault: true }))],
  };
}

function readingOf(example: Case, problem: Problem, signature: Signature): ExampleReading {
  const { input, expected, sentence } = example;
  if (isStaged(example)) return readingOfScript(example);
  if (signature.shape === 'stdin') return { text: 'Standard input, and what the program prints.' };
  const tables = tablesIn(input);
  const given = tables ?? callOf(input, problem, signature);
  if (expected === undefined)
    return { text: `${given} has no output yet, so it checks nothing.`, isFault: true };
  if (!tables)
    return { text: `${given} ${resultOf(expected, signature)}${sentence ? ' (read from a sentence)' : ''}` };
  const result = asTable(readExpected({ shape: 'sql', schema: [] }, expected)?.value ?? null);
  if (!result) throw new UserError('The output is not a table. Put | between its columns.');
  return { text: `${given} gives ${counted(result.values.length, 'row')} of ${result.headers.join(', ')}` };
}

function readingOfScript(example: Case): ExampleReading {
  const { input, args = [], files = {}, expected, expectedFiles = {} } = example;
  const fault = faultOfFiles(example);
  if (fault) return { text: fault, isFault: true };
  const lines = (text: string): string => counted(text.trimEnd().split('\n').length, 'line');
  const given = [
    ...(args.length > 0 ? [`the arguments ${shown(inputFields({ input, args }).Arguments ?? '')}`] : []),
    ...Object.keys(files),
    ...(input ? [`${lines(input)} of input`] : []),
  ];
  const results = [
    ...(expected === undefined ? [] : [readRaised(expected) ? 'fails' : `prints ${lines(expected)}`]),
    ...Object.entries(expectedFiles).map(([name, text]) =>
      text === null ? `leaves no ${name}` : `leaves ${lines(text)} in ${name}`,
    ),
  ];
  const run = `The script, given ${listed(given) || 'nothing'},`;
  return results.length > 0
    ? { text: `${run} ${results.join(' and ')}` }
    : { text: `${run} has no result yet, so it checks nothing.`, isFault: true };
}

function tablesIn(input: string): string | undefined {
  const tables = input.trimStart().startsWith('{"headers"') ? tryParseValue(input) : undefined;
  if (!isRecord(tables) || !isRecord(tables.rows)) return undefined;
  const sizes = Object.entries(tables.rows).map(
    ([name, rows]) => `${name} (${counted([rows].flat().length, 'row')})`,
  );
  return `A query on ${sizes.join(', ')}`;
}

function callOf(input: string, problem: Problem, signature: Signature): string {
  const name =
    calleeOf(input) ?? (signature.shape === 'function' ? signature.name : functionNames(problem)[0]);
  const call = (args: string[]): string =>
    name ? `${name}(${shown(args.join(', '))})` : `A call with (${shown(args.join(', '))})`;
  try {
    const args = readArguments(input);
    return call(args.map((it) => `${it.name ? `${it.name} = ` : ''}${formatValue(it.value)}`));
  } catch (error) {
    const values = signature.shape === 'function' ? readInput(signature, input) : undefined;
    if (Array.isArray(values)) return call(values.map(formatValue));
    // Until the code shows what it takes, any text may be its one argument or its standard input.
    if (!isPlain(problem) || calleeOf(input) || /^\s*(?:\w+\s*=\s*)?["'[({]/.test(input)) throw error;
    return `The text ${shown(formatValue(input))}`;
  }
}

function resultOf(expected: string, signature: Signature): string {
  if (/^raises\b/.test(expected)) return expected === 'raises' ? 'raises an error' : expected;
  const value =
    signature.shape === 'function' ? readExpected(signature, expected)?.value : tryParseLiteral(expected);
  if (value !== undefined) return `gives ${shown(formatValue(value))}`;
  if (/^\s*["'[({]/.test(expected))
    throw new UserError('The output is not a value that Assay can read. Check its quotes and brackets.');
  return `gives the text ${shown(formatValue(expected.trim()))}`;
}

function shown(text: string): string {
  return text.length > shownCharacters ? `${text.slice(0, shownCharacters)}…` : text;
}
