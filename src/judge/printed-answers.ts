import type { RunResult } from '../execution/run-result';
import { isPlain } from '../languages/conventions';
import { tryParseLiteral } from '../problem/literals';
import type { Problem } from '../problem/problem';
import type { Signature } from '../problem/signature';
import { outputsMatch, type MatchOptions } from './compare';

/** Whether a task wants a function that prints its answer. Elsewhere, printing in place of returning is a mistake. */
export function asksToPrint(problem: Problem, { shape }: Signature): boolean {
  const { task } = problem;
  const isCalled = shape === 'function' || shape === 'module';
  return (
    isCalled && /\bprint(?:s|ed|ing)?\b(?!\()/i.test(task) && !/\breturn/i.test(task) && isPlain(problem)
  );
}

/** What a call printed, if it returned nothing. */
export function printedAnswerOf(result: RunResult, signature: Signature): string | undefined {
  const isVoid = signature.shape === 'function' && signature.returns.kind === 'void';
  return result.ok && (isVoid || result.output === null) ? result.printed : undefined;
}

/** The expected text may stand in quotes, or be a value that the language prints in its own way. */
export function printedMatches(printed: string, expected: string, comparison: MatchOptions): boolean {
  const [value, wanted] = [tryParseLiteral(printed), tryParseLiteral(expected)];
  const texts = typeof wanted === 'string' ? [expected, wanted] : [expected];
  return (
    texts.some((text) => outputsMatch(printed, text, { ...comparison, shape: 'stdin' })) ||
    (typeof wanted !== 'number' &&
      value !== undefined &&
      wanted !== undefined &&
      outputsMatch(value, wanted, comparison))
  );
}
