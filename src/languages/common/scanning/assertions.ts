// How test frameworks and prompts put a call together with its result. Examples are copied from any of them.

/** The text on either side of a call. A result stands where a pattern ends. */
export interface Assertion {
  /** Matches the end of what stands before the call. */
  before: RegExp;
  /** Matches the start of what follows it. */
  after: RegExp;
  /** Without this, the result comes next. `before` or `after` captures the error that is `raised`, or a `leading` result. */
  result?: 'true' | 'false' | 'null' | 'raised' | 'leading';
}

const equals = String.raw`(?:assert\.?(?:deep|strict|deepStrict)?_?eq(?:uals?)?!?|assert(?:Array|List|Dict|Set|Tuple)Equals?|assertSimilar|Assert\.AreEqual|(?:EXPECT|ASSERT)_EQ|expect_equal)`;
const expectation = /\b(?:expect|assertThat)\(\s*(?:\(\)\s*[-=]>\s*)?$/;
const error = String.raw`\s*([A-Z][\w.]*?)(?:(?:\.|::)class)?\s*`;
const lineEnd = /\s*(?:(?:\);?|;)[ \t]*)?(?=$|#|\/\/)/my;

export const assertions: Assertion[] = [
  { before: expectation, after: /\s*\)\s*\.(?:toBeNull|toBeUndefined|isNull)\(\)/y, result: 'null' },
  { before: expectation, after: /\s*\)\s*\.(?:isTrue\(\)|to\.be\.true)/y, result: 'true' },
  { before: expectation, after: /\s*\)\s*\.(?:isFalse\(\)|to\.be\.false)/y, result: 'false' },
  {
    before: expectation,
    after: /\s*\)\s*(?:\.rejects)?\.(?:toThrow(?:Error)?|to\.throw)\(([A-Z]\w*\b)?[^\n]*\)/y,
    result: 'raised',
  },
  {
    before: expectation,
    after:
      /\s*\)\s*(?:\.resolves)?\.(?:to(?:Be|Equal|StrictEqual)|to(?:\.deep)?\.eq(?:ua)?l|isEqualTo)\(\s*/y,
  },
  { before: new RegExp(String.raw`\b${equals}\(\s*$`, 'i'), after: /\s*,\s*/y },
  { before: new RegExp(String.raw`\b${equals}\((.+),\s*$`, 'i'), after: /\s*\)/y, result: 'leading' },
  {
    before: new RegExp(String.raw`(?:raises|Throws|FailsWith)[(<]${error}[,)>].*$`, 'i'),
    after: lineEnd,
    result: 'raised',
  },
  {
    before: /\bassert\.(?:throws|rejects)\(\(\)\s*=>\s*$/,
    after: /\s*(?!\s)(?:,\s*([A-Z]\w*\b))?[^\n]*\)/y,
    result: 'raised',
  },
  { before: /\bassert!\($/, after: /\.is_err\(\)\s*\)/y, result: 'raised' },
  { before: /\bassert!\($/, after: /\.is_none\(\)\s*\)/y, result: 'null' },
  {
    before: /\b(?:assert\s+not\s+|assert!?[( ]!|assert\.?(?:Is)?False\()$/i,
    after: lineEnd,
    result: 'false',
  },
  { before: /\b(?:assert\s+|assert(?:!|\.ok|\.?(?:Is)?True)?\()$/i, after: lineEnd, result: 'true' },
];

/** Whether a line is a test, so that it is meant as an example even if it cannot be read. */
export function isAssertion(line: string): boolean {
  return /^\W*(?:await )?(?:\w+\.)?(?:assert\w*\b[ (.!]|expect\w*\()/i.test(line) && /\w\(.*\)/.test(line);
}

/** Whether a line opens a block in which an error is expected. */
export function expectsError(line: string): boolean {
  return /^\s*with [\w.]*raises\(.*:\s*$/i.test(line);
}

/** What only shows a call's result, or gathers what it yields, with the text that closes it. */
export const resultWrappers: { before: RegExp; after: RegExp }[] = [
  { before: /\b(?:list|tuple|Array\.from|asyncio\.run)\($/, after: /\)/y },
  { before: /\[\.\.\.$/, after: /\]/y },
  { before: /(?:\b\w+\.){0,2}\b(?:print(?:ln)?|log|WriteLine)\($/i, after: /\)/y },
];

/** The names in the patterns above, and others that no example tests. */
export function isTestingName(name: string): boolean {
  return /^(?:assert\w*|expect\w*|\w*equals?|\w+_eq|eql|ok|raises|throws?|rejects|print(?:ln)?|log|WriteLine|run|from|it|test|describe|if|while|for|return)$/i.test(
    name,
  );
}

export function endsInDefiningWord(text: string): boolean {
  return /\b(?:def|fn|fun|func|function)\s+$/.test(text);
}

/** An interactive prompt, and the mark of a line that continues it. */
export const prompt = /^[ \t]*(?:>>>|\w*>|In \[\d+\]:)[ \t]+/;
export const continuedPrompt = /\n[ \t]*\.\.\.[ \t]/g;

/** The error with which an interpreter's report ends, if the lines are such a report. */
export function errorReported(lines: string[]): string | undefined {
  if (!/^(?:Traceback \(|Uncaught |[\w.]*(?:Error|Exception)\b)/.test(lines[0] ?? '')) return undefined;
  const named = lines.map((line) => /^(?:Uncaught )?(?:\w+\.)*([A-Z]\w*(?::.*)?)$/.exec(line)?.[1]);
  return named.find(Boolean)?.replace(/:\s*\.\.\.$/, '') ?? '';
}
