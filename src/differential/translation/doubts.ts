// Differences that only the user can rule on.
import { understand } from '../../inputs/constraints';
import { callOf } from '../../inputs/constraints/rules';
import { problemOf } from '../../problem/problem';
import { answerTo, type Question, type UserAnswer } from '../../problem/question';
import { plainName } from '../../problem/signature';
import type { Value } from '../../problem/values';
import { errorIn } from './deliberate-errors';
import { observationsMatch, type Observed } from './observations';
import { wordsIn } from './parsed-program';
import type { Proposals } from './proposals';
import type { Routine } from './routine';

export interface Doubt {
  key: string;
  /** Why the difference may not matter, as a sentence. */
  reason: string;
  /** Whether the user has said that it does not. */
  isWaived: boolean;
}

const choices = { binding: 'The translation has to match', waived: 'Leave such inputs out' };

/** Nothing where there is no doubt, or the user has said that the translation has to match. */
export async function doubtAbout(
  observed: Observed,
  disputes: Proposals['disputes'],
  answers: UserAnswer[] = [],
): Promise<Doubt | undefined> {
  const { unit, input } = observed;
  const dispute = disputes?.get(plainName(unit.name));
  const reasons = {
    documentation: ruledOut(observed),
    order:
      unit.has('hash-table') &&
      observationsMatch(observed, true) &&
      "Only the order differs, and the original's may be that of a hash table, which Assay cannot vary in its language.",
    dispute: (await dispute?.covers(input)) && `The model says: ${dispute?.reason}`,
  };
  const doubts = Object.entries(reasons).flatMap(([kind, reason]) => {
    const key = `difference in ${unit.name}: ${kind}`;
    return reason ? { key, reason, answer: answerTo(key, answers) } : [];
  });
  if (doubts.some(({ answer }) => answer === choices.binding)) return undefined;
  const doubt = doubts.find(({ answer }) => answer) ?? doubts[0];
  return doubt && { key: doubt.key, reason: doubt.reason, isWaived: doubt.answer === choices.waived };
}

export function questionOn({ key, reason }: Doubt, input: string, before: string, after: string): Question {
  return {
    key,
    text: `On this input the original gives ${before}, and the translation ${after}. ${reason} Does the difference matter?`,
    input,
    choices: Object.values(choices).map((text) => ({ text })),
  };
}

/** An original that refuses an input on purpose was written for it, whatever its comments say. */
function ruledOut({ unit, input, expected }: Observed): string | undefined {
  if (errorIn(expected)) return undefined;
  const [broken] = unit.callsOf(input).flatMap(({ routine, args }) => faultFinder(routine)(args) ?? []);
  return broken?.replace(/^It breaks the constraint/, "The original's documentation says");
}

function faultFinder({ original, params }: Routine): (args: Value[]) => string | undefined {
  if (!original.doc) return () => undefined;
  const named = params.map(({ type }, at) => ({ name: original.params[at]?.name ?? '', type }));
  const sentences = original.doc
    .replace(/^[ \t]*(?:\/\/+!?|#|\/?\*+\/?|r?"""|''')|\*\/|"""|`/gm, '')
    // The name of a parameter stands before what is said of it.
    .replace(
      /^[ \t]*(?:[@:]param\s+(?:\{.*?\}\s*)?)?(\w+)(?: \(.*?\))?\s*[-:]?\s(.*)/gm,
      (line, name: string, rest: string) =>
        named.some((it) => it.name === name)
          ? [
              line,
              ...rest.split(/[,;.] /).map((it) => `${name} ${it.replace(/^(?!must|should|is )/, 'is ')}`),
            ].join('\n')
          : line,
    )
    .split(/\n|(?<=\.)\s|[;:] /)
    .map((it) =>
      it
        .trim()
        .replace(/\b(?:must|should|has to) be\b/, 'is')
        .replace(/\bis (?:an? )?(?:non-?|not )negative\b.*|\b(?:must|may|can) ?not be negative\b.*/, '>= 0')
        .replace(/\bis (?:an? )?positive\b.*/, '> 0')
        .replace(/^(?:requires|assumes)(?: that)? /i, ''),
    );
  // An example, or its result, could be read as a bound too.
  const bounds = sentences.filter(
    (it) => !it.startsWith('>>>') && named.some(({ name }) => wordsIn(it).includes(name)),
  );
  const { faultOf } = understand(problemOf({ constraints: bounds.join('\n') }), named, []);
  return (args) => faultOf(callOf(named, args));
}
