import { languageOfFile } from '../../languages/registry';
import { plainName } from '../../problem/signature';
import { withoutEscapes } from '../../problem/values';
import { runsAsTest } from '../../runners/table';
import { functionsIn, textOf, wordsIn, type ParsedProgram } from '../translation/parsed-program';
import type { Suggestions } from '../translation/proposals';
import { sourceAt, type Member, type SourceFile } from './changed-code';

const mostTestFiles = 5;
const mostTexts = 200;

/**
 * Inputs made of the texts in the tests that name a function, for a language whose calls cannot be recorded. A text
 * that gets through a parser is hard to come by at random.
 */
export async function textsFromTests(
  { language, place: { snapshot } }: SourceFile,
  targets: Member[],
): Promise<Suggestions> {
  const takers = targets.filter(
    ({ definition: { params } }) => params.length > 0 && params.every(({ type }) => type.kind === 'string'),
  );
  const files = snapshot
    .files()
    .filter((it) => languageOfFile(it)?.id === language && runsAsTest(it, snapshot));
  const inputs: Suggestions = new Map();
  for (const { name, label, definition } of takers) {
    const naming = files.filter((it) => snapshot.read(it)?.includes(name)).slice(0, mostTestFiles);
    const tests = await Promise.all(naming.map((it) => sourceAt(it, snapshot)));
    const texts = tests.flatMap((test) => (test ? textsAround(name, test) : [])).slice(0, mostTexts);
    const count = definition.params.length;
    // The arguments of one call stand side by side, in a table of cases too.
    inputs.set(
      plainName(label),
      texts.slice(count - 1).map((_, at) => texts.slice(at, at + count)),
    );
  }
  return inputs;
}

function textsAround(name: string, test: ParsedProgram): string[] {
  const ranges = functionsIn(test)
    .filter((it) => wordsIn(textOf(test, it)).includes(name))
    .map(({ range }) => range);
  return test.quoted
    .filter(({ start }) => ranges.some((range) => range.start <= start && start < range.end))
    .sort((a, b) => a.start - b.start)
    .map(({ text }) => withoutEscapes(text));
}
