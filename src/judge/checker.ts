import type { Input } from '../execution/run-result';
import { signatureOf } from '../execution/signature-of';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Signature } from '../problem/signature';
import { formatValue, type Value } from '../problem/values';
import { shortened } from '../wording';
import type { Builder } from './builder';
import { readExpected, readInput } from './cases';
import { comparisonOf } from './comparison';
import type { Judgement } from './judgement';

export interface Claim {
  input: Input;
  output: Value;
  expected: Value;
}

/** Whether the output is valid, or why the checker could not tell. */
export type CheckerAnswer = boolean | { failure: string };

export type Vetting = { trusted: true } | { trusted: false; reason: string };

const checkerSignature: Signature = {
  shape: 'function',
  name: 'check',
  params: ['args', 'output', 'expected'].map((name) => ({ name, type: { kind: 'unknown' } })),
  returns: { kind: 'unknown' },
};

/** Whether a case is unchecked only because nothing tells another valid answer from a wrong one. */
export function wantsChecker(problem: Problem, { verdict, cases }: Judgement): boolean {
  const { mode, checker } = comparisonOf(problem);
  const differs = cases.some(
    (it) => it.verdict === 'unchecked' && it.output !== undefined && it.expected !== undefined,
  );
  return verdict === 'unchecked' && mode === 'several-answers' && !checker && differs;
}

/** The problem with a checker of its own. */
export function withChecker(problem: Problem, checker: Program): Problem {
  return { ...problem, comparison: { ...comparisonOf(problem), checker } };
}

/** Asks a checker about outputs. It runs in a sandbox of its own, so the candidate never sees what is expected. */
export async function consultChecker(
  builder: Builder,
  checker: Program,
  claims: Claim[],
  signal?: AbortSignal,
): Promise<CheckerAnswer[]> {
  const { runner, failure } = await builder.build(checker, checkerSignature, { signal });
  if (!runner) return claims.map(() => ({ failure: failure.reason ?? 'It does not build.' }));
  try {
    const results = await runner.run(
      claims.map(({ input, output, expected }) => [input, output, expected]),
      { signal },
    );
    return results.map((result) => {
      if (!result.ok) return { failure: result.reason };
      if (typeof result.output === 'boolean') return result.output;
      return { failure: `It returned ${shortened(formatValue(result.output), 80)}, not true or false.` };
    });
  } finally {
    await runner.close();
  }
}

/**
 * Trusts a checker only if it accepts each example's output and rejects corruptions of it. A small
 * corruption can be another valid answer, so only the gross ones must all be rejected.
 */
export async function vetChecker(
  builder: Builder,
  problem: Problem,
  checker: Program,
  { program, signal }: { program?: Program; signal?: AbortSignal } = {},
): Promise<Vetting> {
  const signature = await signatureOf(problem, program);
  const examples = problem.examples.flatMap((example): Claim[] => {
    const expected = example.expected === undefined ? undefined : readExpected(signature, example.expected);
    if (!expected || expected.isDoubtful) return [];
    return [{ input: readInput(signature, example.input), output: expected.value, expected: expected.value }];
  });
  if (examples.length === 0) return { trusted: false, reason: 'There is no example to try the checker on.' };

  const gross = examples.map((claim) => ({ ...claim, output: corrupted(claim.expected) }));
  const slight = examples.flatMap((claim) => nudged(claim.expected).map((output) => ({ ...claim, output })));
  const claims = [...examples, ...gross, ...slight];
  const rulings = await consultChecker(builder, checker, claims, signal);
  const rulingOn = (claim: Claim): CheckerAnswer | undefined => rulings[claims.indexOf(claim)];

  const refused = examples.find((claim) => rulingOn(claim) !== true);
  if (refused) {
    const ruling = rulingOn(refused);
    const error = typeof ruling === 'object' ? `\n${ruling.failure}` : '';
    return {
      trusted: false,
      reason: `The checker does not accept the right output ${describe(refused)}.${error}`,
    };
  }
  const fooled =
    gross.find((claim) => rulingOn(claim) === true) ??
    (slight.every((claim) => rulingOn(claim) === true) ? slight[0] : undefined);
  return fooled
    ? { trusted: false, reason: `The checker accepts the wrong output ${describe(fooled)}.` }
    : { trusted: true };
}

/** Of the same type, but no answer to anything. */
export function corrupted(value: Value): Value {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'string') return `${value.trimEnd()}§ -987654321`;
  if (!Array.isArray(value)) return -987_654_321;
  const wreck = corrupted(value[0] ?? 0);
  return [...value.map(() => wreck), wreck, wreck];
}

/** Near misses: one element dropped, repeated or changed. */
function nudged(value: Value): Value[] {
  if (typeof value === 'number') return [value + 1, value - 1];
  if (typeof value === 'string')
    return value.trim() ? [value.trimEnd().slice(0, -1), value.trim().charAt(0) + value] : [];
  if (!Array.isArray(value) || value[0] === undefined) return [];
  const [first, ...rest] = value;
  return [value.slice(0, -1), [first, ...value], ...nudged(first).map((changed) => [changed, ...rest])];
}

function describe({ input, output }: Claim): string {
  return `${shortened(formatValue(output), 200)} for the input ${shortened(formatValue(input), 200)}`;
}
