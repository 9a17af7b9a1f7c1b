import type { Program } from '../../../problem/program';
import { commentsIn, withOnlySyntax, type Comment } from './comments';
import type { FunctionDefinition } from '../parsing/definitions';
import { functionsOf, isMainName } from '../parsing/program';
import { languageNamed } from '../../registry';

/** A function whose body is yet to be written. */
export interface Stub {
  definition: FunctionDefinition;
  /** Above it and inside it. */
  comments: Comment[];
}

const unwritten = String.raw`pass|\.\.\.|raise NotImplementedError(?:\([\s"]*\))?|throw (?:new )?[\w:.]+\([\s"]*\)|(?:TODO|todo!|unimplemented!|panic)\([\s"]*\)`;
const dummy = String.raw`return(?:\s+(?:0|-1|0\.0|false|False|null|None|nil|undefined|nullptr|\[\]|\{\}))?`;
const bodyOf = (statement: string): RegExp =>
  new RegExp(String.raw`[:{=]\s*(?:(?:${statement})\s*;?\s*)?\}?;?$`);
const [emptyBody, dummyBody] = [bodyOf(unwritten), bodyOf(dummy)];

export async function findStubs(program: Program): Promise<Stub[]> {
  const language = languageNamed(program.language);
  const syntax = withOnlySyntax(program.code, language);
  const comments = commentsIn(program.code, language);
  const functions = await functionsOf(program);
  return functions.flatMap((definition) => {
    const { name, range } = definition;
    const own = comments.filter(({ start, end }) => end > range.start && start < range.end);
    const code = syntax.slice(range.start, range.end).trimEnd();
    // A function may really return a constant, so that counts only where a comment says that it is unfinished.
    const isUnfinished = /\b(?:TODO|FIXME)\b|your code/i.test(program.code.slice(range.start, range.end));
    const body = emptyBody.exec(code) ?? (isUnfinished ? dummyBody.exec(code) : null);
    const isWholeBody = body && isHeader(code.slice(0, body.index));
    return isWholeBody && !isMainName(name) ? { definition, comments: own } : [];
  });
}

/** Whether a comment says no more than that code is missing. */
export function isReminder(comment: string): boolean {
  return /^(?:(?:TODO|FIXME)\W*(?!\W))?(?:(?:implement|write|add|fill in) ?(?:me|this|it|the \w+)?|(?:\w+ )?your code (?:goes )?here)?\W*$/i.test(
    comment,
  );
}

/** A file that ends in an open function, as when the user has typed only its first line, with its braces closed. */
export function withBracesClosed({ code, language }: Program): string {
  const syntax = withOnlySyntax(code, languageNamed(language));
  if (!syntax.trimEnd().endsWith('{')) return code;
  const margins: string[] = [];
  for (const line of syntax.split('\n'))
    for (const [brace] of line.matchAll(/[{}]/g))
      if (brace === '{') margins.push(/^[ \t]*/.exec(line)?.[0] ?? '');
      else margins.pop();
  return [code.trimEnd(), ...margins.reverse().map((margin) => `${margin}}`), ''].join('\n');
}

/** Whether the text has no body of its own: nothing opens one outside its brackets. */
function isHeader(text: string): boolean {
  let outer = text;
  for (let last = ''; outer !== last;)
    [last, outer] = [outer, outer.replace(/\([^()]*\)|\[[^[\]]*\]|\{[^{}]*\}/g, '')];
  return !/[{;]|:\s*\n|\breturn\b/.test(outer);
}
