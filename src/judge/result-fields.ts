import { fileFields, inputFields, type Fields } from '../problem/case-fields';
import type { CaseResult } from './judgement';

/** What a case gave the code, what was expected of it, and what came of it. */
export function resultFields(
  result: CaseResult,
  expectedLabel: string,
): { given: Fields; expected: Fields; actual: Fields } {
  const { input, isTest, expected, expectedFiles, output, outputFiles, printed } = result;
  return {
    given: isTest ? { Test: input } : inputFields(result),
    expected: {
      [expectedLabel]: expected,
      ...fileFields(expectedFiles, (name) => `${expectedLabel} in ${name}`),
    },
    actual: {
      Output: outputFiles && !output && expected === undefined ? undefined : output,
      ...fileFields(outputFiles, (name) => `Left in ${name}`),
      Printed: printed || undefined,
    },
  };
}
