import * as z from 'zod';
import { UserError } from '../errors';
import type { Language } from '../languages/language';
import type { Model } from '../models/model';
import { valuesOf } from '../problem/arguments';
import type { Problem } from '../problem/problem';
import { formatValue, tryParseValue, type Value } from '../problem/values';
import { blocksOf } from '../prompts/blocks';
import { describeQuestion, questionParts } from '../prompts/question';
import { renderPrompt } from '../prompts/render';
import type { RunControl } from './events';

/** What a model offers as examples. None of it is a case until the user has confirmed or answered it. */
export interface Proposals {
  /** Examples that the task gives in prose, each with the task's own words. */
  stated: { quote: string; input: string; expected: string }[];
  inputs: string[];
}

const mostOfEach = 8;
/** Models give a value where its text is asked for. */
const textSchema = z
  .custom<Value>((it) => it !== undefined)
  .transform((it) => (typeof it === 'string' ? it : formatValue(it)));
const replySchema = z.object({
  stated: z.array(z.object({ quote: z.string(), input: textSchema, expected: textSchema })).default([]),
  inputs: z
    .array(z.union([z.object({ input: textSchema }).transform(({ input }) => input), textSchema]))
    .default([]),
});

export async function proposeExamples(
  problem: Problem,
  language: Language,
  model: Model,
  { signal, emit }: RunControl = {},
): Promise<Proposals> {
  const question = describeQuestion({ ...questionParts(problem, language), conventions: '' });
  const text = renderPrompt('propose-examples', { question, language: language.name });
  emit?.({ type: 'working', activity: 'Asking for examples' });
  const { message } = await model.reply({ messages: [{ role: 'user', text }], signal });
  return proposalsIn(message.text, problem);
}

function proposalsIn(reply: string, { task, examples }: Problem): Proposals {
  const texts = [
    ...blocksOf(reply)
      .map(({ code }) => code)
      .reverse(),
    reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1),
  ];
  const read = texts.map((text) => replySchema.safeParse(tryParseValue(text)).data).find(Boolean);
  if (!read)
    throw new UserError('The model did not reply with a list of examples. Ask again, or type one yourself.');

  const seen = new Set(examples.map(({ input }) => keyOf(input)));
  const isNew = (input: string): boolean =>
    input.trim() !== '' && !seen.has(keyOf(input)) && Boolean(seen.add(keyOf(input)));
  const stated = read.stated.filter(({ quote, input }) => isQuoteOf(task, quote) && isNew(input));
  // A result that the task does not give is the model's guess, so only its input is offered.
  const inputs = [...read.stated.map(({ input }) => input), ...read.inputs].filter(isNew);
  return { stated: stated.slice(0, mostOfEach), inputs: inputs.slice(0, mostOfEach) };
}

function keyOf(input: string): string {
  return valuesOf(input)?.join() ?? input.trim();
}

/** Whether a model's quote stands in a text, whatever its case and its punctuation. */
export function isQuoteOf(text: string, quote: string): boolean {
  return wordsOf(quote) !== '' && wordsOf(text).includes(wordsOf(quote));
}

function wordsOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}
