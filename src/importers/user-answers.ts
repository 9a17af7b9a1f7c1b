import { isPlain } from '../languages/conventions';
import { tryParseLiteral } from '../problem/literals';
import { isSame } from '../problem/merge-problems';
import { hasSameInput, type Case, type Clarification, type Problem } from '../problem/problem';
import { choiceOf, eitherWillDo, type UserAnswer } from '../problem/question';
import { formatValue } from '../problem/values';
import { asRaised } from './everyday/results';
import { importStatement } from './statement';

/** The problem with what the user has answered. Doing it twice changes nothing more. */
export function withUserAnswers(problem: Problem, answers: UserAnswer[]): Problem {
  return answers.reduce(withUserAnswer, problem);
}

/** Whether only a model can act on an answer, since no check can be made from it. */
export function isInWords(answer: UserAnswer): boolean {
  return !choiceOf(answer) && !exampleOf(answer);
}

function withUserAnswer(stated: Problem, answer: UserAnswer): Problem {
  const { question, text } = answer;
  if (question.takes === 'statement') return withStatement(stated, text);
  const choice = choiceOf(answer);
  const problem = { ...stated, ...choice?.sets };
  const example = exampleOf(answer);
  if (example)
    return withExample(problem, { ...example, ...(question.point && { explanation: question.point }) });
  if (choice && (choice.sets || text !== eitherWillDo)) return problem;
  const asked = question.input ? `${question.text} ${question.input}` : question.text;
  // Words take the place of the example that was in doubt.
  const replaced = question.case && without(problem, question.case);
  return withClarification(replaced ?? problem, {
    question: asked,
    answer: text,
    ...(question.case && { case: question.case }),
    ...(choice && question.checker && { checker: question.checker }),
  });
}

function exampleOf(answer: UserAnswer): Case | undefined {
  const { question, text } = answer;
  const choice = choiceOf(answer);
  if (choice || question.takes !== 'output' || !question.case) return choice?.example;
  const error = asRaised(text);
  if (error) return { ...question.case, expected: error };
  const isText = question.choices?.some(({ example, text: rival }) => example && /^["']/.test(rival));
  const isLiteral = tryParseLiteral(text) !== undefined;
  // One word needs no quotes where text is wanted. Several may as well be a rule.
  const isBare = isText && /^[^\s"']+$/.test(text) && tryParseLiteral(text) !== null;
  if (!isBare && !isLiteral) return undefined;
  const output = isBare ? formatValue(text) : text;
  const { earlierResults } = question;
  return {
    ...question.case,
    expected: earlierResults ? `${earlierResults.slice(0, -1)},${output}]` : output,
  };
}

function withExample(problem: Problem, example: Case): Problem {
  const added: Case = { ...example, origin: 'user' };
  if (problem.examples.some((it) => isSame(it, added))) return problem;
  const rest = without(problem, example);
  const amended = { ...rest, examples: [...rest.examples, added] };
  // A list of calls would otherwise be taken for a sign of LeetCode's style.
  return isPlain(problem) && !isPlain(amended) ? { ...amended, style: 'plain' } : amended;
}

function without(problem: Problem, gone: Case): Problem {
  const stays = (it: Case): boolean => !hasSameInput(it, gone);
  return { ...problem, examples: problem.examples.filter(stays), cases: problem.cases.filter(stays) };
}

function withClarification(problem: Problem, added: Clarification): Problem {
  const others = problem.clarifications?.filter(({ question }) => question !== added.question) ?? [];
  return { ...problem, clarifications: [...others, added] };
}

/** The samples came from the site itself, so they stay as they are. */
function withStatement(problem: Problem, text: string): Problem {
  if (problem.task.trim()) return problem;
  const { task, constraints } = importStatement(text).problem;
  return { ...problem, task: task || text, constraints: problem.constraints || constraints };
}
