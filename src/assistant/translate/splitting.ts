import { functionsIn, type ParsedProgram } from '../../differential/translation/parsed-program';
import { UserError } from '../../errors';
import type { Definition } from '../../languages/common/parsing/definitions';
import type { Model } from '../../models/model';
import { estimateTokens } from '../../models/tokens';

/** A stretch of the original, and the names that it defines. */
export interface Part {
  code: string;
  names: string[];
}

const assumed = { outputTokens: 16_000, contextTokens: 128_000 };
const mostParts = 24;

/** How many tokens of an original a model can translate at a time, by the limits that it states. */
export function roomOf({
  maxOutputTokens = assumed.outputTokens,
  contextTokens = assumed.contextTokens,
}: Model): number {
  // A translation can be over twice as long as its original, and a repair has the original and two of them in view.
  return Math.floor(Math.min(maxOutputTokens / 2.5, contextTokens / 6));
}

/** The original in as few parts as there is room for, each cut before a definition. */
export function partsOf(original: ParsedProgram, room: number): Part[] {
  const { code, definitions } = original;
  const fits = (start: number, end: number): boolean => estimateTokens(code.slice(start, end)) <= room;
  const refusal = (cause: string): UserError =>
    new UserError(
      `The file is too long for this model, which can translate about ${room} tokens at a time: ${cause}. ` +
        'Select a part of it, or choose a model with higher limits.',
    );
  const startsOf = (it: Definition): number[] => {
    const members = it.kind === 'class' ? [...it.constructors, ...it.methods] : [];
    const isWhole = fits(it.range.start, it.range.end);
    const inner = members.filter(({ range }) => !isWhole || range.start >= it.range.end);
    return [it, ...inner].map(({ range }) => code.lastIndexOf('\n', range.start) + 1);
  };

  const cuts = [0];
  let previous = 0;
  for (const next of [...definitions.flatMap(startsOf).sort((a, b) => a - b), code.length]) {
    if (!fits(previous, next)) {
      const line = code.slice(0, previous).split('\n').length;
      throw refusal(
        `from line ${line} there are ${estimateTokens(code.slice(previous, next))} with no definition to split at`,
      );
    }
    if (!fits(cuts.at(-1) ?? 0, next)) cuts.push(previous);
    if (cuts.length > mostParts) throw refusal(`it would take more than ${mostParts} parts`);
    previous = next;
  }
  const all = [...definitions, ...functionsIn(original)];
  return cuts.map((start, at) => {
    const end = cuts[at + 1] ?? code.length;
    const within = all.filter(({ range }) => range.start < end && range.end > start);
    return { code: code.slice(start, end), names: within.map(({ name }) => name) };
  });
}
