import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { messageOf, UserError } from '../errors';
import type { BuildRequest } from '../execution/building';
import { hasOtherFiles } from '../execution/in-project';
import type { ProvenToolchain } from '../execution/proven-toolchain';
import { RunnableBuilder } from '../execution/runnable';
import { Runner, type RunnerParts } from '../execution/runner';
import { signatureOf } from '../execution/signature-of';
import { Toolchains, type ToolchainOptions } from '../execution/toolchains';
import { isFailure, isLimit } from '../execution/verdict';
import { conventions, conventionsOf, isPlain, isSiteCode, type Conventions } from '../languages/conventions';
import { definitionsOf } from '../languages/common/parsing/program';
import { languageNamed, runnableLanguages } from '../languages/registry';
import { CompileError, type Toolchain } from '../languages/common/building/runtime';
import type { Case, Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Signature } from '../problem/signature';
import type { Snapshot } from '../problem/snapshot';
import type { Isolation, Sandbox } from '../sandbox/types';
import { shortened } from '../wording';
import type { Builder, BuildOptions, Built } from './builder';
import { doubtAbout, styleQuestion } from './doubts';
import { discountEnvironmentErrors } from './environment-errors';
import { graderOf } from './grader';
import { diagnosticsIn, grade, judgementOf } from './grading';
import { notRun, withQuestions, type Judgement } from './judgement';
import type { TestBench } from './tests/test-run';

export interface WorkbenchOptions extends ToolchainOptions {
  /** For each case, where the problem sets no limit. */
  timeMs?: number;
  memoryMb?: number;
}

export interface ToolchainReport {
  language: string;
  version?: string;
  path?: string;
  embedded?: boolean;
  /** Why it cannot run here, and what to do about that. */
  remedy?: string;
}

const defaultLimits = { timeMs: 4000, memoryMb: 1024 };
/** One of the user's tests has the time of this many cases. */
const casesPerTest = 30;
const listedFiles = 200;
const keptErrorCharacters = 8000;

/** Builds, runs and judges programs, and keeps their toolchains warm. An abort rejects with the signal's reason. */
export class Workbench implements Builder {
  private readonly tools: Toolchains;
  private readonly runners = new Set<Runner>();
  private readonly pending = new Set<Promise<unknown>>();

  constructor(private readonly options: WorkbenchOptions = {}) {
    this.tools = new Toolchains(options);
  }

  /** For each case, where the problem sets no limit. */
  get usualTimeMs(): number {
    return this.options.timeMs ?? defaultLimits.timeMs;
  }

  /** Gets ready for a program in this language, as while the model is still writing it. */
  warm(language: string, problem?: Problem): void {
    void this.ready(language, problem);
  }

  /** Warms, and settles when that is done. What goes wrong here is reported by the next build. */
  async ready(language: string, problem?: Problem): Promise<void> {
    const toolchain = this.tools
      .toolchain(language)
      .then((it) => it.proven(problem?.signature))
      .then((it) => it.warm?.(this.memoryFor(problem)));
    await this.track(Promise.allSettled([toolchain, definitionsOf({ language, code: '' })]));
  }

  /** Runs a program on a problem's cases. */
  judge(
    problem: Problem,
    program: Program,
    options: { cases?: Case[]; signal?: AbortSignal } = {},
  ): Promise<Judgement> {
    const { cases = [...problem.examples, ...problem.cases], signal } = options;
    const { place } = program;
    return this.uncheckedOnFault(signal, async () => {
      const judgement = await this.judgeOnCases(problem, program, cases, signal);
      if (!isPlain(problem)) return judgement;
      const { verdict } = judgement;
      if (!problem.style && isFailure(verdict) && !isLimit(verdict) && isSiteCode(program.code)) {
        const asOnSite = await this.judgeOnCases({ ...problem, style: 'leetcode' }, program, cases, signal);
        if (!isFailure(asOnSite.verdict)) return withQuestions([styleQuestion], asOnSite);
      }
      return {
        ...discountEnvironmentErrors(judgement, {
          program,
          snapshot: place?.snapshot,
          isolation: judgement.isolation,
        }),
        ...(place && hasOtherFiles(place) && filesSeenIn(place.snapshot, place.path)),
      };
    });
  }

  /** What running a project's tests takes. Its signal also aborts when the workbench closes. */
  async testBench(signal?: AbortSignal): Promise<TestBench> {
    return {
      sandbox: await this.sandbox(),
      hostFor: (language) => this.tools.hostFor(languageNamed(language)),
      testMs: this.usualTimeMs * casesPerTest,
      signal: AbortSignal.any([this.tools.closing, ...(signal ? [signal] : [])]),
    };
  }

  /** Judges by a project's tests, and says what they saw and what confined them. */
  test(
    snapshot: Snapshot,
    judge: (bench: TestBench) => Promise<Judgement>,
    signal?: AbortSignal,
  ): Promise<Judgement> {
    return this.uncheckedOnFault(signal, async () => {
      const bench = await this.testBench(signal);
      const judgement = await this.track(judge(bench));
      const { native } = bench.sandbox;
      return { ...judgement, ...filesSeenIn(snapshot), ...(native && isolationOf(native)) };
    });
  }

  private async judgeOnCases(
    problem: Problem,
    program: Program,
    cases: Case[],
    signal?: AbortSignal,
  ): Promise<Judgement> {
    const signature = await signatureOf(
      problem.examples.length > 0 ? problem : { ...problem, cases },
      program,
    );
    if (cases.length === 0) return this.withoutCases(problem, program, signature, signal);
    const { runner, failure } = await this.build(program, signature, { problem, signal });
    if (!runner) return failure;
    try {
      const graded = await this.judgeBuilt(runner, problem, signature, cases, signal);
      const judgement = { ...graded, ...isolationOf(runner.isolation) };
      return judgement.verdict === 'compile-error' ? { ...judgement, cases: [] } : judgement;
    } finally {
      // The process is killed at once. Waiting for it to go would take a third of a quick verdict's time.
      void this.track(runner.close());
    }
  }

  /** Judges a program that has been built already. */
  async judgeBuilt(
    runner: Runner,
    problem: Problem,
    signature: Signature,
    cases: Case[],
    signal?: AbortSignal,
  ): Promise<Judgement> {
    const results = await grade(cases, {
      ...graderOf(this, runner, problem, signature, { signal }),
      doubt:
        isPlain(problem) && signature.shape !== 'sql'
          ? (...about) => doubtAbout(problem, ...about)
          : undefined,
    });
    return judgementOf(results, runner.hasStarted);
  }

  /** Checks that a program compiles, without running it. That is no pass: the verdict is `unchecked`. */
  compile(
    program: Program,
    signal?: AbortSignal,
    under: Conventions = conventions.lenient,
  ): Promise<Judgement> {
    return this.uncheckedOnFault(signal, () => this.check({ program, conventions: under }, signal));
  }

  build(program: Program, signature: Signature, options: BuildOptions = {}): Promise<Built> {
    const { problem, inputIsArgument, observing, definitions } = options;
    return this.make(
      {
        program,
        signature,
        template: problem?.templates[program.language],
        conventions: problem ? conventionsOf(problem) : (options.conventions ?? conventions.lenient),
        ...{ inputIsArgument, observing, definitions },
        memoryMb: this.memoryFor(problem),
      },
      options,
    );
  }

  sandbox(): Promise<Sandbox> {
    return this.tools.sandbox();
  }

  /** Looks for each language's toolchain, and runs nothing with it. */
  toolchains(): Promise<ToolchainReport[]> {
    return Promise.all(runnableLanguages().map(({ id }) => this.reportOn(id, (it) => it.first)));
  }

  /** Also has each toolchain build and run a known-good program now, and repairs it if need be. */
  provenToolchains(languages = runnableLanguages()): Promise<ToolchainReport[]> {
    const limit = pLimit(availableParallelism());
    const since = Date.now();
    return Promise.all(
      languages.map(({ id }) => this.reportOn(id, (it) => limit(() => it.proven(undefined, since)))),
    );
  }

  /** Ends every process and removes every build. */
  async close(): Promise<void> {
    await this.tools.close();
    await Promise.allSettled(this.pending);
    await Promise.all([...this.runners].map((runner) => runner.close()));
  }

  private async reportOn(
    language: string,
    formOf: (toolchain: ProvenToolchain) => Toolchain | Promise<Toolchain>,
  ): Promise<ToolchainReport> {
    try {
      return { language, ...(await formOf(await this.tools.toolchain(language))).about };
    } catch (error) {
      return { language, remedy: messageOf(error) };
    }
  }

  private async make(order: BuildRequest, { problem, signal: callers }: BuildOptions): Promise<Built> {
    const { closing } = this.tools;
    const signal = callers ? AbortSignal.any([callers, closing]) : closing;
    const { language } = order.program;
    const stated = problem?.limits?.timeMs;
    let builder: RunnableBuilder | undefined;
    try {
      signal.throwIfAborted();
      builder = new RunnableBuilder(await this.tools.toolchain(language), order, (slowdown) =>
        stated ? stated * slowdown : this.usualTimeMs,
      );
      const parts: RunnerParts = {
        language,
        memoryMb: order.memoryMb,
        closing,
        warm: () => this.warm(language, problem),
        rebuild: builder.rebuild.bind(builder),
        onClose: () => this.runners.delete(runner),
      };
      const runner: Runner = new Runner(parts, await this.track(builder.build(signal)));
      this.runners.add(runner);
      if (signal.aborted) await runner.close();
      signal.throwIfAborted();
      return { runner };
    } catch (error) {
      signal.throwIfAborted();
      const isolation = builder?.toolchain?.isolation;
      if (!(error instanceof CompileError) || !isolation) return { failure: unjudged(error) };
      return { failure: { ...compileError(error.message), ...isolationOf(isolation) } };
    }
  }

  private async check(
    request: Pick<BuildRequest, 'program' | 'signature' | 'conventions'>,
    signal?: AbortSignal,
  ): Promise<Judgement> {
    const { runner, failure } = await this.make(
      { ...request, onlyCheck: true, memoryMb: this.memoryFor() },
      { signal },
    );
    if (!runner) return failure;
    try {
      const loadFailure = await runner.load(signal);
      const isolation = isolationOf(runner.isolation);
      if (loadFailure?.verdict === 'compile-error')
        return { ...compileError(loadFailure.message), ...isolation };
      if (loadFailure) return notRun(loadFailure.message);
      return {
        ...notRun('The code was compiled, but not run.'),
        checks: [{ kind: 'compiles' }],
        ...isolation,
      };
    } finally {
      await runner.close();
    }
  }

  private async withoutCases(
    problem: Problem,
    program: Program,
    signature: Signature,
    signal?: AbortSignal,
  ): Promise<Judgement> {
    const judgement = await this.check({ program, signature, conventions: conventionsOf(problem) }, signal);
    // Such code leans on what only the site has, so an error here says nothing about it.
    if (signature.shape === 'unsupported' && judgement.checks.length === 0 && judgement.isolation)
      return notRun(signature.reason);
    return judgement.checks.length > 0
      ? { ...judgement, reason: 'There is no case to run the code on.' }
      : judgement;
  }

  /** A fault of ours is no verdict. */
  private async uncheckedOnFault(
    signal: AbortSignal | undefined,
    work: () => Promise<Judgement>,
  ): Promise<Judgement> {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      this.tools.closing.throwIfAborted();
      return unjudged(error);
    }
  }

  private track<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => this.pending.delete(work);
    this.pending.add(work);
    work.then(forget, forget);
    return work;
  }

  private memoryFor(problem?: Problem): number {
    return problem?.limits?.memoryMb ?? this.options.memoryMb ?? defaultLimits.memoryMb;
  }
}

function compileError(log: string): Judgement {
  const reason = shortened(log.trim(), keptErrorCharacters);
  return { verdict: 'compile-error', checks: [], cases: [], reason, ...diagnosticsIn(reason) };
}

function filesSeenIn(snapshot: Snapshot, own?: string): Pick<Judgement, 'projectFiles' | 'projectFileCount'> {
  const files = snapshot.files();
  return {
    projectFiles: files.slice(0, listedFiles).filter((file) => file !== own),
    ...(files.length > listedFiles && { projectFileCount: files.length }),
  };
}

function unjudged(error: unknown): Judgement {
  return notRun(error instanceof UserError ? error.message : `Assay itself failed: ${messageOf(error)}`);
}

export function isolationOf({ name, gaps }: Isolation): Pick<Judgement, 'isolation' | 'isolationGaps'> {
  return { isolation: name, ...(gaps.length > 0 && { isolationGaps: gaps }) };
}
