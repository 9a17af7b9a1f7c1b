import uniqBy from 'lodash/uniqBy';
import type { CaseResult } from '../../judge/judgement';
import { plainName } from '../../problem/signature';
import { formatValue, keyOf, type Value } from '../../problem/values';
import { counted, shortened } from '../../wording';
import type { Tracer } from '../coverage';
import { bySize, caseOf, counterexampleIn, hitLimit, search, type Answer, type RunPair } from '../engine';
import { aimedInputs } from './aim';
import type { Caller } from './caller';
import { constantsIn } from './constants';
import { errorIn } from './deliberate-errors';
import { notChecked, type Finding } from './findings';
import { settleTypes } from './guessing';
import { batchesFor, reachOf } from './inputs';
import { hasArbitraryOrder } from './known-differences';
import { TranslationPolicy, type CallResult } from './policy';
import type { Observation, Reference } from './reference';
import type { Subject } from './subject';
import { leavesOf, magnitudeOf } from './types';

/** Once there is a difference, a few dozen inputs give enough others to pick a small one from. */
const enoughToChoose = 30;
/** Agreement says little if the translation's types refuse many inputs for each that they take. */
const mostRefusedForEach = 20;
const unrepeatable = "The original's result changes from one run to the next.";

/** Calls a function or a class on both sides with the same inputs. */
export async function compareSubject(
  subject: Subject,
  reference: Reference,
  translation: Caller,
  agreed: Value[][],
  tracer?: Tracer,
): Promise<Finding> {
  const { name, entry } = subject;
  await settleTypes(subject, reference, translation, tracer);
  const observations = await reference.survey(subject, batchesFor(subject));
  const aimed = tracer ? await aim(subject, observations, tracer) : [];
  for (const [input, observation] of await reference.survey(subject, [aimed]))
    observations.set(input, observation);
  const obstacle = obstacleIn(subject, [...observations.values()]);
  if (obstacle) return notChecked(name, obstacle);

  const answers = [...observations].flatMap(([input, it]): [Value[], Answer][] =>
    it.kind === 'answer' ? [[input, it.answer]] : [],
  );
  const inputs = uniqBy(
    answers.map(([input]) => input),
    formatValue,
  );
  const anyOrder = hasArbitraryOrder(
    subject,
    answers.filter(([, answer]) => !errorIn(answer)),
  );
  const policy = new TranslationPolicy(subject, reference, translation, anyOrder);
  await translation.expect?.(
    inputs.map((it) => subject.inputFor('translation', it)).filter((it) => it !== undefined),
  );
  const results = await search(policy, () => inputs, isEnough);
  for (const { status, input } of results)
    if (status === 'agreed') agreed.push(subject.inputFor('original', input) ?? []);
  const finding = await conclude(subject, policy, results);
  const isRenamed = plainName(entry.translation.name) !== plainName(entry.original.name);
  return isRenamed ? { ...finding, translatedAs: entry.translation.name } : finding;
}

/** Inputs that reach what the observed ones do not. */
function aim(subject: Subject, observations: Map<Value[], Observation>, tracer: Tracer): Promise<Value[][]> {
  const seeds = [...observations].flatMap(([input, { kind }]) => (kind === 'answer' ? [input] : []));
  const { numbers, texts } = constantsIn(subject.code.original.bare);
  // A constant beyond the usual reach is a number that the original was written for.
  const reach = Math.max(reachOf(subject), 2 * magnitudeOf(numbers.filter((it) => it < 2 ** 52)));
  const trace = async (input: Value[]): ReturnType<Tracer['trace']> => {
    const call = subject.inputFor('original', input);
    const isUsable =
      call && !tracer.isSpent && magnitudeOf(input) <= reach && subject.inputFor('translation', input);
    return isUsable ? tracer.trace(call) : undefined;
  };
  return aimedInputs(
    seeds,
    trace,
    subject.methods ? 3 : 1,
    texts.filter((it) => it.length <= 2),
  );
}

/** Why the original's runs can prove nothing, if they cannot. */
function obstacleIn({ prints }: Subject, observations: Observation[]): string | undefined {
  const all = observations.filter((it) => it.kind === 'answer').map(({ answer }) => answer);
  const answers = all.filter((it) => !errorIn(it));
  const changing = observations.filter(({ kind }) => kind === 'unrepeatable').length;
  // Where many results change, those that came twice did so by luck.
  if (changing > all.length / 2) return unrepeatable;
  if (answers.length === 0) {
    const failure = all[0] ? keyOf(all[0].output) : observations.find((it) => it.kind !== 'answer')?.reason;
    return failure
      ? `The original failed on every input. ${failure}`
      : 'Assay cannot make inputs of its types.';
  }
  const isSilent = ({ output, printed }: Answer): boolean =>
    !(prints && printed) && [output].flat().every((it) => it === null) && leavesOf(output).length > 0;
  return all.every(isSilent) ? 'The original returns nothing that can be compared.' : undefined;
}

function isEnough(latest: CallResult, results: CallResult[]): boolean {
  const compared = results.filter(({ status }) => status !== 'skipped');
  return (
    hitLimit(latest) ||
    (compared.length >= enoughToChoose && compared.some(({ status }) => status === 'differs'))
  );
}

async function conclude(
  subject: Subject,
  policy: TranslationPolicy,
  results: CallResult[],
): Promise<Finding> {
  const { name } = subject;
  const compared = results.filter((result) => result.status !== 'skipped');
  const inputs = compared.length;
  if (compared.some(({ status }) => status === 'differs') && subject.has('chance-or-clock'))
    return notChecked(name, 'The original depends on chance or on the clock.');
  const found = await counterexampleIn(policy, results);
  if (found?.isConfirmed)
    return { name, status: 'differs', inputs, smallest: shown(subject, found, 'wrong-answer') };
  if (found) return notChecked(name, unrepeatable);

  const narrowed = subject.routines
    .filter(({ original, arity }) => arity < original.params.length)
    .map(
      ({ original, arity }) =>
        `The translation of ${original.name} does not take ${original.params[arity]?.name}, which was left to its default.`,
    );
  const caveats = [...caveatsOf(subject, results), ...narrowed];
  const sample = compared.find(
    // Making an instance shows nothing of its methods.
    ({ actual, input }) => actual.ok && (!subject.methods || subject.callsOf(input).length > 1),
  );
  const refused = results.filter(({ cause }) => cause === 'narrower-types').length;
  if (sample && refused <= mostRefusedForEach * inputs)
    return { name, status: 'agreed', inputs, sample: shown(subject, sample, 'passed'), caveats };
  const refusal = results.find(({ cause }) => cause === 'not-run')?.actual;
  return notChecked(name, refusal?.ok === false ? refusal.reason : caveats.join(' ') || unrepeatable);
}

/** For each reason that inputs were left out although the original answered them, how many, and the smallest. */
function caveatsOf(subject: Subject, results: CallResult[]): string[] {
  const wordings: Partial<Record<string, string>> = {
    'not-run': 'Assay cannot pass or read the values',
    'narrower-types': "the translation's types cannot hold the arguments",
  };
  const left = results.filter(({ cause }) => cause && cause !== 'unrepeatable').sort(bySize);
  return [...new Set(left.map(({ cause = '' }) => cause))].map((cause) => {
    const alike = left.filter((result) => result.cause === cause);
    const example = shortened(subject.describe(alike[0]?.input ?? []), 120);
    return `Left out ${counted(alike.length, 'input')} where ${wordings[cause] ?? cause}, such as ${example}.`;
  });
}

function shown(subject: Subject, runs: RunPair<Value[]>, verdict: 'passed' | 'wrong-answer'): CaseResult {
  return caseOf(runs, verdict, subject.describe(runs.input), (answer) => {
    const { output, printed = '' } = answer;
    if (errorIn(answer)) return keyOf(output);
    return [
      ...(subject.prints && output === null ? [] : [formatValue(output)]),
      ...(subject.prints ? [`printed ${JSON.stringify(printed)}`] : []),
    ].join(', ');
  });
}
