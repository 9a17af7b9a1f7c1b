import { UserError } from '../../errors';
import type { Judgement } from '../../judge/judgement';
import { isPlain } from '../../languages/conventions';
import { calleeOf } from '../../problem/arguments';
import { signatureFromExamples } from '../../problem/example-signature';
import { functionNames } from '../../problem/function-name';
import {
  hasExpectation,
  hasSameInput,
  isStaged,
  problemOf,
  type Case,
  type Problem,
} from '../../problem/problem';
import { shortened } from '../../wording';
import { imported, type Imported, type ImportNotice, type ImportOptions } from '../imported';
import { importStatement } from '../statement';
import { cleanText } from '../text';
import { asQueryCase, findQueryExamples, withoutStatements } from './queries';
import { asRaised } from './results';
import { findSamples } from './samples';
import { findExamples, type ExampleSearch } from './written-examples';

export interface TaskExamples {
  /** With the task's examples after its own. */
  problem: Problem;
  /** Why one of its own examples cannot be used, by its position. */
  faults: Map<number, string>;
  /** What in the task is meant as an example, and cannot be read. */
  notices: ImportNotice[];
}

/** Lists of calls would otherwise be taken for a sign of LeetCode's style. */
const keptPlain = { style: 'plain' } as const;
const formatHeading =
  /^[^\w\n]{0,80}(?:sample (?:in|out)put|(?:in|out)put(?: format| ?copy)?(?:[^\w\n]*[^\w\s:])?[ \t]*$|入力|输入)/im;

/** LeetCode numbers its examples and names their inputs, and its statements go on to explain or constrain them. */
const siteLayout =
  /^[ *#]*Example \d+:[\s*]+Input:[ *]+\w+ =|^ *Example ?\d*: *$[^]*^ *(?:Explanation|Constraints):/m;

/** Reads a task in prose. Its examples may be under "Input" and "Output", or written as they would be at work. */
export function importTask(source: string, options: ImportOptions & ExampleSearch = {}): Imported {
  const text = cleanText(source);
  const statement = withStyle(importStatement(source, options), text);
  const { problem } = statement;
  if (!isPlain(problem)) return statement;
  const queries = findQueryExamples(text);
  if (queries.examples.length + queries.notices.length > 0)
    return imported(problemOf({ task: text.trim(), examples: queries.examples }), {
      notices: queries.notices,
    });
  // A script's samples stay in its task, from which they are read each time.
  const { examples: samples } = findSamples(text);
  const isRicher = samples.some(
    (it) => hasExpectation(it) && (it.args ?? it.expectedFiles ?? Object.keys(it.files ?? {})[0]),
  );
  if (
    isRicher ||
    (samples.length > 0 && problem.examples.length === 0 && findExamples(text).examples.length === 0)
  )
    return imported(problemOf({ task: text.trim(), style: 'plain' }));
  if (problem.examples.length > 0) return statement;

  const names = options.names ?? functionNames(problemOf({ task: text }));
  const { examples, notices, rest, drivesClass } = findExamples(text, { names });
  if (examples.length + notices.length === 0) return statement;
  const { problem: told, corrections } = importStatement(rest, options);
  return imported(
    { ...told, examples, ...((drivesClass || problem.style) && keptPlain) },
    { notices, corrections },
  );
}

/** The layout of a text shows whose it is, in ways that the problem's fields no longer do. */
function withStyle(statement: Imported, text: string): Imported {
  const { problem } = statement;
  const { signature, source, limits, constraints, examples } = problem;
  const styled = (style: Problem['style']): Imported => ({ ...statement, problem: { ...problem, style } });
  // A task that only mentions standard input is no contest's. That has limits, or headings for its formats.
  const isContest = Boolean(source ?? limits) || constraints !== '' || formatHeading.test(text);
  if (signature?.shape === 'stdin' && /\b(?:script|stdin)\b/i.test(text) && !isContest)
    return styled('plain');
  const isLaidOutAsSite = examples.length > 0 && siteLayout.test(text);
  const isOpen = Object.keys(problem.templates).length === 0 && functionNames(problem).length === 0;
  return isLaidOutAsSite && isOpen && isPlain(problem) ? styled('leetcode') : statement;
}

/** Reads what a plain problem's task and fields say in other forms than an input and an output. */
export function withWrittenExamples(problem: Problem): TaskExamples {
  const faults = new Map<number, string>();
  if (!isPlain(problem)) return { problem, faults, notices: [] };
  const task = cleanText(problem.task);
  const own = problem.examples.map((example, at) => {
    try {
      return asQueryCase(example, task) ?? asInputAndOutput(example);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.set(at, error.message);
      return example;
    }
  });
  const names = functionNames({ ...problem, examples: own });
  const isCalled = names.length > 0 || own.some((it) => !isStaged(it) && it.origin !== 'user');
  const hasOthers = own.length > 0 && signatureFromExamples({ ...problem, examples: own })?.shape !== 'class';
  const written = findExamples(withoutStatements(task), { names, needsHeading: own.length > 0, hasOthers });
  const queries = findQueryExamples(task);
  const samples = isCalled || queries.examples.length > 0 ? undefined : findSamples(task);
  // What a sample holds is data, however much it looks like an example.
  const found = samples?.examples.some(hasExpectation)
    ? [samples]
    : [queries, written, ...(samples && written.examples.length === 0 ? [samples] : [])];
  const inTask = found.flatMap((it) => it.examples);
  // Beside examples that name no function, a call in the prose may be of a helper.
  const isAside = ({ input }: Case): boolean =>
    own.length > 0 && names.length === 0 && calleeOf(input) !== undefined;
  const examples = inTask.filter((it) => !isAside(it));
  const notices = [...found.flatMap((it) => it.notices), ...inTask.filter(isAside).map(noticeOfAside)];
  const known = [...own, ...problem.cases, ...(problem.clarifications ?? []).flatMap((it) => it.case ?? [])];
  return {
    problem: {
      ...problem,
      ...(written.drivesClass && keptPlain),
      examples: [...own, ...examples.filter((it) => !known.some((other) => hasSameInput(it, other)))],
    },
    faults,
    notices,
  };
}

/** A verdict says which lines of the task it did not go by, for they may be the ones that the user cares about. */
export function withUnreadLines(judgement: Judgement, problem: Problem): Judgement {
  const unread = withWrittenExamples(problem).notices.map(({ reason }) => reason);
  return unread.length > 0 ? { ...judgement, notes: [...(judgement.notes ?? []), ...unread] } : judgement;
}

function noticeOfAside({ input }: Case): ImportNotice {
  const remedy = `If ${calleeOf(input)} is the function to write, say "Write ${calleeOf(input)}(…)".`;
  return { reason: `Not used as an example: ${shortened(input, 80)}\n${remedy}` };
}

/** A whole example may have been typed as the input. */
function asInputAndOutput(example: Case): Case {
  const { input, expected } = example;
  if (isStaged(example)) return example;
  if (expected === undefined) {
    const [whole, ...others] = findExamples(input).examples;
    return whole && others.length === 0 ? { ...example, ...whole } : example;
  }
  // A lone word such as "error" may be just what a program prints.
  return /^(?:should |must )?(?:raise|throw)/i.test(expected)
    ? { ...example, expected: asRaised(expected) ?? expected }
    : example;
}
