import { isFailure } from '../../execution/verdict';
import { describeMeasure, listEvidence, verdictNames } from '../../judge/evidence';
import type { CaseResult, Judgement } from '../../judge/judgement';
import { hasSameInput, type Case, type Problem } from '../../problem/problem';
import { counted, shortened } from '../../wording';
import type { JudgementView } from './messages';

type Wording = Pick<JudgementView, 'headline' | 'tally' | 'evidence' | 'measures' | 'notes'>;

/** A verdict in whole sentences, such as "Wrong answer on example 2" and "1 of 3 passed." */
export function wordVerdict(judgement: Judgement, problem?: Problem): Wording {
  const { verdict, checks, cases, notes = [], questions } = judgement;
  const measures = checks.flatMap((check) => (check.kind === 'leetcode' && check.measures) || []);
  const told = measures.map(describeMeasure);
  const shared = { measures, notes: notes.filter((note) => !told.includes(note)) };
  const saved = cases.filter((it) => it.verdict === 'passed' && isSaved(it, problem)).length;
  const checked = (some: Judgement['checks']): Wording['evidence'] =>
    evidenceOf(some, saved).map((text) => ({ text: capitalised(text), isChecked: true }));

  if (!isFailure(verdict)) {
    const isAccepted = verdict === 'passed' && checks.some(({ kind }) => kind === 'leetcode');
    const headline = isAccepted ? 'Accepted' : verdict === 'passed' ? 'Passed' : 'Not checked';
    if (questions)
      return {
        ...shared,
        headline: `${counted(questions.length, 'question')} for you`,
        evidence: checked(checks),
      };
    return { ...shared, headline, evidence: [...checked(checks), ...gapsIn(judgement)] };
  }
  const failing = cases.find((result) => isFailure(result.verdict));
  if (!failing) return { ...shared, headline: verdictNames[verdict], evidence: checked(checks) };
  const headline = `${verdictNames[verdict]} on ${nameOfCase(failing, cases, problem)}`;
  const group = cases.filter((result) => groupOf(result, problem) === groupOf(failing, problem));
  if (groupOf(failing, problem) === 'found') return { ...shared, headline, evidence: checked(checks) };
  const passed = group.filter((result) => result.verdict === 'passed').length;
  const tallied = failing.isTest ? ['tests'] : ['examples', 'reference'];
  const evidence = checked(checks.filter(({ kind }) => !tallied.includes(kind)));
  return { ...shared, headline, tally: `${passed} of ${group.length} passed.`, evidence };
}

/** What a sentence calls a case, by the same name as the form does. */
export function nameOfCase(result: CaseResult, all: CaseResult[], problem?: Problem): string {
  const { input, isTest, origin } = result;
  if (isTest) return shortened(input, 200);
  if (groupOf(result, problem) === 'found')
    return origin === 'site' ? "the site's test" : 'a generated input';
  const position = all.filter((it) => !it.isTest).indexOf(result);
  if (!problem) return `case ${position + 1}`;
  const listed = [...problem.examples, ...problem.cases];
  const at = listed[position]?.input === input ? position : listed.findIndex((it) => it.input === input);
  if (at < 0) return `case ${position + 1}`;
  const { length } = problem.examples;
  return at < length ? `example ${at + 1}` : `saved case ${at - length + 1}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A case that was found, by the stress test or by a site, is not one of the problem's own until it is kept. */
function groupOf(result: CaseResult, problem?: Problem): 'tests' | 'listed' | 'found' {
  const { isTest, origin } = result;
  if (isTest) return 'tests';
  const isListed =
    problem &&
    [...problem.examples, ...problem.cases].some(
      (it) => it.input === result.input && hasSameInput(it, result),
    );
  return (origin === 'site' || origin === 'reference') && !isListed ? 'found' : 'listed';
}

function isSaved(result: CaseResult, problem?: Problem): boolean {
  const isIn = (cases: Case[]): boolean =>
    cases.some((it) => it.input === result.input && hasSameInput(it, result));
  // What a reference expects is counted as agreement with it.
  if (!problem || result.isTest || result.origin === 'reference' || isIn(problem.examples)) return false;
  return result.origin === 'site' || isIn(problem.cases);
}

/** The judge counts examples and saved cases together, and the form lists them apart. */
function evidenceOf(checks: Judgement['checks'], saved: number): string[] {
  const count = checks.reduce((sum, check) => sum + (check.kind === 'examples' ? check.count : 0), 0);
  if (saved === 0 || count < saved) return listEvidence(checks);
  const kinds = [...(count > saved ? [counted(count - saved, 'example')] : []), counted(saved, 'saved case')];
  return [`passed ${kinds.join(' and ')}`, ...listEvidence(checks.filter(({ kind }) => kind !== 'examples'))];
}

function gapsIn({ verdict, checks }: Judgement): Wording['evidence'] {
  const has = (...kinds: string[]): boolean => checks.some(({ kind }) => kinds.includes(kind));
  if (checks.length === 0) return [{ text: 'The code was not run', isChecked: false }];
  if (listEvidence(checks).length === 0)
    return [
      { text: 'The code compiles', isChecked: true },
      { text: 'No output was confirmed', isChecked: false },
    ];
  const isThin = verdict === 'passed' && !has('tests', 'reference', 'hidden-tests', 'leetcode');
  return isThin ? [{ text: 'No other output was checked', isChecked: false }] : [];
}
