// Differences that come of what a language is, and say nothing against a translation. Each is told from values and types.
import xor from 'lodash/xor';
import { isLimit } from '../../execution/verdict';
import { standIn } from '../../languages/common/harness/protocol';
import { declaredBits } from '../../languages/common/parsing/semantics';
import { plainName, typesWithin } from '../../problem/signature';
import { formatValue, isNumber, type Value } from '../../problem/values';
import { errorIn } from './deliberate-errors';
import { sides } from './matching';
import { observationsMatch, type Observed } from './observations';
import { leavesOf, magnitudeOf } from './types';

/** Running out of time counts only where the original needed next to none. */
const instantMs = 1;
const ordinaryMagnitude = 20;
/** Code that overflows on numbers as small as these does so on purpose, as a hash does. */
const smallMagnitude = 8;

/** Each ends the sentence "Left out N inputs where …". */
const knownDifferences = [
  ['the original gives no real result', hasNoRealResult],
  ["the exact result is beyond the target language's ordinary integers", isBeyondTarget],
  ['the original overflows', overflowsOriginal],
  ['the original takes one character for several', splitsCharacters],
  ['each side uses the object that it is given in its own way', usesOtherMembers],
  ['only one side tells a whole fraction from an integer', tellsFractionsApart],
  ['each side keeps its own state in the object that it returns', keepsOtherState],
  ['the result depends on how a library calls the function that Assay made up', dependsOnOrderOfCalls],
  ['the translation is too slow to wait for', isMerelySlow],
] as const;

export type KnownDifference = (typeof knownDifferences)[number][0];

export function knownDifferenceIn(difference: Observed): KnownDifference | undefined {
  const { unit, expected } = difference;
  const candidates = knownDifferences.filter(([, it]) =>
    unit.isSameLanguage
      ? it === keepsOtherState || it === isMerelySlow
      : !errorIn(expected) || [splitsCharacters, hasNoRealResult, tellsFractionsApart].includes(it),
  );
  return candidates.find(([, applies]) => applies(difference))?.[0];
}

/** NaN, an infinity or no value is how some languages fail, where others raise an error. */
function hasNoRealResult({ unit, input, expected, actual }: Observed): boolean {
  const { original, translation } = unit.programs;
  const isUnreal = (it: Value): boolean => typeof it === 'number' && !Number.isFinite(it);
  const isGarbled = (it: Value): boolean =>
    Number.isNaN(it) ||
    (typeof it === 'string' && /NaN|undefined/.test(it) && !/NaN|undefined/.test(formatValue(input)));
  if (errorIn(expected))
    return (
      actual.ok && translation.semantics.failsSilently === true && leavesOf(actual.output).some(isUnreal)
    );
  const last = unit.callsOf(input).at(-1)?.routine ?? unit.entry;
  const results = leavesOf(
    unit.methods && Array.isArray(expected.output) ? expected.output.slice(-1) : expected.output,
  );
  if (!original.semantics.failsSilently) return !actual.ok && results.some(isUnreal);
  const cannotSayIt =
    !actual.ok ||
    typesWithin(last.translation.returns).every(({ kind }) => !/^(optional|unknown|double)$/.test(kind));
  const isAbsent = (it: Value): boolean => isUnreal(it) || (it === null && !unit.isVoid(last, 'original'));
  return leavesOf(expected.output).some(isGarbled) || (cannotSayIt && results.some(isAbsent));
}

/** A result that 64 bits hold has to be right, since a wider type mends it. Beyond that, nobody expects it. */
function isBeyondTarget({ unit, expected }: Observed): boolean {
  const { semantics } = unit.programs.translation;
  const declared = unit.routines.map((it) => declaredBits(semantics, it.translation.declared.returns));
  const bits = Math.max(semantics.integers === 'fixed' ? 63 : 0, ...declared);
  const magnitude = magnitudeOf(
    leavesOf(expected.output).filter((it) => typeof it === 'bigint' || Number.isInteger(it)),
  );
  return magnitude >= 2 ** bits;
}

/** The translation need not copy an accident. */
function overflowsOriginal({ unit, input, expected, actual }: Observed): boolean {
  const { programs, routines } = unit;
  const { semantics } = programs.original;
  if (semantics.integers === 'double')
    return leavesOf(expected.output).some(
      (it) => typeof it === 'number' && Number.isFinite(it) && Math.abs(it) >= 2 ** 53,
    );
  const isWritten = unit.entry.documented.some((it) => formatValue(it) === formatValue(input));
  if (semantics.integers !== 'fixed' || isWritten || magnitudeOf(input) <= smallMagnitude) return false;
  const bits = unit.workingBits('original');
  if (!actual.ok)
    return (
      /overflow/.test(actual.reason.replace(/stack.overflow|buffer.overflow/g, '')) &&
      unit.workingBits('translation') >= bits
    );
  const returned = Math.max(
    ...routines.map(({ original }) => declaredBits(semantics, original.declared.returns)),
  );
  const isWholeResult = leavesOf(expected.output).every(
    (it) => !isNumber(it) || Number.isInteger(Number(it)),
  );
  return (
    isWholeResult &&
    magnitudeOf(actual.output) >= 2 ** returned &&
    magnitudeOf(expected.output) <= 2 ** returned
  );
}

/** An original that works on bytes or UTF-16 units was not written for text beyond them. */
function splitsCharacters({ unit, input, expected }: Observed): boolean {
  if (leavesOf(expected.output).some((it) => typeof it === 'string' && /[\p{Cs}\ufffd]/u.test(it)))
    return true;
  const { textUnit } = unit.programs.original.semantics;
  if (textUnit === 'code-point' || textUnit === unit.programs.translation.semantics.textUnit) return false;
  return (textUnit === 'byte' ? /\P{ASCII}/u : /[^\0-\uffff]/u).test(formatValue(input));
}

/** A file, a logger or a response has other methods in another language. */
function usesOtherMembers({ input, expected, actual }: Observed): boolean {
  if (!leavesOf(input).includes(standIn)) return false;
  const [own, other] = [expected, actual].map((it) =>
    it.ok ? (it.effects?.collaborations ?? []).map(([path]) => plainName(path)) : undefined,
  );
  const isPlain =
    own?.length !== 0 && !formatValue([expected.output, actual.ok ? actual.output : null]).includes('"<');
  return !isPlain || !other || xor(own, other).length > 0;
}

/** In JavaScript 1.0 is 1, and a parameter that declares no type has been given the latter. */
function tellsFractionsApart({ unit, input, expected, actual }: Observed): boolean {
  const [own, other] = [expected, actual].map((it) =>
    it.ok ? formatValue(it.output).replace(/(?<=\d)\.0\b/g, '') : '',
  );
  const isUndeclared = unit.routines.some((routine) =>
    routine.params.some(
      ({ type }, at) =>
        typesWithin(type).some(({ kind }) => kind === 'double') &&
        sides.some((side) => routine[side].params[at]?.type.kind === 'unknown'),
    ),
  );
  return isUndeclared && own === other && leavesOf(input).some(Number.isInteger);
}

/** A class with methods is free to hold its state in other fields than the original's. */
function keepsOtherState({ unit, expected, actual }: Observed): boolean {
  if (!actual.ok) return false;
  const [own = [], other = []] = [expected, actual].map(({ type }) =>
    (type ? typesWithin(type) : []).flatMap((it) =>
      it.kind === 'record' ? it.fields.map(({ name }) => plainName(name)) : [],
    ),
  );
  const ofData = unit.programs.original.definitions
    .flatMap((it) =>
      it.kind === 'class' && it.methods.length === 0 && it.type.kind === 'record' ? it.type.fields : [],
    )
    .map(({ name }) => plainName(name));
  return own.some((it) => !ofData.includes(it)) && other.length > 0 && xor(own, other).length > 0;
}

/** A function of two arguments that Assay makes is no consistent order, so each library sorts by it in its own way. */
function dependsOnOrderOfCalls(observed: Observed): boolean {
  const compares = observed.unit.routines.some(({ params }) =>
    params.some(({ type }) => type.kind === 'callback' && type.arity === 2),
  );
  return compares && observationsMatch(observed, true);
}

/** The original may be quick for what it has remembered, or for its compiler's sake. */
function isMerelySlow({ unit, input, expected, actual }: Observed): boolean {
  if (actual.ok || !isLimit(actual.verdict)) return false;
  return (
    (expected.timeMs ?? 0) > instantMs || (!unit.isSameLanguage && magnitudeOf(input) > ordinaryMagnitude)
  );
}
