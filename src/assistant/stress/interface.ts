import { hasReturned, type Setting, type Side } from '../../differential/stress/plain/side';
import { describeType } from '../../execution/binding/type-text';
import { moduleSignatureOf, signatureOf } from '../../execution/signature-of';
import type { CaseResult } from '../../judge/judgement';
import { asksToPrint } from '../../judge/printed-answers';
import { definitionsOf, opensInput, readsInput } from '../../languages/common/parsing/program';
import { callsOfCase } from '../../problem/calls';
import { fileFields, inputFields } from '../../problem/case-fields';
import { hasExpectation, type Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { momentOf } from '../../problem/rich-values';
import { plainName, typesOf, type Callable, type Signature } from '../../problem/signature';
import { isNumber, isRecord, tryParseValue, type Value } from '../../problem/values';
import { labelled } from '../../prompts/question';
import type { Placeholders } from '../../prompts/render';
import { shortened } from '../../wording';

const shownCalls = 3;
const shownLines = 3;
const shownKeys = 12;

/** What a generator may call. Examples fix its kind, and without any the generator's writer chooses by the task. */
export async function describeOffer(problem: Problem, solution: Program): Promise<Placeholders> {
  const stated =
    problem.examples.length + problem.cases.length > 0 ? await signatureOf(problem, solution) : undefined;
  const { members: all } = moduleSignatureOf(await definitionsOf(solution));
  const methods = all.flatMap((it) =>
    it.shape === 'class' ? it.methods.map(({ name }) => `${it.name}.${name}`) : [],
  );
  const fits = (member: (typeof all)[number]): boolean => {
    if (stated) return member.shape === (stated.shape === 'module' ? 'function' : stated.shape);
    return member.shape === 'class' || !methods.includes(`${member.owner}.${member.name}`);
  };
  // An example may call a function that no definition shows.
  const called =
    stated?.shape === 'function' && !all.some(({ name }) => plainName(name) === plainName(stated.name))
      ? [stated]
      : [];
  const members = [...all.filter(fits), ...called].filter((it) =>
    typesOf(it).every(({ kind }) => kind !== 'opaque' && kind !== 'callback'),
  );
  const mayBeScript =
    all.length === 0 ||
    readsInput(solution) ||
    opensInput(solution) ||
    /\b(?:script|program|tool)\b/i.test(problem.task);
  return {
    offered: members.flatMap(declarationsOf).join('\n'),
    isFunction: members.some(({ shape }) => shape === 'function'),
    isClass: members.some(({ shape }) => shape === 'class'),
    isScript: stated ? stated.shape === 'stdin' : mayBeScript,
  };
}

/** How the solution is called, and the form of what it gives. Its values are left out, or a mistake could be copied. */
export async function describeCalls(
  solution: Side,
  { problem: stated, samples }: Setting,
): Promise<Placeholders> {
  const { signature, problem } = solution;
  const hasExamples = stated.examples.some(hasExpectation);
  const outcomes = await solution.outcomesOf(samples.slice(0, signature.shape === 'stdin' ? 4 : 12));
  const returned = outcomes.filter(hasReturned).sort((a, b) => a.input.length - b.input.length);
  const middle = returned.slice(Math.max(0, (returned.length - shownCalls) >> 1)).slice(0, shownCalls);
  const calls = middle.map((outcome) => {
    const { input, output = '' } = outcome;
    if (signature.shape === 'stdin') return describeRun(outcome, hasExamples);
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
    calls: calls
      .slice(0, signature.shape === 'class' || signature.shape === 'stdin' ? 1 : undefined)
      .join('\n'),
    changed: changed ? changed.name : '',
    isScript: signature.shape === 'stdin',
    // The word may be about something else, as in "a print dialog".
    prints: asksToPrint(problem, signature) && returned.some(({ printed }) => printed),
  };
}

/** With no example, two scripts would hardly lay out their results alike. So the start of the solution's is shown. */
function describeRun(outcome: CaseResult, hasExamples: boolean): string {
  const masked = (text: string): string =>
    text.split('\n').slice(0, shownLines).join('\n').replace(/\d/g, '#');
  const layouts = {
    'Its output starts like this': outcome.output || undefined,
    ...fileFields(outcome.outputFiles, (name) => `Its ${name} starts like this`),
  };
  const shown = Object.entries(layouts).map(([label, text]): [string, string | undefined] => [
    label,
    text && masked(text),
  ]);
  return labelled({ ...inputFields(outcome), ...(!hasExamples && Object.fromEntries(shown)) }).join('\n');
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
