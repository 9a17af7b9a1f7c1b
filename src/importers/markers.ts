import path from 'node:path';
import { referenceOfUrl, siteOf, type ProblemLocator } from '../leetcode/locator';

/** Offsets in a file's text. */
export interface TextSpan {
  start: number;
  end: number;
}

const opening = /^[ \t]*[^\w\s"'`]{1,3}[ \t]*(?:@lc code=(?:start|begin)|@leet start)\b.*\r?\n/m;
const closing = /^[ \t]*[^\w\s"'`]{1,3}[ \t]*(?:@lc code=end|@leet end)\b/m;
const identityLine = /@lc app=(\S+) id=(.{1,40}?) lang=(\w+)/;

/**
 * The whole lines between the code markers of vscode-leetcode, leetgo or leetcode.nvim: all that is judged,
 * submitted or written back. Undefined when the file lacks either marker.
 */
export function markedRange(text: string): TextSpan | undefined {
  const opened = opening.exec(text);
  if (!opened) return undefined;
  const start = opened.index + opened[0].length;
  const length = text.slice(start).search(closing);
  return length < 0 ? undefined : { start, end: start + length };
}

export function markedCode(text: string): string {
  const range = markedRange(text);
  return range ? text.slice(range.start, range.end) : text;
}

/** The file with other code between its markers, in its own line endings. Without markers, the code alone. */
export function withMarkedCode(text: string, code: string): string {
  const range = markedRange(text);
  if (!range) return code;
  const lines = `${markedCode(code).trimEnd()}\n`.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
  return text.slice(0, range.start) + lines + text.slice(range.end);
}

export function hasMarkers(text: string): boolean {
  return identityLine.test(text) || markedRange(text) !== undefined;
}

/** The language that a vscode-leetcode header names. */
export function markedLanguage(text: string): string | undefined {
  return identityLine.exec(text)?.[3];
}

/** Which problem a source file is for, by its header and by a name such as `12.some-slug.py`. */
export function markedReference(text: string, fileName = ''): ProblemLocator | undefined {
  const header = text.slice(0, markedRange(text)?.start);
  const linked = referenceOfUrl(/https?:\/\/[\w.-]*leetcode[\w./-]+/.exec(header)?.[0] ?? '');
  const [, app, id] = identityLine.exec(header) ?? [];
  const names = [path.parse(fileName).name, path.basename(path.dirname(fileName))];
  const [, numbered, named] =
    names.map((name) => /^0*(0|[1-9]\d*)\.([\w-]+)$/.exec(name)).find(Boolean) ?? [];

  const number = id ?? numbered;
  const site = siteOf(app === 'leetcode' ? 'leetcode.com' : app);
  // vscode-leetcode makes a file's name from the title, which is not always the slug.
  const slug = id ? undefined : named;
  if (!linked && !number) return undefined;
  return { ...(site && { site }), ...(slug && { slug }), ...(number && { number }), ...linked };
}
