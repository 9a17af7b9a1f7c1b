import { isFailure } from '../execution/verdict';
import { fileFields, inputFields, joinFields } from '../problem/case-fields';
import type { Comparison } from '../problem/comparison';
import { hintedLeeway } from '../problem/infer-comparison';
import { caseIn, inputOf, isStaged, type Case, type Problem } from '../problem/problem';
import { eitherWillDo, type Choice, type Question } from '../problem/question';
import { shortened } from '../wording';
import { verdictOf, withQuestions, type CaseResult, type Judgement } from './judgement';

export interface Doubt {
  question: Question;
  /** The task itself gives reason for it, so the user is asked before anybody is told of a failure. */
  isPressing: boolean;
}

/** An output, and who gave it. */
export interface Rival {
  givenBy: string;
  example: Case;
}

/** Whether the two outputs would match under another comparison. */
type MatchesUnder = (comparison: Comparison) => boolean;

/** For code in LeetCode's style that fails as an ordinary file, and not as that site would run it. */
export const styleQuestion: Question = {
  text: "The code fails as an ordinary file, and not with LeetCode's imports and rules. Which is it meant for?",
  choices: [
    { text: 'LeetCode', sets: { style: 'leetcode' } },
    { text: 'An ordinary project', sets: { style: 'plain' } },
  ],
};

export const statementQuestion: Question = {
  text: 'This problem has no statement, so nothing says what the code should do. What is the statement?',
  takes: 'statement',
};

const exact: Comparison = { mode: 'exact' };
const complaint =
  /\b(?:but|wrong(?:ly)?|incorrect(?:ly)?|instead|bug|currently|today|should(?:n['’]t| not))\b/i;
const decimals = /-?(?<!\d)\d+\.\d+(?:e[-+]?\d+)?/gi;

/** Why an example of a plain task might be at fault, and not the code. What the user has answered is not in doubt. */
export function doubtAbout(
  problem: Problem,
  example: Case,
  result: CaseResult,
  matchesUnder: MatchesUnder,
): Doubt | undefined {
  const { output, outputFiles, expected = '', expectedFiles, verdict } = result;
  const { sentence, origin } = example;
  if (output === undefined || origin === 'site') return undefined;
  const rivals = [
    { givenBy: sentence ? 'the task' : 'the example', example },
    {
      givenBy: 'the code',
      example: {
        ...example,
        ...(example.expected !== undefined && { expected: output }),
        ...(expectedFiles && { expectedFiles: outputFiles }),
      },
    },
  ].slice(0, verdict === 'passed' ? 1 : 2);
  const loose = verdict === 'wrong-answer' && looseComparison(problem, output, expected, matchesUnder);
  const isComplaint = mayBeComplaint(example);
  if (loose && !isComplaint) return { ...loose, question: comparisonQuestion(loose, rivals) };
  if (origin === 'user' || (verdict === 'passed' && !isComplaint)) return undefined;
  const text =
    sentence && !isStaged(example)
      ? `The task says “${shortened(sentence, 300)}” What should this give?`
      : 'The code does not give what this example shows. What should it give?';
  return { question: outputQuestion(text, rivals), isPressing: isComplaint };
}

/** Each rival output is a choice, and makes an example. */
export function outputQuestion(text: string, rivals: Rival[]): Question {
  const choices = rivals.map(({ givenBy, example }): Choice => {
    const { expected, expectedFiles } = example;
    const shown = joinFields(
      { Output: expected, ...fileFields(expectedFiles, (name) => `In ${name}`) },
      'Output',
    );
    return {
      text: shown.trim() ? shown : '(nothing)',
      givenBy,
      example: caseIn({ ...example, origin: undefined, sentence: undefined }),
    };
  });
  const given = inputOf(rivals[0]?.example ?? { input: '' });
  // What a script prints cannot be told from a rule in words.
  const isScript = rivals.some(({ example }) => isStaged(example) || example.expected?.includes('\n'));
  return {
    text,
    input: joinFields(inputFields(given), 'Input'),
    choices: [...choices, { text: eitherWillDo }],
    takes: isScript ? 'words' : 'output',
    case: given,
  };
}

export interface LooseComparison {
  text: string;
  comparison: Comparison;
  isPressing: boolean;
}

/** The looser comparison under which two outputs would be the same, unless the user has chosen one already. */
function looseComparison(
  problem: Problem,
  output: string,
  expected: string,
  matchesUnder: MatchesUnder,
): LooseComparison | undefined {
  if (problem.comparison) return undefined;
  const leeway = hintedLeeway(problem);
  const mode = (['any-order', 'any-order-nested'] as const).find((it) => matchesUnder({ mode: it }));
  if (mode && !areSameButForSpaces(output, expected))
    return {
      text: 'These differ only in their order. Which is right?',
      comparison: { mode },
      isPressing: leeway.order || leeway.choice,
    };
  const places = placesRoundedTo(output, expected);
  const tolerance = leeway.tolerance ?? (places && Number(`1e-${places}`));
  if (tolerance && matchesUnder({ ...exact, tolerance })) {
    // Where a task speaks of rounding, code that does not round has most likely overlooked that.
    const isPressing =
      leeway.tolerance !== undefined || (places > 2 && !/round|decimal|digits/i.test(problem.task));
    return {
      text: 'These differ only in their last digits. Which is right?',
      comparison: { ...exact, tolerance },
      isPressing,
    };
  }
  return leeway.choice
    ? {
        text: 'The task seems to allow several answers. Which is right?',
        comparison: { mode: 'several-answers' },
        isPressing: true,
      }
    : undefined;
}

/** "Either will do" then holds for every input, and so does a choice of one. */
function comparisonQuestion({ text, comparison }: LooseComparison, rivals: Rival[]): Question {
  const question = outputQuestion(text, rivals);
  const choices = question.choices?.map((it) => ({
    ...it,
    sets: { comparison: it.example ? exact : comparison },
  }));
  return { ...question, choices };
}

/** Puts to the user the doubts about those failing cases that `isAsked` picks, unless another case fails too. */
export function askingAbout(judgement: Judgement, isAsked: (result: CaseResult) => boolean): Judgement {
  const asked = judgement.cases.filter((it) => it.doubt && (it.verdict === 'unchecked' || isAsked(it)));
  if (asked.length === 0) return judgement;
  const cases = judgement.cases.map((it): CaseResult =>
    asked.includes(it) ? { ...it, verdict: 'unchecked', reason: undefined } : it,
  );
  const failing = cases.find(({ verdict }) => isFailure(verdict));
  if (failing) return { ...judgement, cases, verdict: verdictOf(cases), reason: failing.reason };
  // One answer about the comparison settles every case that it covers.
  const questions = asked
    .flatMap(({ doubt }) => doubt ?? [])
    .filter(
      (it, at, all) => !it.choices?.[0]?.sets || all.findIndex(({ choices }) => choices?.[0]?.sets) === at,
    );
  return withQuestions(questions, { ...judgement, cases });
}

/** "f(1) gives 2, but…" may tell of what goes wrong. "f(1) should give 2, but…" does not. */
function mayBeComplaint({ sentence = '', input, expected = '' }: Case): boolean {
  const words = (input ? sentence.replace(input, '\0') : sentence).replace(expected, '');
  return complaint.test(words) && !/\0\s*(?:should|must)\b/.test(words);
}

function areSameButForSpaces(a: string, b: string): boolean {
  return a.replace(/\s/g, '') === b.replace(/\s/g, '');
}

/** To how many places the expected numbers show the output's, if they are those rounded. Otherwise 0. */
function placesRoundedTo(output: string, expected: string): number {
  const [given, wanted] = [output.match(decimals) ?? [], expected.match(decimals) ?? []];
  const places = wanted.map((it) => (/e/i.test(it) ? 0 : (it.split('.')[1]?.length ?? 0)));
  const areRounded =
    given.length === wanted.length &&
    wanted.every((it, at) => Number(Number(given[at]).toFixed(Math.min(places[at] ?? 0, 20))) === Number(it));
  return areRounded ? Math.max(0, ...places) : 0;
}
