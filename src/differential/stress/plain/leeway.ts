import { readInput } from '../../../judge/cases';
import { consultChecker, ruined } from '../../../judge/checker';
import type { Program } from '../../../problem/program';
import { tryParseValue, type Value } from '../../../problem/values';
import type { Setting, Side } from './side';
import type { Trial } from './trials';

/** One point on which a task may be read in two ways. */
export interface Leeway {
  /** A checker, which says whether the two outputs of an input differ on this point alone. */
  checker: Program;
  /** What to ask the user. It is absent once the task or the user has allowed both readings. */
  question?: string;
  /** The task's words that allow them. */
  quote?: string;
}

/** A difference as a checker is given it. An error is its text, such as "raises ValueError". */
export function claimOf(
  { case: example, result }: Trial,
  { signature }: Side,
): { input: ReturnType<typeof readInput>; output: Value; expected: Value } {
  const valueOf = (text = ''): Value =>
    signature.shape === 'stdin' ? text : (tryParseValue(text) ?? (text === 'null' ? null : text));
  return {
    input: readInput(signature, example.input),
    output: valueOf(result.output),
    expected: valueOf(example.expected),
  };
}

/** Those of the differences that a checker lays on its point. Code that gives nothing at all is no reading of a task. */
export async function coveredBy(
  checker: Program,
  differences: Trial[],
  { workbench, signal }: Setting,
  solution: Side,
): Promise<Trial[]> {
  const answered = differences.filter(({ result }) => result.output !== undefined);
  if (answered.length === 0) return [];
  const rulings = await consultChecker(
    workbench,
    checker,
    answered.map((it) => claimOf(it, solution)),
    signal,
  );
  return answered.filter((_, at) => rulings[at] === true);
}

/** Why a checker cannot stand for the point that a difference shows, if it cannot. */
export async function faultOfLeeway(
  checker: Program,
  difference: Trial,
  { workbench, signal }: Setting,
  solution: Side,
): Promise<string | undefined> {
  const claim = claimOf(difference, solution);
  const [own, nonsense] = await consultChecker(
    workbench,
    checker,
    [claim, { ...claim, output: ruined(ruined(claim.output) === claim.expected ? 0 : claim.output) }],
    signal,
  );
  if (own !== true)
    return `check does not return True for this very input.${typeof own === 'object' ? `\n${own.failure}` : ''}`;
  return nonsense === true
    ? 'check returns True for an output that is nonsense. It has to look at `output`, and accept only what a fair reading gives.'
    : undefined;
}
