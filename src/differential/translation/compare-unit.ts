import uniqBy from 'lodash/uniqBy';
import { verdictNames } from '../../judge/evidence';
import type { CaseResult } from '../../judge/judgement';
import { plainName } from '../../problem/signature';
import { formatValue, keyOf, type Value } from '../../problem/values';
import { counted, shortened } from '../../wording';
import type { Tracer } from '../coverage';
import { bySize, caseOf, counterexampleIn, hitLimit, search, type RunPair } from '../engine';
import { behavioursIn, type Behaviours } from './behaviours';
import { inputsThrough } from './change-search';
import { constantsIn } from './constants';
import { searchedInputs } from './coverage-search';
import { errorIn, isLibraryError } from './deliberate-errors';
import { questionOn } from './doubts';
import { notChecked, uncallable, type Finding } from './findings';
import { batchesFor, reachOf } from './inputs';
import { sides, type Side } from './matching';
import { describeObservation, isSilent } from './observations';
import { tokensIn } from './patterns';
import { TranslationPolicy, type CallResult, type TracedSides } from './policy';
import type { OriginalRun } from './reference';
import type { Routine } from './routine';
import { inferTypes } from './type-inference';
import { magnitudeOf } from './types';
import type { Unit } from './unit';

export interface UnitResult {
  unit: Unit;
  finding: Finding;
  agreed: RunPair<Value[]>[];
  /** The inputs whose answers depend on what was called before, or on nothing that Assay can see. */
  unrepeatable: Value[][];
  behaviours?: Behaviours;
}

/** Once there is a difference, a few dozen inputs give enough others to pick a small one from. */
const enoughToChoose = 30;
/** Agreement says little if the translation's types refuse many inputs for each that they take. */
const mostRefusedForEach = 20;
const unrepeatableReason = "The original's result changes from one run to the next.";

/** Calls a function or a class on both sides with the same inputs. */
export async function compareUnit(unit: Unit, running: TracedSides): Promise<UnitResult> {
  const { name, entry } = unit;
  const { reference, translation, tracers } = running;
  await inferTypes(unit, running, tracers.original);
  const observations = await reference.survey(unit, batchesFor(unit));
  // A library that refuses every call lacks its set-up here, and says nothing of the inputs.
  const isAnswered = (routine: Routine): boolean =>
    unit.isSameLanguage ||
    [...observations].some(
      ([input, it]) =>
        it.kind === 'answer' &&
        !isLibraryError(it.answer) &&
        unit.callsOf(input).some((call) => call.routine === routine),
    );
  const policy = new TranslationPolicy(unit, running, isAnswered);
  const inputsOf = (wanted: OriginalRun['kind']): Value[][] =>
    uniqBy(
      [...observations].flatMap(([input, { kind }]) => (kind === wanted ? [input] : [])),
      formatValue,
    );
  const results: CallResult[] = [];
  const differs = (): boolean => results.some(({ status }) => status === 'differs');
  const compareNew = async (): Promise<void> => {
    const tried = new Set(results.map(({ input }) => formatValue(input)));
    const inputs = inputsOf('answer').filter((it) => !tried.has(formatValue(it)));
    await translation.expect?.(
      inputs.map((it) => unit.inputFor('translation', it)).filter((it) => it !== undefined),
    );
    results.push(...(await search(policy, () => inputs, running.aimAt ? hitLimit : isEnough)));
  };
  await compareNew();
  for (const side of sides) {
    const tracer = tracers[side];
    if (!tracer || (differs() && !running.aimAt) || results.some(hitLimit)) continue;
    const seeds = [...inputsOf('answer'), ...inputsOf('failure').slice(0, 20)];
    for (const [input, observation] of await reference.survey(unit, [
      await aim(unit, seeds, side, tracer, side === 'translation' ? running.aimAt : undefined),
    ]))
      observations.set(input, observation);
    await compareNew();
  }
  if (running.aimAt && tracers.translation && !results.some(hitLimit)) {
    const aimed = await inputsThrough(running.aimAt, unit, inputsOf('answer'), tracers.translation);
    const known = new Set([...observations.keys()].map((it) => formatValue(it)));
    for (const [input, observation] of await reference.survey(unit, [
      aimed.filter((it) => !known.has(formatValue(it))),
    ]))
      observations.set(input, observation);
    await compareNew();
  }

  const obstacle = differs() ? undefined : obstacleIn(unit, observations);
  const behaviours = running.aimAt && (await behavioursIn(unit, running, results));
  const [first] = behaviours?.smallest ?? [];
  const inputs = results.filter(({ status }) => status !== 'skipped').length;
  const finding: Finding = first
    ? { name, status: 'differs', inputs, smallest: shown(unit, first, 'wrong-answer') }
    : obstacle
      ? uncallable(name, obstacle)
      : await conclude(unit, policy, results);
  const isRenamed = plainName(entry.translation.name) !== plainName(entry.original.name);
  const isUnconfirmed = !obstacle && finding.status !== 'differs' && differs();
  return {
    unit,
    behaviours,
    finding: isRenamed ? { ...finding, translatedAs: entry.translation.name } : finding,
    agreed: obstacle ? [] : results.flatMap((it) => (it.status === 'agreed' ? it : [])),
    unrepeatable: [
      ...inputsOf('unrepeatable'),
      ...results
        .filter(
          ({ status, cause }) =>
            cause === 'unrepeatable' || cause === 'chance' || (isUnconfirmed && status !== 'skipped'),
        )
        .map(({ input }) => input),
    ],
  };
}

/** Inputs that reach what the seeds do not. */
function aim(unit: Unit, seeds: Value[][], side: Side, tracer: Tracer, lines?: number[]): Promise<Value[][]> {
  const code = unit.code[side];
  // A constant beyond the usual reach is a number that the code was written for.
  const reach = Math.max(
    reachOf(unit),
    2 * magnitudeOf(constantsIn(code.bare).numbers.filter((it) => it < 2 ** 52)),
  );
  return searchedInputs(seeds, {
    async trace(input) {
      const isUsable =
        !tracer.isSpent && magnitudeOf(input) <= reach && sides.every((it) => unit.inputFor(it, input));
      return isUsable ? tracer.trace(unit.inputFor(side, input) ?? []) : undefined;
    },
    depth: unit.methods ? 3 : 1,
    tokens: [...new Set(sides.flatMap((it) => tokensIn(unit.code[it])))],
    // The comparisons above a line decide whether it is reached.
    isWanted: (site) => !lines || (tracer.probed.sites[site] ?? 0) <= Math.max(...lines),
  });
}

/** Why the original's runs can prove nothing, if they cannot. */
function obstacleIn(unit: Unit, observations: Map<Value[], OriginalRun>): string | undefined {
  const all = [...observations].flatMap(([input, it]) => (it.kind === 'answer' ? { input, ...it } : []));
  const others = [...observations.values()].filter((it) => it.kind !== 'answer');
  // Where many results change, those that came twice did so by luck.
  if (others.filter(({ kind }) => kind === 'unrepeatable').length > all.length / 2) return unrepeatableReason;
  if (all.every(({ answer }) => errorIn(answer))) {
    const failure = all[0] ? keyOf(all[0].answer.output) : others[0]?.reason;
    return failure
      ? `The original failed on every input. ${failure}`
      : 'Assay cannot make inputs of its types.';
  }
  return all.every(({ input, answer }) => isSilent(unit, input, answer)) && !unit.entry.original.access
    ? 'The original does nothing that Assay can see.'
    : undefined;
}

function isEnough(latest: CallResult, results: CallResult[]): boolean {
  const compared = results.filter(({ status }) => status !== 'skipped');
  return (
    hitLimit(latest) ||
    (compared.length >= enoughToChoose && compared.some(({ status }) => status === 'differs'))
  );
}

async function conclude(unit: Unit, policy: TranslationPolicy, results: CallResult[]): Promise<Finding> {
  const { name } = unit;
  const compared = results.filter((result) => result.status !== 'skipped');
  const inputs = compared.length;
  const found = await counterexampleIn(policy, results);
  if (found?.isConfirmed)
    return { name, status: 'differs', inputs, smallest: shown(unit, found, 'wrong-answer') };
  if (found) return uncallable(name, unrepeatableReason);

  const [doubted] = results.filter(({ cause }) => cause === 'in-doubt').sort(bySize);
  if (doubted?.expected && doubted.actual) {
    const { input, expected, actual } = doubted;
    const doubt = await policy.doubtAbout({ unit, input, expected, actual });
    const smallest = shown(unit, { input, expected, actual }, 'wrong-answer');
    const after = smallest.output ?? `fails (${verdictNames[smallest.verdict]})`;
    if (doubt)
      return {
        name,
        status: 'in-doubt',
        smallest,
        question: questionOn(
          doubt,
          smallest.input,
          shortened(smallest.expected ?? '', 200),
          shortened(after, 200),
        ),
      };
  }
  if (results.some(({ cause }) => cause === 'chance'))
    return uncallable(
      name,
      "The original's result depends on chance or on the order of a table, and the translation's is another.",
    );

  const narrowed = unit.routines
    .filter(({ original, arity }) => arity < original.params.length)
    .map(
      ({ original, arity }) =>
        `The translation of ${original.name} does not take ${original.params[arity]?.name}, which was left to its default.`,
    );
  const caveats = [...caveatsOf(unit, results), ...narrowed];
  const sample = compared.find(
    // Making an instance shows nothing of its methods.
    ({ actual, input }) => actual.ok && (!unit.methods || unit.callsOf(input).length > 1),
  );
  const refused = results.filter(({ cause }) => cause === 'narrower-types').length;
  if (sample && refused <= mostRefusedForEach * inputs)
    return { name, status: 'agreed', inputs, sample: shown(unit, sample, 'passed'), caveats };
  const refusal = results.find(({ cause }) => cause === 'not-run')?.actual;
  if (refusal?.ok === false) return uncallable(name, refusal.reason);
  return (refused > 0 ? notChecked : uncallable)(name, caveats.join(' ') || unrepeatableReason);
}

/** For each reason that inputs were left out although the original answered them, how many, and the smallest. */
function caveatsOf(unit: Unit, results: CallResult[]): string[] {
  const wordings: Partial<Record<string, string>> = {
    'not-run': 'Assay cannot pass or read the values',
    'lacks-setup': 'a library refused every call of a method of the original, as it does without its set-up',
    'narrower-types': "the translation's types cannot hold the arguments",
    waived: 'you said that the difference does not matter',
  };
  const left = results.filter(({ cause }) => cause && cause !== 'unrepeatable').sort(bySize);
  return [...new Set(left.map(({ cause = '' }) => cause))].map((cause) => {
    const alike = left.filter((result) => result.cause === cause);
    const example = shortened(unit.describe(alike[0]?.input ?? []), 120);
    return `Left out ${counted(alike.length, 'input')} where ${wordings[cause] ?? cause}, such as ${example}.`;
  });
}

export function shown(unit: Unit, runs: RunPair<Value[]>, verdict: 'passed' | 'wrong-answer'): CaseResult {
  const { input, expected, actual } = runs;
  const described = caseOf(runs, verdict, unit.describe(input), (it) => describeObservation(unit, input, it));
  // A sequence that could not be shortened may differ before its last call.
  const looksAlike = verdict !== 'passed' && actual.ok && described.output === described.expected;
  return looksAlike
    ? { ...described, expected: formatValue(expected?.output ?? null), output: formatValue(actual.output) }
    : described;
}
