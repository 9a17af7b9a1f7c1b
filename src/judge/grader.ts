import type { Runner, RunOptions } from '../execution/runner';
import type { Problem } from '../problem/problem';
import type { Signature } from '../problem/signature';
import type { Builder } from './builder';
import { consultChecker } from './checker';
import { matchingOf } from './comparison';
import type { Grader } from './grading';
import { asksToPrint } from './printed-answers';

/** How a built program is graded on cases of a problem. */
export function graderOf(
  builder: Builder,
  runner: Runner,
  problem: Problem,
  signature: Signature,
  options: RunOptions,
): Grader {
  const comparison = matchingOf(problem, signature);
  const { checker } = comparison;
  return {
    signature,
    comparison,
    language: runner.language,
    isPrinting: asksToPrint(problem, signature),
    run: (inputs) => runner.run(inputs, options),
    consult: checker && ((claims) => consultChecker(builder, checker, claims, options.signal)),
  };
}
