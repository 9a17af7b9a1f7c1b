import { isPlain } from '../languages/conventions';
import type { Comparison } from '../problem/comparison';
import { impliedComparison } from '../problem/infer-comparison';
import type { Problem } from '../problem/problem';
import type { Signature } from '../problem/signature';
import type { MatchOptions } from './compare';

/** The user's comparison. Without one, a plain task is compared exactly, and a site's problem as its statement implies. */
export function comparisonOf(
  problem: Problem,
  signature: Signature | undefined = problem.signature,
): Comparison {
  if (problem.comparison) return problem.comparison;
  // A query's rows have no order of their own, whoever asks for it.
  return isPlain(problem) && signature?.shape !== 'sql'
    ? { mode: 'exact' }
    : impliedComparison(problem, signature);
}

/** How the outputs of a problem's solutions are matched. */
export function matchingOf(problem: Problem, signature: Signature): MatchOptions {
  return { ...comparisonOf(problem, signature), shape: signature.shape, isVerbatim: isPlain(problem) };
}
