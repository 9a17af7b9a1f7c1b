// Running a changed line is seldom enough to show the change. Its comparisons have to be at their edges, and what they
// decide has to reach the result. So this search stays with the inputs that run such a line, and varies them.
import sortBy from 'lodash/sortBy';
import { Random } from '../../inputs/generation/random';
import type { ProbeReadings } from '../../languages/common/writing/probes';
import { formatValue, type Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import { mutated, outcomeOf, variablesOf, type SearchVariable } from './coverage-search';
import { partsIn } from './input-parts';
import { batchesFor } from './inputs';
import { sides } from './matching';
import { definitionsReachedFrom, linesOf } from './parsed-program';
import { tokensIn } from './patterns';
import type { Routine } from './routine';
import type { Unit } from './unit';

type Call = [name: Value, args: Value];

const mostVariations = 400;
const mostEdgeRuns = 500;
const mostEdgeStarts = 6;
const mostCalls = 12;
/** How many times longer each step towards an edge is than the last, and how many may leave the operands as they were. */
const stepGrowth = 16;
const mostIdleSteps = 4;

/** Inputs that run these lines of the new code, in as many ways as can be found. */
export async function inputsThrough(
  lines: number[],
  unit: Unit,
  seeds: Value[][],
  tracer: Tracer,
): Promise<Value[][]> {
  const search = new ChangeSearch(lines, unit, tracer);
  for (const seed of sortBy(seeds, (it) => formatValue(it).length)) await search.visit(seed);
  await search.vary(seeds, mostVariations / 2);
  await search.findEdges();
  await search.vary(seeds, mostVariations / 2);
  return [...search.found.values()];
}

class ChangeSearch {
  readonly found = new Map<string, Value[]>();
  /** For each changed line, and each outcome of a comparison on one, an input for each path that leads there. */
  private readonly pools = new Map<string, Map<string, Value[]>>();
  private readonly random = new Random(1);
  private readonly depth: number;
  private readonly tokens: string[];
  private edgeRunsLeft = mostEdgeRuns;

  constructor(
    private readonly lines: number[],
    private readonly unit: Unit,
    private readonly tracer: Tracer,
  ) {
    this.depth = unit.methods ? 3 : 1;
    this.tokens = [...new Set(sides.flatMap((it) => tokensIn(unit.code[it])))];
  }

  async visit(input: Value[] | undefined): Promise<ProbeReadings | undefined> {
    const { unit, tracer, lines } = this;
    const own =
      input && !tracer.isSpent && unit.inputFor('original', input) && unit.inputFor('translation', input);
    const readings = own ? await tracer.trace(own) : undefined;
    if (!input || !readings) return undefined;
    const goals = [
      ...readings.statements.filter((it) => lines.includes(tracer.probed.lines[it] ?? 0)).map(String),
      ...readings.comparisons.filter(([site]) => this.isChanged(site)).map(outcomeOf),
    ];
    const path = readings.statements.toSorted().join();
    for (const goal of goals) {
      const pool = this.pools.get(goal) ?? new Map<string, Value[]>();
      if (!pool.has(path)) this.pools.set(goal, pool.set(path, input));
    }
    if (goals.length > 0) this.found.set(formatValue(input), input);
    return readings;
  }

  /** A goal that few inputs meet gets as many tries as one that most do. */
  async vary(seeds: Value[][], runs: number): Promise<void> {
    const { random } = this;
    const calls = this.callsToAdd();
    for (let run = 0; run < runs && seeds.length > 0; run++) {
      const pool = this.pools.size > 0 && random.chance(0.8) && random.pick([...this.pools.values()]);
      let input = random.pick(pool ? [...pool.values()] : seeds);
      for (let edits = random.between(1, 2); edits > 0; edits--)
        input =
          calls.all.length > 0 && random.chance(0.5)
            ? this.withCall(
                input,
                random.pick(calls.near.length > 0 && random.chance(0.6) ? calls.near : calls.all),
              )
            : this.withPartChanged(input, random.pick(seeds));
      await this.visit(input);
    }
  }

  /** Brings each comparison on a changed line to equality, from several of the inputs that make it. */
  async findEdges(): Promise<void> {
    const starts = this.tracer.probed.sites.flatMap((_, site) =>
      [...this.pools]
        .filter(([goal]) => new RegExp(`^${site}\\D`).test(goal))
        .flatMap(([, pool]) => [...pool.values()].map((input, turn) => ({ site, input, turn })))
        .sort((a, b) => a.turn - b.turn)
        .slice(0, mostEdgeStarts),
    );
    for (const { site, input } of sortBy(starts, 'turn')) {
      const gap = gapAt(await this.visit(input), site);
      for (const variable of gap ? [...variablesOf(input, this.depth), ...lettersOf(input, this.depth)] : [])
        if (gap && !(await this.closeGap(variable, site, gap, 1)))
          await this.closeGap(variable, site, gap, -1);
    }
  }

  /** Takes ever longer steps until the operands have crossed, and then halves the last. That needs no even slope. */
  private async closeGap(
    variable: SearchVariable,
    site: number,
    firstGap: number,
    direction: number,
  ): Promise<boolean> {
    const gapWith = async (value: number): Promise<number | undefined> =>
      this.edgeRunsLeft-- > 0 ? gapAt(await this.visit(variable.setTo(value)), site) : undefined;
    let [near, nearGap, idle] = [variable.value, firstGap, 0];
    let far: number | undefined;
    for (let step = direction; idle <= mostIdleSteps; step *= stepGrowth) {
      const value = far === undefined ? near + step : near + Math.trunc((far - near) / 2);
      if (value === far || (value === near && far !== undefined)) return false;
      const gap = await gapWith(value);
      if (gap === 0) return true;
      // A value that the input cannot hold, or that takes another path, bounds the search as a crossing does.
      if (gap === undefined || gap * firstGap < 0) far = value;
      else if (Math.abs(gap) > Math.abs(nearGap)) return false;
      else [near, nearGap, idle] = [value, gap, gap === nearGap && far === undefined ? idle + 1 : 0];
      if (this.edgeRunsLeft <= 0) break;
    }
    return false;
  }

  private withPartChanged(input: Value[], other: Value[]): Value[] {
    const { random, depth } = this;
    const parts = partsIn(input, depth);
    if (parts.length === 0) return input;
    const { value, path, replaced } = random.pick(parts);
    const alike = partsIn(other, depth).filter((it) => it.path === path && typeof it.value === typeof value);
    const borrowed = alike.length > 0 ? random.pick(alike).value : value;
    if (random.chance(0.3)) return replaced(borrowed);
    if (typeof value === 'string') return replaced(mutated(value, borrowed as string, this.tokens, random));
    if (typeof value === 'number') return replaced(random.pick([value + 1, value - 1, -value || 0, 0, 1]));
    if (typeof value === 'boolean') return replaced(!value);
    if (!Array.isArray(value) || value.length === 0) return replaced(borrowed);
    const at = random.between(0, value.length - 1);
    return replaced(random.chance(0.5) ? value.toSpliced(at, 1) : value.toSpliced(at, 0, random.pick(value)));
  }

  /** An earlier call sets the instance up for the changed line, and a later one shows what that did. */
  private withCall(sequence: Value[], [name, args]: Call): Value[] {
    const [names, lists] = sequence as [Value[], Value[]];
    const at = this.random.chance(0.5) ? names.length : this.random.between(1, names.length);
    return [
      names.toSpliced(at, 0, name).slice(0, mostCalls),
      lists.toSpliced(at, 0, args).slice(0, mostCalls),
    ];
  }

  /** Of a large class's methods, few lead to the change. */
  private callsToAdd(): { all: Call[]; near: Call[] } {
    const { unit, lines } = this;
    if (!unit.methods) return { all: [], near: [] };
    const program = unit.programs.translation;
    const isEdited = (definition: Parameters<typeof linesOf>[1]): boolean => {
      const [first, last] = linesOf(program, definition);
      return lines.some((line) => first <= line && line <= last);
    };
    const holdsChange = ({ translation }: Routine): boolean => isEdited(translation);
    const leadsToChange = ({ translation }: Routine): boolean =>
      definitionsReachedFrom(program, [translation]).some(isEdited);
    const nearest = unit.methods.filter(unit.methods.some(holdsChange) ? holdsChange : leadsToChange);
    const all = [
      ...batchesFor(unit)
        .flat()
        .flatMap((it) => unit.callsOf(it).slice(1)),
      ...nearest.flatMap((routine) =>
        [...routine.documented, ...routine.suggested].map((args) => ({ routine, args })),
      ),
    ];
    const asCalls = (calls: typeof all): Call[] => calls.map(({ routine, args }) => [routine.name, args]);
    return { all: asCalls(all), near: asCalls(all.filter(({ routine }) => nearest.includes(routine))) };
  }

  private isChanged(site: number): boolean {
    return this.lines.includes(this.tracer.probed.sites[site] ?? 0);
  }
}

/** Of the times that a comparison was made, the least distance between its operands. A letter counts as its code. */
function gapAt(readings: ProbeReadings | undefined, site: number): number | undefined {
  const numberOf = (it: number | string): number =>
    typeof it === 'number' ? it : it.length === 1 ? it.charCodeAt(0) : NaN;
  const gaps = readings?.comparisons.flatMap(([at, left, right]) =>
    at === site ? numberOf(left) - numberOf(right) : [],
  );
  return sortBy(gaps?.filter(Number.isFinite), Math.abs)[0];
}

/** The codes of the first and the last letter of the first few texts. */
function lettersOf(input: Value[], depth: number): SearchVariable[] {
  const isLetter = (code: number): boolean =>
    code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return partsIn(input, depth)
    .filter(({ value }) => typeof value === 'string' && value !== '')
    .slice(0, 3)
    .flatMap(({ value, replaced }) => {
      const letters = [...(value as string)];
      return [...new Set([0, letters.length - 1])].map((at) => ({
        value: letters[at]?.codePointAt(0) ?? 0,
        setTo: (code: number) =>
          isLetter(code) ? replaced(letters.with(at, String.fromCodePoint(code)).join('')) : undefined,
      }));
    });
}
