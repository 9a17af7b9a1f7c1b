import { setTimeout as sleep } from 'node:timers/promises';
import type { HelperNeeds } from '../../differential/stress/stress-test';
import { ModelFault } from '../../models/model';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { Signature } from '../../problem/signature';
import { shortened } from '../../wording';
import type { RunControl } from '../events';
import { obtainProgram, type Helpers, type ProgramRequest } from '../obtain';
import { programRequest, reviewRequest, type Disagreement } from './requests';

export type Role = 'reference' | 'validator' | 'generator' | 'checker';
/** `aimer` is a second generator, for the lines that the first one's inputs missed. */
export type KeptRole = Role | 'aimer';

/** Keeps one problem's helper programs from one run to the next. */
export interface HelperStore {
  read(): Promise<Partial<Record<KeptRole, Program>>>;
  /** Without a program, forgets the one that was kept. */
  write(role: KeptRole, program: Program | undefined): Promise<void>;
}

/** Without a model, a test goes as far as the constraints and a named reference take it. */
export type StressHelpers = Omit<Helpers, 'model'> & Partial<Helpers> & { store?: HelperStore };

const names: Record<Role, string> = {
  reference: 'brute force',
  validator: 'input validator',
  generator: 'input generator',
  checker: 'checker',
};
/** The request for the solution goes first, since a provider may hold back those that come after it. */
const headStartMs = 100;

/** Has the model write each program that helps to judge one problem's solutions, once. */
export class HelperWriter {
  /** What could not be had, and why. */
  readonly shortfalls = new Map<Role, string>();
  private readonly programs = new Map<Role, Promise<Program | undefined>>();
  private readonly unfinished = new Set<Role>();
  private readonly closer = new AbortController();
  private latest: Promise<unknown> = Promise.resolve();

  constructor(
    readonly problem: Problem,
    /** A later job on the same problem, such as a fix, brings its own. */
    public helpers: StressHelpers,
  ) {}

  /** Asks for these programs now, to have them by the time that a candidate needs them. */
  startAhead(roles: Role[], signature: Signature, signal?: AbortSignal): void {
    if (this.helpers.model?.isSerial) return;
    sleep(headStartMs, undefined, { signal: this.closer.signal }).then(
      () => roles.map((role) => this.start(role, signature, signal)),
      () => undefined,
    );
  }

  /** The programs, asked for together. One is missing if the model gave none that passes vetting. */
  async get(
    roles: Role[],
    signature: Signature,
    { signal, emit }: RunControl,
  ): Promise<Partial<Record<Role, Program>>> {
    const started = roles.map((role) => [role, this.start(role, signature, signal)] as const);
    const programs: Partial<Record<Role, Program>> = {};
    for (const [role, program] of started) {
      if (this.unfinished.has(role)) emit?.({ type: 'working', activity: `Writing the ${names[role]}` });
      programs[role] = await program;
    }
    return programs;
  }

  /** The model rules on a disagreement by handing the reference back, corrected or as it was. */
  async review(
    disagreement: Disagreement,
    signature: Signature,
    control: RunControl,
  ): Promise<Program | undefined> {
    const request = await reviewRequest({ ...this.helpers, problem: this.problem, signature }, disagreement);
    const reviewed = await this.ask({ ...request, read: (program) => program }, control);
    if (reviewed) await this.keep('reference', reviewed);
    return reviewed;
  }

  /** For a program that has to fit the solution: the last one, if it still passes vetting, and else a new one. */
  async keptOrNew(role: Role, request: ProgramRequest, control: RunControl): Promise<Program | undefined> {
    if (this.shortfalls.has(role)) return undefined;
    const latest = await this.programs.get(role);
    const fits = latest && (await request.vet(latest, control.signal)).verdict === 'passed';
    const program = fits ? latest : await this.write(role, request, control);
    if (program) this.programs.set(role, Promise.resolve(program));
    return program;
  }

  /** Uses a program from now on and, if it `isStored`, in later runs too. */
  async keep(role: Role, program: Program, { isStored = true } = {}): Promise<void> {
    this.programs.set(role, Promise.resolve(program));
    if (isStored) await this.helpers.store?.write(role, program);
  }

  /** Has the model write a program that is not kept. `read` makes the result of it, and of the reply around it. */
  async ask<T>(
    request: ProgramRequest & { read: (program: Program, reply: string) => T | Promise<T> },
    control: RunControl,
  ): Promise<T | undefined> {
    let said = '';
    const vet: ProgramRequest['vet'] = (program, signal, reply = '') =>
      request.vet(program, signal, (said = reply));
    const program = await this.asking('reference', (helpers) =>
      obtainProgram(helpers, { ...request, vet }, control),
    );
    return program && request.read(program, said);
  }

  /** Stops what is still being written, since no candidate will need it. */
  async close(): Promise<void> {
    this.closer.abort();
    await Promise.allSettled(this.programs.values());
  }

  private start(role: Role, signature: Signature, signal?: AbortSignal): Promise<Program | undefined> {
    const known = this.programs.get(role);
    if (known || !this.helpers.model) return known ?? Promise.resolve(undefined);
    const validator = role === 'generator' ? this.start('validator', signature, signal) : undefined;
    const stop = AbortSignal.any([this.closer.signal, ...(signal ? [signal] : [])]);
    const turn = this.helpers.model.isSerial ? this.latest : Promise.resolve();
    const context = { workbench: this.helpers.workbench, problem: this.problem, signature };
    const program = turn.then(async () =>
      this.write(role, await programRequest(role, context, validator), { signal: stop }),
    );
    this.programs.set(role, program);
    this.unfinished.add(role);
    this.latest = program.catch(() => this.programs.delete(role)).finally(() => this.unfinished.delete(role));
    return program;
  }

  private async write(
    role: Role,
    request: ProgramRequest,
    control: RunControl,
  ): Promise<Program | undefined> {
    const { store } = this.helpers;
    // The examples may have changed what passes, and so may this version of Assay.
    const kept = (await store?.read())?.[role];
    if (kept && (await request.vet(kept, control.signal)).verdict === 'passed') return kept;

    const onRefused = (reason: string): void =>
      void this.shortfalls.set(
        role,
        `The model wrote no ${names[role]} that can be used. ${shortened(reason, 300)}`,
      );
    const program = await this.asking(role, (helpers) =>
      obtainProgram(helpers, { ...request, onRefused }, control),
    );
    if (program) await store?.write(role, program);
    return program;
  }

  /** A provider's fault leaves the test with less, but does not end the run. */
  private async asking<T>(role: Role, work: (helpers: Helpers) => Promise<T>): Promise<T | undefined> {
    const { model, ...rest } = this.helpers;
    if (model?.isWeak) {
      this.shortfalls.set(role, `${model.name} is too small to write a ${role} that can be trusted.`);
      return undefined;
    }
    try {
      return model && (await work({ model, ...rest }));
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      this.shortfalls.set(role, `The model could not help with the stress test. ${error.message}`);
      return undefined;
    }
  }
}

/** What a model has to write for a stress test, beside what the user has given. */
export function rolesFor(
  needs: HelperNeeds,
  given: { reference?: Program; generator?: Program } = {},
): Role[] {
  return [
    ...(given.reference ? [] : (['reference'] as const)),
    ...(needs.inputs && !given.generator ? (['validator', 'generator'] as const) : []),
    ...(needs.checker ? (['checker'] as const) : []),
  ];
}
