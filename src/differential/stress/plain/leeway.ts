import { readInput } from '../../../judge/cases';
import { consultChecker, corrupted, type Claim } from '../../../judge/checker';
import { withQuestions, type Judgement } from '../../../judge/judgement';
import { hasSameInput, type Case, type Problem } from '../../../problem/problem';
import type { Program } from '../../../problem/program';
import { eitherWillDo, type Question } from '../../../problem/question';
import { isRecord, parseValue, tryParseValue, type Value } from '../../../problem/values';
import { bySize, questionAbout } from './report';
import type { Setting, Side } from './side';
import { differenceFrom, shrunk, type Sides, type Trial } from './trials';

/**
 * One point on which a task may be read in two ways. Either the reference has been changed to read it as the solution
 * does, and `example` keeps what it gave before, or a checker tells the differences that come of it.
 */
export type Leeway = {
  /** What to ask the user. It is absent once the task or the user has allowed both readings. */
  question?: string;
  /** The words that allow them. */
  quote?: string;
} & ({ example: Case; checker?: undefined } | { checker: Program });

/** The points that reviews have found open, and those on which the user has said that either will do. */
export class Leeways {
  private readonly all: Leeway[];
  /** The inputs on which the user has said so. */
  readonly waived: Case[];

  constructor({ clarifications = [] }: Problem) {
    this.all = clarifications.flatMap(({ checker }) => (checker ? { checker } : []));
    this.waived = clarifications.flatMap((it) => (it.answer === eitherWillDo && it.case) || []);
  }

  get questions(): string[] {
    return [...new Set(this.all.flatMap(({ question }) => question ?? []))];
  }

  /** The inputs on which the reference has been changed to follow a solution. */
  get followed(): Case[] {
    return this.all.flatMap((it) => (it.checker ? [] : it.example));
  }

  /** Whether the reference now takes a side that the user has yet to confirm. */
  get isReferenceBent(): boolean {
    return this.all.some(({ question, checker }) => question !== undefined && !checker);
  }

  /** The user is not asked twice, whatever a review makes of their answer. */
  add(leeway: Leeway, difference: Trial): void {
    this.all.push(this.isWaived(difference) ? { ...leeway, question: undefined, quote: undefined } : leeway);
  }

  /** The differences that no checker explains, from the smallest up, but first those that the user has seen. */
  async unexplained(trials: Trial[], setting: Setting, { solution }: Sides): Promise<Trial[]> {
    let rest = trials.filter(({ status }) => status === 'differs');
    for (const { checker } of this.all) {
      const covered = new Set(checker && (await coveredBy(checker, rest, setting, solution)));
      rest = rest.filter((it) => !covered.has(it));
    }
    return rest.sort((a, b) => Number(this.isWaived(b)) - Number(this.isWaived(a)) || bySize(a, b));
  }

  isWaived(difference: Trial): boolean {
    return this.waived.some((it) => hasSameInput(it, difference.case));
  }

  /** Adds a question or a note for each point on which this solution still differs. */
  async conclude(agreement: Judgement, trials: Trial[], setting: Setting, sides: Sides): Promise<Judgement> {
    const questions = new Map<string, Question>();
    const notes = new Set(agreement.notes);
    for (const leeway of this.all) {
      const { question, quote, checker } = leeway;
      const instance =
        question !== undefined && questions.has(question)
          ? undefined
          : await instanceOf(leeway, trials, setting, sides);
      if (instance && question) questions.set(question, questionAbout(instance, question, { checker }));
      else if (instance)
        notes.add(
          quote
            ? `The reference read one point in another way, which these words allow: “${quote}”`
            : 'The reference read one point in another way, where you said that either will do.',
        );
    }
    return withQuestions([...questions.values()], { ...agreement, notes: [...notes] });
  }
}

/** A smallest difference on a point, if the solution has one. */
async function instanceOf(
  leeway: Leeway,
  trials: Trial[],
  setting: Setting,
  sides: Sides,
): Promise<Trial | undefined> {
  if (!leeway.checker) return differenceFrom(sides.solution, leeway.example);
  const covered = (some: Trial[]): Promise<Trial[]> =>
    coveredBy(leeway.checker, some, setting, sides.solution);
  const [smallest] = (await covered(trials.filter(({ status }) => status === 'differs'))).sort(bySize);
  return smallest && leeway.question
    ? shrunk(sides, smallest, async (other) => (await covered([other])).length > 0)
    : smallest;
}

/** A difference as a checker is given it. An error is its text, such as "raises ValueError". */
export function claimOf({ case: example, result }: Trial, { signature }: Side): Claim {
  const { input, args = [], files = {}, expected = '', expectedFiles = {} } = example;
  const { output = '', outputFiles = {} } = result;
  if (signature.shape === 'stdin')
    return {
      input: [args, input, files],
      output: [output, outputFiles],
      expected: [expected, expectedFiles],
    };
  const valueOf = (text: string): Value => (tryParseValue(text) === undefined ? text : parseValue(text));
  return { input: readInput(signature, input), output: valueOf(output), expected: valueOf(expected) };
}

/** Those of the differences that a checker lays on its point. Code that gives nothing at all is no reading of a task. */
async function coveredBy(
  checker: Program,
  differences: Trial[],
  { workbench, signal }: Setting,
  solution: Side,
): Promise<Trial[]> {
  const answered = differences.filter(({ result }) => result.output !== undefined);
  if (answered.length === 0) return [];
  const rulings = await consultChecker(
    workbench,
    checker,
    answered.map((it) => claimOf(it, solution)),
    signal,
  );
  return answered.filter((_, at) => rulings[at] === true);
}

/** Why a checker cannot stand for the point that a difference shows, if it cannot. */
export async function faultOfLeeway(
  checker: Program,
  difference: Trial,
  { workbench, signal }: Setting,
  solution: Side,
): Promise<string | undefined> {
  const claim = claimOf(difference, solution);
  const [own, nonsense] = await consultChecker(
    workbench,
    checker,
    [claim, { ...claim, output: nonsenseLike(claim.output, solution) }],
    signal,
  );
  if (own !== true)
    return `check does not return True for this very input.${typeof own === 'object' ? `\n${own.failure}` : ''}`;
  return nonsense === true
    ? 'check returns True for an output that is nonsense. It has to look at `output`, and accept only what a fair reading gives.'
    : undefined;
}

/** Of the output's form, so that a checker has no other reason to refuse it. The other boolean would be a fair answer. */
function nonsenseLike(output: Value, { signature }: Side): Value {
  if (signature.shape !== 'stdin') return corrupted(typeof output === 'boolean' ? 0 : output);
  const [printed = '', files] = [output].flat();
  return [
    corrupted(printed),
    isRecord(files) ? Object.fromEntries(Object.keys(files).map((name) => [name, corrupted('')])) : {},
  ];
}
