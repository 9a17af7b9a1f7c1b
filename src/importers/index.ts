import * as z from 'zod';
import { UserError } from '../errors';
import { cStyle, withoutComments } from '../languages/common/scanning/comments';
import { languageOfFile } from '../languages/registry';
import { isMarkup } from '../languages/common/projects/web-page';
import { questionSchema } from '../leetcode/question';
import { referenceOfUrl, urlOf } from '../leetcode/locator';
import { fencesIn, outsideFences, withoutFenceMarks } from '../problem/fences';
import { problemOf } from '../problem/problem';
import { companionSchema, importCompanion } from './companion';
import { importTask } from './everyday';
import { imported, type Imported, type ImportOptions } from './imported';
import { checked, parseJson, parseVersioned } from './json';
import { hasMarkers } from './markers';
import { problemFormat } from './problem-format';
import { importQuestion } from './question';
import { importSourceFile } from './source-file';
import { checkSize, withPlainNewlines } from './text';

const replySchema = z.object({ data: z.object({ question: questionSchema.nullable() }) });

/** Each kind of JSON, by keys that only it has. */
const jsonFormats: [keys: string[], read: (json: unknown, name: string) => Imported][] = [
  [['version', 'task', 'examples'], (json, name) => imported(parseVersioned(json, problemFormat, name))],
  [['data'], importReply],
  [['question'], (json, name) => importReply({ data: json }, name)],
  [['titleSlug', 'metaData'], (json, name) => importQuestion(checked(json, questionSchema, name))],
  [['tests'], (json, name) => importCompanion(checked(json, companionSchema, name))],
  [['0'], (tests, name) => importCompanion(checked({ tests }, companionSchema, name))],
];

/** Reads whatever was pasted, told apart by its content. It touches neither the disk nor the network. */
export function importProblem(pasted: string, options: ImportOptions = {}): Imported {
  const { fileName } = options;
  const name = fileName ?? 'The pasted text';
  checkSize(pasted.length, name);
  const text = withoutFence(withPlainNewlines(pasted.replace(/^\ufeff/, '')));
  const trimmed = text.trim();
  if (!trimmed) throw new UserError(`${name} is empty.`);

  if (isJson(trimmed) || (/\.(?:json|prob)$/i.test(fileName ?? '') && /^[{[]/.test(trimmed)))
    return importJson(text, name);
  if (/^(?:https?:\/\/|(?:www\.)?leetcode\.)\S+$/i.test(trimmed)) return importUrl(trimmed);
  const language = languageOfFile(fileName ?? '');
  const isCode =
    hasMarkers(text) ||
    (language && !isMarkup(language) && !/^(?:Input|输入)/m.test(text.split(/"""|\/\*/, 1)[0] ?? ''));
  return isCode ? importSourceFile(text, options) : importTask(text, options);
}

/** A chat puts a whole file in one fenced block. Every line keeps its number. */
function withoutFence(text: string): string {
  const [only, ...others] = fencesIn(text);
  const isFenced = only?.closed && others.length === 0 && !outsideFences(text, [only]).trim();
  return isFenced ? withoutFenceMarks(text, [only]) : text;
}

function isJson(text: string): boolean {
  const start = withoutComments(text.slice(0, 20_000), cStyle);
  return /^[\s\u200b]*(?:\[\s*)?\{[\s\u200b]*(?:["“'}]|\w+:|$)/.test(start);
}

function importJson(text: string, name: string): Imported {
  const json = parseJson(text, name);
  const present = Object.keys(json ?? {});
  const read = jsonFormats.find(([keys]) => keys.some((key) => present.includes(key)))?.[1];
  if (read) return read(json, name);
  throw new UserError(
    `${name} is JSON, but it is not a problem file (it has no "task"), a LeetCode question or a Companion payload.`,
  );
}

function importReply(json: unknown, name: string): Imported {
  const { question } = checked(json, replySchema, name).data;
  if (!question) throw new UserError(`${name} is LeetCode's answer for a problem that does not exist.`);
  return importQuestion(question);
}

function importUrl(url: string): Imported {
  const reference = referenceOfUrl(url);
  if (!reference)
    throw new UserError(
      "Only a LeetCode problem can be fetched by its URL. Copy the page's text and paste that.",
    );
  const source = { site: reference.site, url: urlOf(reference), slug: reference.slug };
  return imported(problemOf({ source }), { reference });
}
