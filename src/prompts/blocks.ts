import { findLanguage, languageOfFile } from '../languages/registry';
import {
  codeBetweenTags,
  insideLongComment,
  isCommentLine,
  looksLikeCode,
  startsCode,
} from '../languages/common/scanning/snippets';
import { isInnerPath } from '../problem/change';
import { fencesIn, outsideFences, type Fence } from '../problem/fences';

/** A stretch of a reply that may be code. */
export interface Block {
  /** The fence's language, in lower case; empty where there is none. */
  tag: string;
  code: string;
  /** The file that the reply says it is. */
  path?: string;
  /** False when the reply ends inside it. */
  closed: boolean;
  /** Whether the reply offers it as just another way, which leaves the answer before it standing. */
  isAlternative?: boolean;
}

const thinkingTag = '(?:think|thinking|thought|reasoning)';
/** Models glue a fence to the end of a sentence, or of their last line of code. */
const gluedOpening = /^((?:(?!`).)*[^`\s\d][:.])[ \t]*(`{3,}[\w+#-]*)$/gm;
const gluedClosing = /^(.*[^`\s])(`{3,})[ \t]*$/gm;
/** Put before a line of fence marks that is part of the code, so that the parser passes over it. */
const inert = '\u0001';
const fileName = String.raw`(?:\./)?([\w./@[\]+-]+\.[a-z]\w{0,9})`;
/** `css title="site.css"`, or `css:site.css`. */
const nameInFence = new RegExp(String.raw`(?:^|[\s:="'])${fileName}["']?\s*$`);
const nameInComment = new RegExp(
  String.raw`^\s*[^\w\s]{1,4}\s*(?:file(?:name)?:\s*)?${fileName}\s*(?:[^\w\s]+\s*)?$`,
  'i',
);
/** A heading that is the name, or a line that ends by quoting it. */
const nameAbove = new RegExp(
  String.raw`(?:^[\s#*\d.]{0,20}(?:file(?:name)?:\s*\**)?|[(${'`'}]|\*\*)${fileName}[)${'`'}*:\s]*$`,
  'i',
);
const offersAlternative =
  /^[^\w\n]{0,80}(?:alternative(?:ly)?|(?:as |here(?:['’]s| is) )?(?:an alternative|another)|or|you (?:can|could) also|if you prefer)\b[^]*/im;
const claimsImprovement = /\b(?:more efficient|faster|optimi[sz]|optimal|better|correct|fix)/i;

/** The fenced blocks of a reply, or where it has none, what reads as code. Thinking is left out. */
export function blocksOf(reply: string): Block[] {
  const answer = withoutThinking(reply);
  const blocks = fencedBlocks(answer).filter(({ code }) => code);
  return blocks.length > 0 ? blocks : unfencedBlocks(answer);
}

/** A reply's words, without its thinking and its fenced blocks. */
export function proseOf(reply: string): string {
  const { lines, fences } = mendedFencesIn(withoutThinking(reply));
  return outsideFences(lines.join('\n'), fences);
}

/** A tag counts only at the edge of a line, so one inside a string of the code is left alone. */
export function withoutThinking(reply: string): string {
  return reply
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(new RegExp(`^[ \\t]*<(${thinkingTag})>[^]*?(?:</\\1>|(?![^]))`, 'gim'), '')
    .replace(new RegExp(`^[^]*</${thinkingTag}>[ \\t]*(?:\\n|$)`, 'i'), '');
}

export function fencedBlocks(answer: string): Block[] {
  const { lines, fences } = mendedFencesIn(answer);
  return fences.map((fence, at) =>
    blockOf(
      fence,
      lines.slice(fences[at - 1]?.end ?? 0, fence.first).filter((line) => line.trim()),
    ),
  );
}

/** Mends what models get wrong about fences, and leaves the rest to the Markdown parser. */
function mendedFencesIn(text: string): { lines: string[]; fences: Fence[] } {
  const lines = text
    .replace(gluedOpening, (line, before: string, marks: string) =>
      /^(\s|\/\/|\+)/.test(line) ? line : `${before}\n${marks}`,
    )
    .replace(gluedClosing, (line, before: string, marks: string) =>
      isCommentLine(before) || before.includes('```') || /^\s*([-+*>]|\d+\.)$/.test(before)
        ? line
        : `${before}\n${marks}`,
    )
    .split('\n');
  for (;;) {
    const fences = fencesIn(lines.join('\n'));
    const cut = fences.find((fence) => fence.closed && endsInsideText(fence, lines));
    if (!cut) return { lines, fences };
    lines[cut.end - 1] = (lines[cut.end - 1] ?? '').replace(/[`~]/, `${inert}$&`);
  }
}

/** Whether what seems to close a block is a fence in one of its docstrings. */
function endsInsideText({ info, content, end }: Fence, lines: string[]): boolean {
  const opened =
    !/^(diff|patch)/.test(info) && ['"""', "'''"].find((quotes) => content.split(quotes).length % 2 === 0);
  return opened ? lines.slice(end).join('\n').split(opened).slice(1).join().includes('```') : false;
}

function blockOf({ info, content, closed }: Fence, above: string[]): Block {
  const lines = content.replaceAll(inert, '').split('\n');
  const tag = /^[\w+#-]*/.exec(info)?.[0].toLowerCase() ?? '';
  const places = [
    [nameInFence, info],
    [nameInComment, lines[0] ?? ''],
    [nameAbove, above.at(-1) ?? ''],
  ] as const;
  const path = places
    .map(([pattern, line]) => (line.length < 300 ? pattern.exec(line)?.[1] : undefined))
    .find(
      (name) => name !== undefined && isInnerPath(name) && !name.startsWith('.') && hasExtensionOf(name, tag),
    );
  const offer = offersAlternative.exec(above.join('\n'))?.[0];
  const isAlternative = offer !== undefined && !claimsImprovement.test(offer);
  return { tag, code: dedented(lines), ...(path && { path }), closed, isAlternative };
}

/** Tells `utils.py` from `os.path`, and a script from the command that runs it. */
function hasExtensionOf(name: string, tag: string): boolean {
  const [named, tagged] = [languageOfFile(name), findLanguage(tag)];
  return tagged
    ? named === tagged
    : named !== undefined ||
        name.endsWith(`.${tag}`) ||
        name.includes('/') ||
        (tag === 'yaml' && name.endsWith('.yml'));
}

function unfencedBlocks(answer: string): Block[] {
  const tagged = codeBetweenTags(answer);
  const lines = (tagged ?? answer).split('\n').filter((line) => !/^\s*```\s*$/.test(line));
  const first = lines.findIndex((line) => startsCode(line));
  if (first < 0) return [];
  const rest = lines.slice(first);
  const prose = rest.findIndex((line, index) => isProse(line) && !insideLongComment(rest.slice(0, index)));
  return [{ tag: '', code: dedented(prose < 0 ? rest : rest.slice(0, prose)), closed: true }];
}

const proseShapes = [
  // A heading, or the text under one, with or without its Markdown.
  /^(?:\*\*\w|#{2,} )|^[A-Z][a-z]+(?: [\w'’&/-]+){0,5}[:?]?$/,
  // A label with its text, as in "Time complexity: O(n)".
  /^[A-Z][a-z]+(?:(?:[ -]\w+){1,3}: \S|: (?!.* = )\S)/,
  // An item of a list.
  /^(?:[-*•]|\d{1,2}[.)]) +[A-Za-z`*]/,
  // A sentence, which may be about a name in the code.
  /^(?:[A-Z][a-z'’]*|`[^`]+`|the|this|we),? (?:[a-z][\w'’-]*,? |\S+ [a-z]{2,}\b|`|\S+ \S.*[.:!?]$).*(?<![;{}])$/,
  /^[\w.()[\]]+ (?:[a-z]+ ){2}.*[a-z)]\.$/,
  // Another script, a sign such as a tick, or a rule.
  /^(?:[\p{Script=Han}\p{Script=Cyrillic}\p{Extended_Pictographic}]|[-_]{3,}$)/u,
];

/** Whether a line at the left margin is the model's explanation, which a chat's page gives with or without marks. */
function isProse(line: string): boolean {
  const text = line.trimEnd().slice(0, 2000);
  return proseShapes.some((shape) => shape.test(text)) && !looksLikeCode(text);
}

function dedented(lines: string[]): string {
  const margin = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines
    .map((line) => line.slice(margin))
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
}
