import { referenceOfUrl, urlOf } from '../../leetcode/locator';
import { limitsOf, type Problem } from '../../problem/problem';
import { startsExample, type Line } from './sections';

type Source = NonNullable<Problem['source']>;

export interface Page extends Pick<Problem, 'title' | 'limits'> {
  source: Source;
  /** The statement, without what the site puts around it. */
  lines: Line[];
}

const difficulties = new Map<string, Source['difficulty']>([
  ['easy', 'Easy'],
  ['basic', 'Easy'],
  ['简单', 'Easy'],
  ['medium', 'Medium'],
  ['中等', 'Medium'],
  ['hard', 'Hard'],
  ['困难', 'Hard'],
]);

const difficultyLine =
  /^(?:(?:Difficulty|难度) ?[:：]? ?)?(Easy|Basic|Medium|Hard|简单|中等|困难)(?:$|\s*(?:Accuracy|Topics|Companies|Max Score|[\d.]+K?\b))/i;
const numberedTitle = /^(\d{1,5}|(?:LC[PRS]|面试题|剑指 Offer(?: II)?) ?[\d.]*\d)\. +(\S.{0,110})$/;
const letteredTitle = /^[A-Z]\d?(?:\.| -) +\S/;

const button = new RegExp(
  `^(?:(?:${[
    'Description|Editorial|Solutions?|Submissions?|Problem(?: List| Statement)?|Leaderboard|Discuss(?:ions?)?',
    'Solved|Attempted|Topics|Companies|Hint|premium lock icon|Premium|Add to List|Share|Comments',
    'SQL Schema|Pandas Schema|Run|Submit|Debug|Register|Sign in|Copy|问题文|問題文',
    '题目描述|题解|提交记录|已解答|尝试过|相关标签|相关企业|提示|题库',
    '(?:Accuracy|Submissions|Points|Average Time|Score|配点) ?: ?[\\d.]+ ?(?:%|[KM]\\+?|m|points|点)?',
    '(?:input|output) ?:? ?(?:standard (?:in|out)put|stdin|stdout)|standard (?:in|out)put',
    '\\(?\\d[\\d.,]{0,9}K?\\)?(?!\\d)',
  ].join('|')}) ?){1,8}$`,
  'i',
);

const footer = new RegExp(
  `^(?:${[
    'Seen this question in a real interview before',
    'Accepted\\s*(?:[\\d,.]+[KM]?\\b.*)?$|Acceptance Rate|Similar Questions$|Related Topics$|Discussion \\(',
    'Copyright ©|© ?20\\d\\d|Codeforces \\(c\\)',
    'Try more examples$|Expected Complexities$|Company Tags$|Topic Tags$|Related Articles$|Report An Issue$',
    'Change Theme$|Submit Code$|Upload Code as File$',
    '面试中遇到过这道题|请问您在哪类招聘中遇到此题|通过次数',
  ].join('|')})`,
);

const timeLimit =
  /(?:time limit(?: per test)?|実行時間制限|时间限制)\s*(?:[:：]\s*)?([\d.]+) ?(ms|milli|s|秒)/i;
const memoryLimit = /(?:memory limit(?: per test)?|メモリ制限|内存限制)\s*(?:[:：]\s*)?([\d.]+) ?([kmg])/i;
const streamFile = /^(?:(?:in|out)put(?: file)?:? ?)?[\w.-]+\.(?:in|out|txt)$/i;
const limitLine =
  /^(?:time limit|memory limit|実行時間制限|时间限制|内存限制)|^[\d.]+ (?:seconds?|megabytes)$/i;

/** Takes the title, difficulty and limits from a copied page, and drops its buttons and counters. */
export function readPage(all: Line[]): Page {
  const lines = withoutFooter(all.filter((_, at) => !isStreamLabel(all, at)));
  const examplesAt = lines.findIndex(startsExample);
  const head = lines
    .slice(0, examplesAt < 0 ? undefined : examplesAt)
    .filter(({ text }) => text.trim())
    .slice(0, 60)
    .map(({ number, text }) => ({ number, text: text.trim() }));

  // The difficulty or the limits stand just under the title, and above it is only the site's menu.
  const anchor = head.findIndex(({ text }) => difficultyLine.test(text) || isLimit(text));
  const above = head.slice(0, Math.max(anchor, 0)).filter(({ text }) => !isButton(text));
  const hasHeader =
    anchor >= 0 && above.every(({ text }) => text.length < 120 && !/[a-z]{2}\.$|。$/.test(text));
  const titleLine = hasHeader
    ? (above.findLast(({ text }) => numberedTitle.test(text) || letteredTitle.test(text)) ?? above.at(-1))
    : loneTitle(head);

  const headerEnd = (hasHeader ? head[anchor] : titleLine)?.number ?? 0;
  const start = lines.findIndex(({ number, text }) => number > headerEnd && !isHeader(text.trim()));
  const header = head.map(({ text }) => text).join('\n');
  const [, number, name = titleLine?.text ?? ''] = numberedTitle.exec(titleLine?.text ?? '') ?? [];
  const [, title = name, level] = /^(.*) \((Easy|Medium|Hard)\)$/.exec(name) ?? [];
  const shownLevel = level ?? (hasHeader ? difficultyLine.exec(head[anchor]?.text ?? '')?.[1] : undefined);
  const difficulty = difficulties.get(shownLevel?.toLowerCase() ?? '');
  return {
    title: title.replace(/(?<!\s)\s+(?:Editorial|解説)$/, ''),
    source: { ...(number && { number }), ...(difficulty && { difficulty }) },
    limits: limitsIn(header),
    lines: start < 0 ? lines : lines.slice(start),
  };
}

/** The page that a statement is from, where its first lines give the URL alone or as the title's link. */
export function linkedSource(text: string): Source {
  const top = text.slice(0, 1000).trim().split('\n', 4).join('\n');
  const url = URL.parse(
    /^(?:#+ \[.*\]\(|\[link\]: )?(https?:\/\/[^\s)]+)\)?\s*(?:\(\w+\))?$/m.exec(top)?.[1] ?? '',
  );
  if (!url) return {};
  const reference = referenceOfUrl(url.href);
  return reference
    ? { site: reference.site, url: urlOf(reference), slug: reference.slug }
    : { site: url.host, url: url.href };
}

function withoutFooter(lines: Line[]): Line[] {
  const examplesAt = lines.findIndex(startsExample);
  const end = lines.findIndex(({ text }, at) => {
    if (at <= examplesAt || !footer.test(text.trim())) return false;
    // "Accepted" alone can be a program's output; the counter has its number below it.
    const next = lines.slice(at + 1, at + 3).find((line) => line.text.trim());
    return text.trim() !== 'Accepted' || /^\d[\d.]*(?:,\d{3}|[KM])/.test(next?.text.trim() ?? '');
  });
  return examplesAt < 0 || end < 0 ? lines : lines.slice(0, end);
}

/** Codeforces' header has "input" above "standard input", which is no heading. */
function isStreamLabel(lines: Line[], at: number): boolean {
  const [label, stream] = lines.slice(at, at + 2).map(({ text }) => text.trim());
  return (
    (label === 'input' || label === 'output') &&
    (stream === `standard ${label}` ||
      stream === `std${label.slice(0, -3)}` ||
      (streamFile.test(stream ?? '') &&
        lines.slice(Math.max(0, at - 5), at).some(({ text }) => isLimit(text.trim()))))
  );
}

/** A first line that is short and no sentence. */
function loneTitle(head: Line[]): Line | undefined {
  const [first, second] = head.filter(({ text }) => !isButton(text));
  if (!first || !second) return undefined;
  if (numberedTitle.test(first.text) && !/[.。]$/.test(first.text)) return first;
  const isShort = first.text.length <= 60 && first.text.split(' ').length <= 8;
  return isShort && !/[:：,，。=|+]|[.?!？！]$|^[(（给]/.test(first.text) && !/^\p{Ll}/u.test(second.text)
    ? first
    : undefined;
}

function isHeader(text: string): boolean {
  return !text || isButton(text) || streamFile.test(text) || isLimit(text) || difficultyLine.test(text);
}

function isButton(text: string): boolean {
  return /^(?:\d+|https?:\/\/\S+)$/.test(text) || (text.length < 100 && button.test(text));
}

function isLimit(text: string): boolean {
  return text.length < 80 && limitLine.test(text);
}

function limitsIn(header: string): Problem['limits'] {
  const [, time, timeUnit = ''] = timeLimit.exec(header) ?? [];
  const [, memory, memoryUnit = ''] = memoryLimit.exec(header) ?? [];
  const megabytes = { k: 1 / 1024, g: 1024 }[memoryUnit.toLowerCase()] ?? 1;
  return limitsOf(Number(time) * (/^m/i.test(timeUnit) ? 1 : 1000), Number(memory) * megabytes);
}
