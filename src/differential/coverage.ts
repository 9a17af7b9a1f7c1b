import type { Input, RunResult, Staging } from '../execution/run-result';
import type { Runner } from '../execution/runner';
import { isLimit } from '../execution/verdict';
import type { Builder, BuildOptions } from '../judge/builder';
import { withTree } from '../languages/common/parsing/parser';
import {
  Probes,
  readerName,
  statementsInJournal,
  type ProbeOptions,
  type ProbeReadings,
} from '../languages/common/writing/probes';
import { languageNamed } from '../languages/registry';
import type { Program } from '../problem/program';
import type { FunctionSignature, Signature } from '../problem/signature';
import { formatValue } from '../problem/values';

/** How much of a program ran. Only the lines of statements inside functions count. */
export interface Coverage {
  lines: number;
  /** Counted from 1. */
  unreached: number[];
}

export interface ProbedProgram extends Program {
  /** The line of each statement, and of each comparison, in the program itself. */
  lines: number[];
  sites: number[];
}

/** Evidence from inputs that ran less than this share of the lines is thin. */
const nearlyAll = 0.9;
const limitMs = 1000;
const mostRunaways = 3;

const reader: FunctionSignature = {
  shape: 'function',
  name: readerName,
  params: [],
  returns: { kind: 'string' },
};

/** Nothing for a language whose coverage Assay does not measure. */
export async function withProbes(
  program: Program,
  options: ProbeOptions,
): Promise<ProbedProgram | undefined> {
  const { syntax, semantics } = languageNamed(program.language);
  const instrument = semantics?.instrument;
  if (!syntax || !instrument) return undefined;
  const probes = new Probes(options);
  const code = program.code.replace(/^\ufeff/, '');
  await withTree(syntax.grammar, syntax.prepare?.(code) ?? code, (root) => instrument(root, probes));
  const { lines, sites } = probes;
  // The grammar may have been given line breaks that the code does not have.
  const prepared = syntax.prepare?.(code).split('\n');
  const own = (line: number): number =>
    prepared ? code.slice(0, prepared.slice(0, line - 1).join('\n').length + 1).split('\n').length : line;
  return {
    ...program,
    code: probes.appliedTo(code),
    skipsTypeCheck: true,
    lines: lines.map(own),
    sites: sites.map(own),
  };
}

/** A line counts as reached only if every statement on it is among those that ran. */
export function linesReached(lines: number[], statements: Iterable<number>): number[] {
  const ran = new Set(statements);
  const unreached = new Set(lines.filter((_, statement) => !ran.has(statement)));
  return [...new Set(lines)].filter((line) => !unreached.has(line));
}

export function coverageByLines(lines: number[], reached: number[]): Coverage {
  const [all, ran] = [new Set(lines), new Set(reached)];
  return { lines: all.size, unreached: [...all].filter((line) => !ran.has(line)).sort((a, b) => a - b) };
}

export function coverageOf(lines: number[], statements: Iterable<number>): Coverage {
  return coverageByLines(lines, linesReached(lines, statements));
}

export function isThin({ lines, unreached }: Coverage): boolean {
  return lines - unreached.length < nearlyAll * lines;
}

/** @param whose As in "the original's". */
export function describeCoverage({ lines, unreached }: Coverage, whose: string): string {
  if (unreached.length === 0) return `All of ${whose} lines ran.`;
  const share = Math.floor((100 * (lines - unreached.length)) / lines);
  const shown = unreached.slice(0, 20).join(', ') + (unreached.length > 20 ? ' and more' : '');
  return `${share}% of ${whose} lines ran. No input reached line${unreached.length > 1 ? 's' : ''} ${shown}.`;
}

/** Runs a copy of a program that has probes in it. Answers come from the program itself, so a probe changes none. */
export class Tracer {
  private readonly known = new Map<string, ProbeReadings | undefined>();
  private whileLoading: number[] = [];
  private runaways = 0;

  private constructor(
    private readonly runner: Runner,
    readonly probed: ProbedProgram,
    /** The name under which the copy has the one function or class that inputs are for. */
    private readonly member: string | undefined,
    private readonly signal?: AbortSignal,
  ) {}

  /** Takes what `build` does. Gives nothing where coverage cannot be measured, or the copy does not load. */
  static async open(
    builder: Builder,
    program: Program,
    signature: Signature,
    options: BuildOptions = {},
  ): Promise<Tracer | undefined> {
    const isOne = signature.shape === 'function' || signature.shape === 'class';
    const members = isOne ? [signature] : signature.shape === 'module' ? signature.members : undefined;
    if (!members && signature.shape !== 'stdin') return undefined;
    // The probes of comparisons are the likelier to be refused by a compiler, and coverage does without them.
    for (const kind of members ? [{ withOperands: true }, {}] : [{ journal: '-' }]) {
      const probed = await withProbes(program, kind);
      if (!probed) return undefined;
      const withReader: Signature = members ? { shape: 'module', members: [...members, reader] } : signature;
      const { runner, failure } = await builder.build(probed, withReader, options);
      if (!runner && failure.verdict === 'compile-error') continue;
      if (!runner) return undefined;
      const tracer = new Tracer(runner, probed, isOne ? signature.name : undefined, options.signal);
      const loading = members ? await tracer.read() : { statements: [] };
      if (loading) return Object.assign(tracer, { whileLoading: loading.statements });
      await runner.close();
      break;
    }
    return undefined;
  }

  /** Whether so many inputs have run into a limit that a search should end. */
  get isSpent(): boolean {
    return this.runaways >= mostRunaways;
  }

  /** What one input runs, even if it then fails. Nothing for one that runs into a limit. */
  async trace(input: Input, staging?: Staging): Promise<ProbeReadings | undefined> {
    const key = formatValue([input, { ...staging }]);
    if (!this.known.has(key)) {
      const isWhole = typeof input === 'string';
      const result = await this.run(
        this.member && !isWhole ? [this.member, ...input] : input,
        limitMs,
        staging,
      );
      const ranAway = !result.ok && isLimit(result.verdict);
      if (ranAway) this.runaways++;
      const said = `${result.printed ?? ''}${result.ok ? '' : result.reason}`;
      const readings = isWhole
        ? { statements: statementsInJournal(said), comparisons: [] }
        : await this.read();
      this.known.set(key, ranAway ? undefined : readings);
    }
    return this.known.get(key);
  }

  /** The statements that these inputs run, and those that run as the program loads. */
  async statementsRunBy(inputs: Iterable<Input>): Promise<Set<number>> {
    const statements = new Set(this.whileLoading);
    for (const input of inputs) {
      if (statements.size === this.probed.lines.length) break;
      for (const statement of (await this.trace(input))?.statements ?? []) statements.add(statement);
    }
    return statements;
  }

  async coverageBy(inputs: Iterable<Input>): Promise<Coverage> {
    return coverageOf(this.probed.lines, await this.statementsRunBy(inputs));
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  private async run(input: Input, timeMs?: number, staging?: Staging): Promise<RunResult> {
    const options = { timeMs: typeof input === 'string' ? undefined : timeMs, staging, signal: this.signal };
    const keepsProcess = typeof input !== 'string' && input[0] !== readerName;
    const [result] = await this.runner.run([input], {
      ...options,
      keepsProcess,
      recheck: this.runaways === 0,
    });
    return result ?? { ok: false, verdict: 'unchecked', reason: 'Not run.' };
  }

  private async read(): Promise<ProbeReadings | undefined> {
    const result = await this.run([readerName]);
    if (!result.ok || typeof result.output !== 'string') return undefined;
    const { statements, comparisons } = JSON.parse(result.output) as ProbeReadings;
    return {
      statements,
      comparisons: comparisons.filter(([, left, right]) => left !== null && typeof left === typeof right),
    };
  }
}
