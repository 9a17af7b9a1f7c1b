import sumBy from 'lodash/sumBy';
import { isFailure } from '../../execution/verdict';
import { verdictNames } from '../../judge/evidence';
import { verdictOf, withQuestions, type CaseResult, type Judgement } from '../../judge/judgement';
import type { Question } from '../../problem/question';
import { counted, shortened } from '../../wording';
import { describeCoverage, type Coverage } from '../coverage';

/** What was found of one function, one class, or the program as a whole. */
export type Finding = {
  name: string;
  /** Its name in the translation, where more than the convention has changed. */
  translatedAs?: string;
  /** The name of the model's function through which it was called. */
  driver?: string;
  /** Where it is defined on each side, counted from 1. */
  lines?: { original?: number; translation?: number };
} & (
  | { status: 'agreed'; inputs: number; sample: CaseResult; caveats: string[]; isByTests?: boolean }
  /** `smallest.expected` is what the original gave. */
  | { status: 'differs'; inputs: number; smallest: CaseResult }
  /** It differs on inputs for which the original may not have been meant. */
  | { status: 'in-doubt'; smallest: CaseResult; question: Question }
  /** It agreed, but too many of its lines did not run. They are counted from 1, and include its helpers'. */
  | { status: 'thin'; inputs: number; coverage: Coverage }
  | { status: 'missing' }
  | { status: 'not-checked'; reason: string; wantsDriver?: boolean }
);

/** `input` is the smallest call found, or the calls that lead to it, or the name of a test. */
export interface Difference {
  name: string;
  input: string;
  before: string;
  after: string;
}

export const testsRow = "The project's tests";
const shownCharacters = 600;

export function notChecked(name: string, reason: string): Finding {
  return { name, status: 'not-checked', reason };
}

/** For what the harness cannot call or see, where a driver or the project's tests may. */
export function uncallable(name: string, reason: string): Finding {
  return { name, status: 'not-checked', reason, wantsDriver: true };
}

export function isFault({ status }: Finding): boolean {
  return status === 'differs' || status === 'missing';
}

export function differencesIn(findings: Finding[]): Difference[] {
  return findings.flatMap((it) =>
    it.status === 'differs' || it.status === 'in-doubt' ? differenceOf(it) : [],
  );
}

export function differenceOf({ name, smallest }: { name: string; smallest: CaseResult }): Difference {
  const { input, expected: before = '', output, verdict, reason = '' } = smallest;
  return { name, input, before, after: output ?? `${verdictNames[verdict]}. ${reason}` };
}

/** A row of the report: a line that sums it up, and indented lines of detail. */
export function describeFinding(finding: Finding): string {
  const { name, translatedAs } = finding;
  const [summary, ...details] = linesOf(finding);
  const indented = details.map(
    (text) => `  ${shortened(text.trimEnd(), shownCharacters).replaceAll('\n', '\n    ')}`,
  );
  return [`${name}${translatedAs ? ` (as ${translatedAs})` : ''}: ${summary}`, ...indented].join('\n');
}

export function describeAgreement({
  inputs,
  isByTests,
  driver,
}: Extract<Finding, { status: 'agreed' }>): string {
  if (isByTests) return `agreed in the project's tests${inputs > 0 ? `, on ${counted(inputs, 'call')}` : ''}`;
  return `agreed on ${counted(inputs, 'input')}${driver ? ', through a driver' : ''}`;
}

/** The verdict on code that compiles, or could not be compiled here. Each finding is one case. */
export function judgementFrom(findings: Finding[], compiles: boolean): Judgement {
  const cases = findings.map(caseOf);
  const verdict = verdictOf(cases);
  const agreeing = findings.flatMap((it) => (it.status === 'agreed' || it.status === 'thin' ? it : []));
  const agreement = {
    kind: 'reference',
    count: sumBy(agreeing, 'inputs'),
    isOriginal: true,
    ...(agreeing.some(({ status }) => status === 'thin') && { isThin: true }),
  } as const;
  const judgement: Judgement = {
    verdict,
    checks: [
      ...(compiles ? [{ kind: 'compiles' } as const] : []),
      ...(agreement.count > 0 && !isFailure(verdict) ? [agreement] : []),
    ],
    cases,
  };
  const reason = isFailure(verdict) ? whyFailed(findings) : whyUnchecked(findings);
  const questions = findings.flatMap((it) =>
    it.status === 'in-doubt' && !isFailure(verdict) ? it.question : [],
  );
  return withQuestions(questions, { ...judgement, ...(reason && { reason }) });
}

/** The places in the translation of the definitions that differ. */
export function diagnosticsOf(findings: Finding[]): NonNullable<Judgement['diagnostics']> {
  return findings.flatMap((it) =>
    isFault(it) ? { line: it.lines?.translation ?? 1, message: describeFinding(it) } : [],
  );
}

function whyFailed(findings: Finding[]): string {
  const said = (status: Finding['status'], one: string, many: string): string[] => {
    const rows = findings.filter((it) => it.status === status && it.name !== testsRow);
    return rows.length > 0 ? [`${namesOf(rows)} ${rows.length > 1 ? many : one}.`] : [];
  };
  const agreed = findings.filter(({ status }) => status === 'agreed').length;
  return [
    ...said('differs', 'differs from the original', 'differ from the original'),
    ...said('missing', 'is missing from the translation', 'are missing from the translation'),
    ...(findings.some(({ name }) => name === testsRow)
      ? ["The project's tests fail with it in the original's place."]
      : []),
    ...(agreed > 0 ? [`${counted(agreed, 'other definition')} agree${agreed > 1 ? '' : 's'}.`] : []),
  ].join(' ');
}

function whyUnchecked(findings: Finding[]): string | undefined {
  const unchecked = findings.filter((it) => it.status === 'not-checked');
  const [only, ...others] = new Set(unchecked.map(({ reason }) => reason));
  if (unchecked.length === findings.length && others.length === 0) return only;
  const thin = findings.filter(({ status }) => status === 'thin');
  const sentences = [
    unchecked.length > 0 && `Not checked: ${namesOf(unchecked)}.`,
    thin.length > 0 && `Too few lines ran in ${namesOf(thin)}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

function namesOf(findings: Finding[]): string {
  return shortened(findings.map(({ name }) => name).join(', '), shownCharacters);
}

function linesOf(finding: Finding): string[] {
  switch (finding.status) {
    case 'agreed':
      return [describeAgreement(finding), ...finding.caveats];
    case 'differs':
    case 'in-doubt': {
      const { input, before, after } = differenceOf(finding);
      return [
        finding.status === 'differs'
          ? finding.smallest.isTest
            ? `${counted(finding.inputs, 'test')} broke`
            : `differs (${counted(finding.inputs, 'input')} compared)`
          : 'differs, where that may not matter',
        `${finding.smallest.isTest ? 'Test' : 'Input'}: ${input || '(none)'}`,
        `Original: ${before}`,
        `Translation: ${after}`,
      ];
    }
    case 'thin':
      return [`thin (${counted(finding.inputs, 'input')} agreed)`, describeCoverage(finding.coverage, 'its')];
    case 'missing':
      return ['missing from the translation'];
    case 'not-checked':
      return ['not checked', finding.reason];
  }
}

function caseOf(finding: Finding): CaseResult {
  const { name: input } = finding;
  switch (finding.status) {
    case 'agreed':
      return finding.sample;
    case 'differs':
      return finding.smallest;
    case 'missing':
      return {
        input,
        origin: 'reference',
        verdict: 'wrong-answer',
        reason: `The translation lacks ${input}.`,
      };
    case 'in-doubt':
      return { ...finding.smallest, verdict: 'unchecked', reason: finding.question.text };
    case 'thin':
      return { input, verdict: 'unchecked', reason: describeCoverage(finding.coverage, 'its') };
    case 'not-checked':
      return { input, verdict: 'unchecked', reason: finding.reason };
  }
}
