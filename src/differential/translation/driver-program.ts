import type { RunResult } from '../../execution/run-result';
import type { Runner } from '../../execution/runner';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import type { Program } from '../../problem/program';
import { plainName } from '../../problem/signature';
import { formatValue, isRecord, keyOf, tryParseValue, type Value } from '../../problem/values';
import { shortened } from '../../wording';
import type { Caller } from './caller';
import { mutantsOf } from './mutants';

export interface DriverProgramRequest {
  program: Program;
  /** Lines such as the driver will read. */
  sample: string;
  vet: (driver: string) => Promise<Judgement>;
}

/** Gives code that, put after a program, calls its functions on the lines of standard input. */
export type DriverProgramWriter = (request: DriverProgramRequest) => Promise<string | undefined>;

/** A crash costs a whole batch its answers, which are then asked for one by one. */
const batchSize = 32;

/** Calls into a program in a language that has no harness, through a driver. */
export class DriverProgramCaller implements Caller {
  /** Answers that were fetched ahead. Each serves once, so that asking again runs the code again. */
  private readonly ahead = new Map<string, RunResult>();
  /** By member, calls that were answered, with their answers. */
  private readonly answered = new Map<string, Map<string, string>>();

  private constructor(
    readonly runner: Runner,
    private readonly parts: DriverProgram,
  ) {}

  /** The judgement says what is wrong with a driver that does not build, or does not answer the sample calls. */
  static async open(parts: DriverProgram, samples: Value[][]): Promise<DriverProgramCaller | Judgement> {
    const { runner, failure } = await build(parts, parts.program.code);
    if (!runner) return failure;
    const lines = samples.map((call) => lineFor(call, parts.classes));
    const results = await Promise.all(lines.map((line) => answersTo(runner, [line], parts.signal)));
    const fault = results.flat().find((it) => !it.ok);
    if (results.flat().some(({ ok }) => ok) || !fault || fault.ok)
      return new DriverProgramCaller(runner, parts);
    await runner.close();
    return fault.verdict === 'unchecked' && !runner.hasStarted
      ? notRun(fault.reason)
      : { verdict: 'runtime-error', checks: [], cases: [], reason: fault.reason };
  }

  async expect(calls: Value[][]): Promise<void> {
    const lines = calls.map((call) => lineFor(call, this.parts.classes));
    for (let start = 0; start < lines.length; start += batchSize) {
      const batch = lines.slice(start, start + batchSize);
      const results = await answersTo(this.runner, batch, this.parts.signal);
      if (results.length === batch.length) results.forEach((it, at) => this.ahead.set(batch[at] ?? '', it));
    }
  }

  async call(call: Value[], timeMs?: number): Promise<RunResult> {
    const line = lineFor(call, this.parts.classes);
    const fetched = this.ahead.get(line);
    this.ahead.delete(line);
    // Each call starts the language's runtime, which a short limit does not allow for.
    const [result = unanswered] = fetched
      ? [fetched]
      : await answersTo(this.runner, [line], this.parts.signal, timeMs && timeMs + 3000);
    const member = withoutAlias(call[0] ?? '');
    const answers = this.answered.get(member) ?? new Map<string, string>();
    if (result.ok && answers.size < batchSize)
      this.answered.set(member, answers.set(line, formatValue(result.output)));
    return result;
  }

  restart(): Promise<void> {
    return Promise.resolve();
  }

  /** Whether the answers for a member change when its code is broken. If not, the driver may be making them up. */
  async dependsOnCodeOf(member: string): Promise<boolean> {
    const answers = this.answered.get(member) ?? new Map<string, string>();
    for (const { code, lacksMember } of mutantsOf(this.parts.program, member)) {
      const { runner, failure } = await build(this.parts, code);
      if (!runner && lacksMember && failure.verdict === 'compile-error') return true;
      if (!runner) continue;
      const results = await answersTo(runner, [...answers.keys()], this.parts.signal).finally(() =>
        runner.close(),
      );
      const outputs = results.map((it) => (it.ok ? formatValue(it.output) : it.verdict));
      if (outputs.join('\n') !== [...answers.values()].join('\n')) return true;
    }
    return false;
  }
}

export interface DriverProgram {
  workbench: Workbench;
  program: Program;
  driver: string;
  /** The members whose input is a sequence of calls, by their plain names. */
  classes: Set<string>;
  signal?: AbortSignal;
}

const unanswered = { ok: false, verdict: 'unchecked', reason: 'The driver printed no answer.' } as const;

/** A call as the driver reads it. */
export function lineFor([member = '', ...args]: Value[], classes: Set<string>): string {
  if (!classes.has(plainName(keyOf(member))))
    return formatValue({ call: withoutAlias(member), arguments: args });
  const [names, lists] = args as [Value[], Value[]];
  const [first, ...then] = names.map((call, at) => ({
    call: withoutAlias(call),
    arguments: lists[at] ?? [],
  }));
  return formatValue({ ...first, then });
}

/** A driver tells overloads apart by their arguments. */
function withoutAlias(name: Value): string {
  return keyOf(name).replace(/#\d+$/, '');
}

function build(
  { workbench, program, driver, signal }: DriverProgram,
  code: string,
): ReturnType<Workbench['build']> {
  return workbench.build({ ...program, code: `${code}\n${driver}` }, { shape: 'stdin' }, { signal });
}

/** One result for each answer that the driver printed, or a single one that says why it did not get to the end. */
async function answersTo(
  runner: Runner,
  lines: string[],
  signal?: AbortSignal,
  timeMs?: number,
): Promise<RunResult[]> {
  const [run = unanswered] = await runner.run([`${lines.join('\n')}\n`], { signal, timeMs, recheck: false });
  if (!run.ok) return [run];
  const results = readAnswers(keyOf(run.output));
  const reason = `The driver printed no answer that can be read. It printed: ${shortened(keyOf(run.output), 300)}`;
  return results.length > 0 ? results : [{ ...unanswered, reason }];
}

/** What the code itself prints between the answers is passed over. */
export function readAnswers(output: string): RunResult[] {
  return [...output.matchAll(/\{\s*"(?:result|error)"\s*:.*/g)].map(([line]): RunResult => {
    const answer = tryParseValue(line);
    if (!isRecord(answer)) return unanswered;
    if (answer.error === undefined) return { ok: true, output: answer.result ?? null };
    return { ok: false, verdict: 'runtime-error', reason: keyOf(answer.error) };
  });
}
