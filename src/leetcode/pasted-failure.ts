import { UserError } from '../errors';
import type { Verdict } from '../execution/verdict';
import type { CaseResult, Judgement } from '../judge/judgement';
import { valuesOf } from '../problem/arguments';
import type { Case, Problem } from '../problem/problem';
import { formatValue, tryParseValue, type Value } from '../problem/values';
import { shortened } from '../wording';
import { rejection } from './verdicts';

type Field = 'message' | 'input' | 'output' | 'expected' | 'printed' | 'ignored';

const headlines: [Verdict, RegExp][] = [
  ['compile-error', /Compil(?:e|ation) Error|编译(?:出错|错误)/i],
  ['time-limit', /Time Limit Exceeded|超出时间限制/i],
  ['memory-limit', /Memory Limit Exceeded|超出内存限制/i],
  ['output-limit', /Output Limit Exceeded|超出输出限制/i],
  ['runtime-error', /Run ?time Error|Segmentation Fault|Abort signal|执行出错/i],
  ['wrong-answer', /Wrong Answer|Restrictions? Failed|解答错误/i],
];

const labels: [Field, RegExp][] = [
  ['input', label('(?:Last Executed |For )?Input|Your input|(?:最后执行的)?输入')],
  ['expected', label("Expected(?: Output| Answer)?|(?:It'?s )?Correct output(?: is)?|预期结果")],
  ['output', label("(?:And )?(?:Your (?:Code'?s )?)?Output(?: is)?|Answer|输出")],
  ['printed', label('Stdout|标准输出')],
  ['ignored', label('Output Difference|Code|代码|Contribute a testcase|Geek Tip|More challenges')],
];

const button =
  /^(?:Use Testcase|Open Testcase|Editorial|Solution|Diff|Copy|View (?:all|more|less)|Case \d+|添加到测试用例|查看全部)$/i;
const tally = /\b(\d+) ?\/ ?(\d+)\s*(?:test ?cases|cases|个通过)|Test Cases Passed:?\s*(\d+) ?\/ ?(\d+)/i;
const longestMessage = 4000;

/** Reads the result panel of LeetCode or GeeksforGeeks as it was copied, with the failing case where it shows one. */
export function readPastedFailure(pasted: string, problem: Problem): Judgement {
  const text = pasted
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\ufeff]/g, '')
    .replaceAll('\u00a0', ' ');
  const { message = '', input, output, expected, printed } = fieldsOf(text);
  const verdict =
    headlines.find(([, headline]) => headline.test(message))?.[0] ??
    impliedVerdict(message, output, expected);
  if (!verdict) {
    throw new UserError(
      'This text shows no failure. Copy the whole result, from "Wrong Answer" or the like to the expected output.',
    );
  }

  const [, passed, total] = tally.exec(text)?.filter(Boolean) ?? [];
  const notes = total ? [`Passed ${passed} of ${total} tests on the site.`] : [];
  const failing = input ? caseOf({ input, expected }, problem) : undefined;
  if (!failing) {
    if (input)
      notes.push("The site's case is cut short or in a form that cannot be run here, so it was not added.");
    return { ...rejection(verdict, shortened(input ? text.trim() : message, longestMessage)), notes };
  }
  const result: CaseResult = {
    ...failing,
    origin: 'site',
    ...(verdict === 'wrong-answer' && output !== undefined && { output }),
    verdict,
    ...(printed && { printed }),
  };
  return { ...rejection(verdict, shortened(message, longestMessage)), cases: [result], notes };
}

function label(words: string): RegExp {
  return new RegExp(`^[✘✔ ]*(?:${words.replaceAll("'", "['’]")}) ?(?:[:：]|$)`, 'i');
}

function fieldsOf(text: string): Partial<Record<Field, string>> {
  const fields = new Map<Field, string[]>([['message', []]]);
  let lines = fields.get('message') ?? [];
  for (const line of text.split('\n')) {
    const [field, pattern] = labels.find(([, candidate]) => candidate.test(line)) ?? [];
    if (field && pattern) {
      lines = [line.replace(pattern, '')];
      if (!fields.has(field)) fields.set(field, lines);
    } else if (!button.test(line.trim())) lines.push(line);
  }
  return Object.fromEntries([...fields].map(([field, all]) => [field, all.join('\n').trim()]));
}

/** People often copy only the error, or only the three boxes under the headline. */
function impliedVerdict(
  message: string,
  output: string | undefined,
  expected: string | undefined,
): Verdict | undefined {
  if (/^(?:Accepted|通过|Problem Solved Successfully)/m.test(message)) return undefined;
  if (/^Line \d+: (?:Char \d+: )?error|^(?:Syntax|Indentation)Error/m.test(message)) return 'compile-error';
  if (/\w(?:Error|Exception)\b|Sanitizer|^panic/m.test(message)) return 'runtime-error';
  return output !== undefined && expected && output !== expected ? 'wrong-answer' : undefined;
}

function caseOf({ input, expected }: Case, { signature, examples: [example] }: Problem): Case | undefined {
  if (/(?:\.\.\.|…)\s*$/m.test(input)) return undefined;
  const whole = expected && !/(?:\.\.\.|…)\s*$/.test(expected) ? expected : undefined;
  if (signature?.shape === 'stdin') return { input: `${input}\n`, ...(whole && { expected: `${whole}\n` }) };

  const models = valuesOf(example?.input ?? '')?.map(tryParseValue) ?? [];
  const lines = input.split('\n').filter((line) => line.trim());
  const values =
    /=/.test(input.replace(/".*"/g, '')) || models.length === 0
      ? valuesOf(input)
      : lines.map((line, at) => valueLike(models[at], line));
  if (!values || values.includes(undefined) || (models.length > 0 && values.length !== models.length))
    return undefined;
  const answer = whole && valueLike(tryParseValue(example?.expected ?? ''), whole.split('\n\n')[0] ?? '');
  return { input: values.join('\n'), ...(answer && { expected: answer }) };
}

/** GeeksforGeeks shows values bare, as `1 2 3` or `abc`. An example's value tells what is meant. */
function valueLike(model: Value | undefined, text: string): string | undefined {
  const value = tryParseValue(text);
  if (typeof model === 'string') return formatValue(typeof value === 'string' ? value : text.trim());
  if (typeof model === 'boolean' && (value === 0 || value === 1)) return String(value === 1);
  if (!Array.isArray(model) || Array.isArray(value))
    return value === undefined ? undefined : text.trim().replace(/(?<!\s)[^\S\n]*\n\s*/g, '');
  const items = text
    .trim()
    .split(Array.isArray(model[0]) ? '\n' : /\s+/)
    .map((item) => (item === 'N' && typeof model[0] === 'number' ? 'null' : valueLike(model[0], item)));
  return items.includes(undefined) ? undefined : `[${items.join(',')}]`;
}
