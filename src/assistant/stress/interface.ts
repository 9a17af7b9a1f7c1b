import { hasReturned, type Side } from '../../differential/stress/plain/side';
import { describeType } from '../../execution/binding/type-text';
import { moduleSignatureOf, signatureOf } from '../../execution/signature-of';
import { asksToPrint } from '../../judge/printed-answers';
import { definitionsOf } from '../../languages/outline';
import { callsOfCase } from '../../problem/calls';
import type { Case, Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { momentOf } from '../../problem/rich-values';
import { typesOf, type Callable, type Signature } from '../../problem/signature';
import { isNumber, isRecord, tryParseValue, type Value } from '../../problem/values';
import type { Placeholders } from '../../prompts/render';
import { shortened } from '../../wording';

const shownCalls = 3;
const shownKeys = 12;

/** What a generator may call. Examples fix that, and without any its writer chooses by the task. */
export async function describeOffer(problem: Problem, solution: Program): Promise<Placeholders> {
  const isFixed = problem.examples.length + problem.cases.length > 0;
  const signature = isFixed
    ? await signatureOf(problem, solution)
    : moduleSignatureOf(await definitionsOf(solution));
  const members = signature.shape === 'module' ? signature.members : [signature];
  const has = (shape: Signature['shape']): boolean => members.some((it) => it.shape === shape);
  return {
    offered: members.flatMap(declarationsOf).join('\n'),
    isFunction: has('function'),
    isClass: has('class'),
  };
}

/** How the solution is called, and the form of what it gives. Its values are left out, or a mistake could be copied. */
export async function describeCalls(solution: Side, samples: Case[]): Promise<Placeholders> {
  const { signature, problem } = solution;
  const outcomes = await solution.outcomesOf(samples.slice(0, 12));
  const returned = outcomes.filter(hasReturned).sort((a, b) => a.input.length - b.input.length);
  const middle = returned.slice(Math.max(0, (returned.length - shownCalls) >> 1)).slice(0, shownCalls);
  const calls = middle.map(({ input, output = '' }) => {
    const value = tryParseValue(output);
    const steps = signature.shape === 'class' && Array.isArray(value) && callsOfCase(input);
    if (!steps) return `${shortened(input, 400)} -> ${value === undefined ? '<text>' : formOf(value)}`;
    return steps
      .slice(0, 10)
      .map((call, at) => (at === 0 ? `it = ${call}` : `it.${call} -> ${formOf(value[at] ?? null)}`))
      .join('\n');
  });
  const changed =
    signature.shape === 'function' && signature.output && signature.params[signature.output.param];
  return {
    declarations: declarationsOf(signature).join('\n'),
    calls: calls.slice(0, signature.shape === 'class' ? 1 : undefined).join('\n'),
    changed: changed ? changed.name : '',
    prints: asksToPrint(problem, signature),
  };
}

function declarationsOf(signature: Signature): string[] {
  if (signature.shape === 'module') return signature.members.flatMap(declarationsOf);
  if (signature.shape !== 'function' && signature.shape !== 'class') return [];
  const own = typesOf(signature).flatMap((type) => {
    if (type.kind === 'enum' && !type.plain)
      return `${type.name} is one of ${type.members.map(({ name }) => `"${name}"`).join(', ')}`;
    if (type.kind !== 'record' || !type.name) return [];
    return `${type.name} is a dict of ${type.fields.map(({ name, type: its }) => `"${name}": ${describeType(its)}`).join(', ')}`;
  });
  const heads =
    signature.shape === 'function'
      ? [headOf(signature)]
      : [
          `class ${headOf({ ...signature, returns: { kind: 'unknown' } })}`,
          ...signature.methods.map((it) => `    ${headOf(it)}`),
        ];
  return [...heads, ...new Set(own)];
}

function headOf({ name, params, returns }: Callable): string {
  const listed = params.map(
    (it) =>
      `${it.rest ? (it.rest === 'named' ? '**' : '*') : ''}${it.name}${it.type.kind === 'unknown' ? '' : `: ${describeType(it.type)}`}${it.optional && !it.rest ? ' (optional)' : ''}`,
  );
  return `${name}(${listed.join(', ')})${returns.kind === 'unknown' ? '' : ` -> ${describeType(returns)}`}`;
}

function formOf(value: Value): string {
  if (Array.isArray(value)) {
    const forms = value.map(formOf);
    return new Set(forms).size > 1 && forms.length <= 4
      ? `[${forms.join(', ')}]`
      : `[${forms[0] ?? ''}${forms[0] ? ', …' : '…'}]`;
  }
  if (isRecord(value))
    return `{${Object.entries(value)
      .slice(0, shownKeys)
      .map(([key, it]) => `${JSON.stringify(key)}: ${formOf(it)}`)
      .join(', ')}}`;
  if (momentOf(value)) return '<date>';
  return value === null
    ? 'None'
    : isNumber(value)
      ? '<number>'
      : typeof value === 'boolean'
        ? '<boolean>'
        : '<text>';
}
