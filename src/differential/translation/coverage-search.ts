import sortBy from 'lodash/sortBy';
import { Random } from '../../inputs/generation/random';
import type { ProbeReadings } from '../../languages/common/writing/probes';
import { formatValue, type Value } from '../../problem/values';
import { partsIn, type InputPart } from './input-parts';

/** Runs a probed program. Gives nothing for an input that the two sides cannot take, or that runs too long. */
export type Trace = (input: Value[]) => Promise<ProbeReadings | undefined>;

interface TracedInput extends ProbeReadings {
  input: Value[];
}

/** A number that the search can vary: a number in the input, or the length of a text or a list in it. */
export interface SearchVariable {
  value: number;
  setTo(value: number): Value[] | undefined;
}

const mostRuns = 600;
const mostVariables = 10;
const mostPairs = 100;
const longest = 300;
/** A text is cheap to pass, and code that limits one's length often allows thousands of characters. */
const longestSoughtText = 10_000;
const triesOfEachGoal = 2;
const mostSecantSteps = 5;
/** An operand that is divided down does not move for a small step. */
const firstSteps = [1, 16, 1024];

export interface Search {
  trace: Trace;
  /** How deep the arguments lie in an input. What is above them is left as it is. */
  depth: number;
  /** The texts that the code looks for. */
  tokens: string[];
  /** Whether a comparison is worth aiming at. */
  isWanted: (site: number) => boolean;
}

/**
 * Finds inputs that reach statements, or outcomes of comparisons, which the seeds do not. A wrong `>` for `>=` shows
 * only where the operands are equal, so each comparison is brought to equality, and to either side of it.
 */
export async function searchedInputs(seeds: Value[][], search: Search): Promise<Value[][]> {
  const aimed = await new BranchSearch(search).from(seeds);
  return [...aimed, ...withTokenPairs(seeds, search), ...(await mutatedTexts([...seeds, ...aimed], search))];
}

/**
 * Pairs of tokens in the first text of an input, which depend on the code alone. A regular expression's work
 * leaves no mark on the path, so mutation would bring two tokens together only by luck.
 */
export function withTokenPairs(
  seeds: Value[][],
  { depth, tokens }: Pick<Search, 'depth' | 'tokens'>,
): Value[][] {
  const isText = ({ value }: InputPart): boolean => typeof value === 'string';
  const text = partsIn(seeds.find((it) => partsIn(it, depth).some(isText)) ?? [], depth).find(isText);
  const pairs = tokens.flatMap((first) => tokens.map((second) => `a${first}b${second}c`));
  return text ? new Random(1).shuffled(pairs).slice(0, mostPairs).map(text.replaced) : [];
}

/** A parser's faults show where its branches combine. A changed text is kept if it takes a new path, to be changed again. */
async function mutatedTexts(seeds: Value[][], { trace, depth, tokens }: Search): Promise<Value[][]> {
  const textsIn = (input: Value[]): InputPart[] =>
    partsIn(input, depth).filter(({ value }) => typeof value === 'string');
  const paths = new Set<string>();
  const takesNewPath = async (input: Value[]): Promise<boolean> => {
    const readings = await trace(input);
    const outcomes = new Set(
      readings?.comparisons.map(([site, left, right]) => `${site}:${left < right ? '<' : left > right}`),
    );
    const path = readings && [...readings.statements, ...outcomes].sort().join();
    return path !== undefined && paths.size < paths.add(path).size;
  };
  const withTexts = sortBy(seeds, (it) => formatValue(it).length).filter((it) => textsIn(it).length > 0);
  const parents: Value[][] = [];
  for (const seed of withTexts) if (await takesNewPath(seed)) parents.push(seed);

  const random = new Random(1);
  const found: Value[][] = [];
  // Each new path earns more tries.
  for (let run = 0; parents.length > 0 && run < Math.min(2 * mostRuns, 150 + 50 * paths.size); run++) {
    let input = random.pick(random.chance(0.7) ? parents : withTexts);
    for (let edits = random.between(1, 3); edits > 0; edits--) {
      const [{ value, replaced }, other] = [random.pick(textsIn(input)), random.pick(textsIn(input))];
      input = replaced(mutated(value as string, other.value as string, tokens, random));
    }
    const isNew = await takesNewPath(input);
    if (isNew) parents.push(input);
    // What a library does with a text leaves no mark on the path.
    if (isNew || (run % 2 === 0 && run < mostRuns)) found.push(input);
  }
  return found;
}

export function mutated(text: string, other: string, tokens: string[], random: Random): string {
  const letters = [...text];
  const start = random.pick([0, letters.length, random.between(0, letters.length)]);
  const cut = random.pick([0, 0, 1, random.between(0, letters.length)]);
  const piece = letters.slice(start, start + Math.max(cut, 1)).join('');
  const token = (): string =>
    random.pick(tokens.length > 0 && random.chance(0.7) ? tokens : [' ', 'a', 'Z', '0', '19']);
  const [known, several] = [token(), Array.from({ length: random.between(2, 8) }, token).join('')];
  const put = random.pick([known, known, known, several, several, '', piece + piece, piece.toUpperCase()]);
  if (random.chance(0.15)) return random.pick([other, other.toUpperCase(), text + other]).slice(0, longest);
  return letters.toSpliced(start, cut, put).slice(0, longest).join('');
}

class BranchSearch {
  private readonly reached = new Set<string>();
  private readonly tries = new Map<string, number>();
  /** The inputs that reached something new, each of which is searched around in its turn. */
  private readonly frontier: TracedInput[] = [];
  private readonly found: Value[][] = [];
  private runsLeft = Infinity;

  constructor(private readonly search: Search) {}

  async from(seeds: Value[][]): Promise<Value[][]> {
    for (const seed of seeds) await this.visit(seed);
    this.found.length = 0;
    this.runsLeft = mostRuns;
    for (const traced of this.frontier) {
      for (const [site, left, right] of traced.comparisons.filter(([at]) => this.search.isWanted(at))) {
        if (typeof left === 'string' && typeof right === 'string')
          await this.equate(traced, site, left, right);
        else await this.balance(traced, site);
      }
    }
    return this.found;
  }

  private async visit(input: Value[] | undefined, isAtEdge = false): Promise<TracedInput | undefined> {
    const readings = input && this.runsLeft-- > 0 ? await this.search.trace(input) : undefined;
    if (!input || !readings) return undefined;
    const traced = { ...readings, input };
    const before = this.reached.size;
    for (const statement of readings.statements) this.reached.add(String(statement));
    for (const comparison of readings.comparisons) this.reached.add(outcomeOf(comparison));
    const isNew = this.reached.size > before;
    if (isNew) this.frontier.push(traced);
    if (isNew || isAtEdge) this.found.push(input);
    return traced;
  }

  private mayTry(goal: string): boolean {
    const tries = this.tries.get(goal) ?? 0;
    this.tries.set(goal, tries + 1);
    return tries < triesOfEachGoal && this.runsLeft > 0;
  }

  /** Puts one operand in place of the other, wherever the input holds it. */
  private async equate({ input }: TracedInput, site: number, left: string, right: string): Promise<void> {
    if (this.reached.has(outcomeOf([site, right, right])) || !this.mayTry(`${site} ${right}`)) return;
    for (const [from, to] of [
      [left, right],
      [right, left],
    ] as const) {
      for (const { value, replaced } of partsIn(input, this.search.depth).slice(0, 2 * mostVariables)) {
        const at = typeof value === 'string' ? value.toLowerCase().indexOf(from.toLowerCase()) : -1;
        if (typeof value === 'string' && at >= 0)
          await this.visit(replaced(value.slice(0, at) + to + value.slice(at + from.length)));
      }
    }
  }

  /** Varies each variable until the operands are equal, and keeps the inputs around that point. */
  private async balance(start: TracedInput, site: number): Promise<void> {
    const isDone = (): boolean => [-1, 0, 1].every((gap) => this.reached.has(outcomeOf([site, gap, 0])));
    if (isDone() || !this.mayTry(String(site))) return;
    for (const variable of variablesOf(start.input, this.search.depth)) {
      const root = await this.rootOf(variable, gapAt(start, site), site);
      if (root === undefined) continue;
      const whole = Math.round(root);
      const exact = Number.isInteger(variable.value) ? [] : [Number(root.toFixed(4))];
      for (const value of [...exact, whole, whole - 1, whole + 1])
        await this.visit(variable.setTo(value), true);
      if (isDone()) return;
    }
  }

  /** Where the gap between the operands closes, by the secant method. */
  private async rootOf(
    variable: SearchVariable,
    firstGap: number | undefined,
    site: number,
  ): Promise<number | undefined> {
    if (firstGap === undefined) return undefined;
    const gapWith = async (value: number): Promise<number | undefined> =>
      gapAt(await this.visit(variable.setTo(value)), site);
    let [before, gapBefore] = [variable.value, firstGap];
    let [value, gap]: [number, number | undefined] = [before, gapBefore];
    for (const step of firstSteps) if (gap === gapBefore) gap = await gapWith((value = before + step));
    for (let steps = 0; steps < mostSecantSteps && gap !== undefined && gap !== gapBefore; steps++) {
      const next = value - (gap * (value - before)) / (gap - gapBefore);
      if (Math.abs(next - value) < 1) return next;
      [before, gapBefore, value] = [value, gap, Math.round(next)];
      gap = await gapWith(value);
    }
    return undefined;
  }
}

export function outcomeOf([site, left, right]: ProbeReadings['comparisons'][number]): string {
  if (typeof left === 'string' || typeof right === 'string')
    return left === right ? `${site}=${right}` : `${site}≠`;
  const gap = left - right;
  return `${site}:${Math.sign(gap) * Math.min(2, Math.ceil(Math.abs(gap)))}`;
}

/** Of the times that a comparison was made, the smallest difference between its operands. */
function gapAt(traced: TracedInput | undefined, site: number): number | undefined {
  return traced?.comparisons
    .flatMap(([at, left, right]) =>
      at === site && typeof left === 'number' && typeof right === 'number' ? left - right : [],
    )
    .sort((a, b) => Math.abs(a) - Math.abs(b))[0];
}

export function variablesOf(input: Value[], depth: number): SearchVariable[] {
  const variables = partsIn(input, depth).flatMap(({ value, replaced }): SearchVariable[] => {
    if (typeof value === 'number') return [{ value, setTo: replaced }];
    if (typeof value !== 'string' && !Array.isArray(value)) return [];
    const items = typeof value === 'string' ? [...(value || 'a')] : value;
    const setTo = (length: number): Value[] | undefined => {
      if (
        length < 0 ||
        length > (typeof value === 'string' ? longestSoughtText : longest) ||
        items.length === 0
      )
        return undefined;
      const resized = Array.from({ length }, (_, at) => items[at % items.length] ?? null);
      return replaced(typeof value === 'string' ? (resized as string[]).join('') : resized);
    };
    return [{ value: [...value].length, setTo }];
  });
  return variables.slice(0, mostVariables);
}
