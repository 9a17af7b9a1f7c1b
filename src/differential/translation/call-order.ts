// What one function stores, another may read. So the calls are made once more, mixed, and in step on both sides.
import range from 'lodash/range';
import { Random } from '../../inputs/generation/random';
import type { Value } from '../../problem/values';
import { hitLimit, type RunPair } from '../engine';
import { shown, type UnitResult } from './compare-unit';
import type { Finding } from './findings';
import { observationsMatch } from './observations';
import { TranslationPolicy, type RunningSides } from './policy';
import { isSame } from './reference';
import type { Unit } from './unit';

interface Step {
  unit: Unit;
  input: Value[];
}

type Run = Step & Partial<RunPair<Value[]>>;

const callsOfEach = 10;
const mostUnrepeatable = 150;
const mostShortenings = 16;

/** Gives the results anew: with a difference that only a sequence shows, or with the agreement that only one can. */
export async function compareInSequence(results: UnitResult[], sides: RunningSides): Promise<UnitResult[]> {
  const random = new Random(1);
  const steps = random.shuffled(
    results.flatMap(({ unit, agreed, unrepeatable }) => {
      const steady = random.shuffled(agreed.map(({ input }) => input)).slice(0, callsOfEach);
      const inputs = [...steady, ...unrepeatable.slice(0, mostUnrepeatable)];
      // A function with few inputs has to meet many states too.
      const count = inputs.length > 0 ? Math.max(callsOfEach, inputs.length) : 0;
      return range(count).map((at) => ({ unit, input: inputs[at % inputs.length] ?? [] }));
    }),
  );
  return compareSteps(steps, results, sides);
}

async function compareSteps(
  steps: Step[],
  results: UnitResult[],
  sides: RunningSides,
): Promise<UnitResult[]> {
  const runs = await inStep(steps, sides);
  const at = runs.findIndex((it) => differs(it, sides));
  const first = runs[at];
  if (!first) return results.map((it) => withAgreement(it, runs));
  const history = await confirmed(runs.slice(0, at), first, sides);
  if (!history?.every(({ expected }) => expected))
    return compareSteps(
      steps.filter(({ unit }) => unit !== first.unit),
      results,
      sides,
    );
  const last = history.at(-1) as Step & RunPair<Value[]>;
  const input = history.map((it) => it.unit.describe(it.input)).join('; ');
  const finding: Finding = {
    name: last.unit.name,
    status: 'differs',
    inputs: at + 1,
    smallest: { ...shown(last.unit, last, 'wrong-answer'), input },
  };
  return results.map((it) => (it.unit === last.unit ? { ...it, finding } : it));
}

/** Makes the calls in new processes, up to the first that differs. */
async function inStep(steps: Step[], sides: RunningSides): Promise<Run[]> {
  const { reference, translation } = sides;
  await Promise.all([reference.caller.restart(), translation.restart()]);
  const runs: Run[] = [];
  for (const { unit, input } of steps) {
    const [own, other] = [unit.inputFor('original', input), unit.inputFor('translation', input)];
    if (!own || !other) continue;
    const [expected, actual] = await Promise.all([reference.call(unit, own), translation.call(other)]);
    runs.push({ unit, input, actual, ...(expected.ok && { expected }) });
    if (hitLimit({ actual: expected }) || differs(runs.at(-1) as Run, sides)) break;
  }
  return runs;
}

function differs({ unit, input, expected, actual }: Run, sides: RunningSides): boolean {
  if (!expected || !actual || (!actual.ok && actual.verdict === 'unchecked')) return false;
  const observed = { unit, input, expected, actual };
  // The order of a result was settled where the call was made alone.
  return !observationsMatch(observed, true) && !new TranslationPolicy(unit, sides).excuseFor(observed);
}

/** The fewest calls found that lead to the difference, with it as the last. Nothing if the original is not steady. */
async function confirmed(before: Step[], last: Run, sides: RunningSides): Promise<Run[] | undefined> {
  const stillDiffers = async (steps: Step[]): Promise<Run[] | undefined> => {
    const runs = await inStep([...steps, last], sides);
    return runs.length === steps.length + 1 && differs(runs.at(-1) as Run, sides) ? runs : undefined;
  };
  const { unit, input, expected } = last;
  let shortest = await stillDiffers(before);
  const again = shortest?.at(-1)?.expected;
  if (!expected || !shortest || !again || !isSame(unit, input, again, expected)) return undefined;
  const policy = new TranslationPolicy(unit, sides);
  const hasDrawn = shortest.some((it) => it.unit === unit && it.expected?.effects?.hasDrawn);
  if (hasDrawn || (await sides.reference.dependsOnChance(unit, [...before, last], expected)))
    return undefined;
  if (await policy.doubtAbout({ unit, input, expected, actual: last.actual ?? expected })) return undefined;

  const latest = [...new Map(before.map((it) => [it.unit, it])).values()].reverse();
  for (const steps of [[], ...latest.map((it) => [it])].slice(0, mostShortenings)) {
    const runs = await stillDiffers(steps);
    if (runs) return runs;
  }
  for (
    let half: Run[] | undefined = shortest;
    half && half.length > 2;
    half = await stillDiffers(half.slice(Math.floor(half.length / 2), -1))
  )
    shortest = half;
  return shortest;
}

function withAgreement(result: UnitResult, runs: Run[]): UnitResult {
  const { unit, finding, unrepeatable } = result;
  const agreed = runs.flatMap(({ unit: own, input, expected, actual }) =>
    own === unit && expected && actual && observationsMatch({ unit, input, expected, actual }, true)
      ? { input, expected, actual }
      : [],
  );
  const [sample] = agreed;
  const wereAllRun = agreed.length >= Math.min(unrepeatable.length, mostUnrepeatable);
  if (finding.status !== 'not-checked' || unrepeatable.length === 0 || !sample || !wereAllRun) return result;
  const { name, translatedAs } = finding;
  return {
    ...result,
    agreed,
    finding: {
      name,
      translatedAs,
      status: 'agreed',
      inputs: agreed.length,
      sample: shown(unit, sample, 'passed'),
      caveats: [],
    },
  };
}
