import type { Runner } from '../../execution/runner';
import { isFailure } from '../../execution/verdict';
import { exampleInputs, inputSpaceOf } from '../../inputs/input-space';
import { formatInput } from '../../judge/cases';
import type { Judgement } from '../../judge/judgement';
import type { Program } from '../../problem/program';
import { formatValue } from '../../problem/values';
import { shortened } from '../../wording';
import { InputGenerator } from './generator';
import { InputSource } from './input-source';
import type { Programs } from './programs';

export const passed: Judgement = { verdict: 'passed', checks: [], cases: [] };
const trialSizes = [1, 2, 3, 4, 5, 6, 7, 8, 5, 6, 7, 8];

/** A reference has to pass the examples, though a brute force may run out of time on some of them. */
export async function vetReference(
  programs: Programs,
  program: Program,
): Promise<{ runner?: Runner; judgement: Judgement }> {
  const { runner, failure } = await programs.solution(program);
  if (!runner) return { judgement: failure };
  const { examples, cases } = programs.problem;
  const judgement = await programs.judge(runner, [...examples, ...cases]);
  const verdicts = judgement.cases.map(({ verdict }) => verdict);
  const excused = verdicts.includes('passed') ? 'time-limit' : undefined;
  return verdicts.some((verdict) => isFailure(verdict) && verdict !== excused)
    ? { judgement }
    : { runner, judgement: passed };
}

/** A validator has to accept the examples, and refuse what is no input at all. */
export async function vetValidator(programs: Programs, program: Program): Promise<Judgement> {
  const { runner, failure } = await programs.helper(program, 'is_valid', ['args']);
  if (!runner) return failure;
  for (const input of exampleInputs(programs.problem, programs.signature)) {
    const result = await programs.run(runner, [input]);
    if (!result.ok || result.output !== true)
      return refused(
        `It does not return True for the example ${quoted(input)}.`,
        result.ok ? '' : result.reason,
      );
  }
  const empty = programs.signature.shape === 'stdin' ? '' : [];
  const result = await programs.run(runner, [empty]);
  return result.ok && result.output === true ? refused(`It returns True for ${quoted(empty)}.`) : passed;
}

/** A generator has to make inputs that differ, and that the constraints and the validator accept. */
export async function vetGenerator(
  programs: Programs,
  program: Program,
  validator?: Program,
): Promise<Judgement> {
  const generator = await InputGenerator.open(programs, program, 'function');
  const source = await InputSource.open(
    programs,
    inputSpaceOf(programs.problem, programs.signature),
    { validator },
    1,
  );
  const made = new Set<string>();
  for (const [seed, size] of trialSizes.entries()) {
    const { input, fault } = await generator.generate(seed, size);
    if (input === undefined) return refused(fault);
    const breach = await source.faultOf(input);
    if (breach)
      return refused(
        `generate(${seed}, ${size}) returns ${quoted(input)}, which is not a valid input. ${breach}`,
      );
    made.add(formatInput(input));
  }
  return made.size > 1 ? passed : refused('It returns the same input for every seed.');
}

/** Why the user's generator gives no input, if it does not. What it does give is trusted. */
export async function vetUsersGenerator(programs: Programs, program: Program): Promise<string | undefined> {
  return (await (await InputGenerator.open(programs, program, 'either')).generate(1, 1)).fault;
}

export function refused(reason: string, error = ''): Judgement {
  return { ...passed, verdict: 'wrong-answer', reason: `${reason}\n${error}`.trim() };
}

function quoted(value: Parameters<typeof formatValue>[0]): string {
  return shortened(formatValue(value), 300);
}
