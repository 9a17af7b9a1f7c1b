import type { BuildOptions } from '../../judge/builder';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import type { Observing } from '../../languages/common/harness/observing';
import type { FunctionDefinition } from '../../languages/common/parsing/definitions';
import { conventions } from '../../languages/conventions';
import { languageNamed } from '../../languages/registry';
import { plainName, type ClassSignature, type FunctionSignature } from '../../problem/signature';
import { Tracer } from '../coverage';
import { lacksHarness } from './borrowed-outline';
import { HarnessCaller, type Caller } from './caller';
import { DriverProgramCaller, lineFor, type DriverProgramWriter } from './driver-program';
import { drawn } from './inputs';
import { sides, type Both, type Side } from './matching';
import type { ParsedProgram } from './parsed-program';
import type { Proposals } from './proposals';
import { Reference } from './reference';
import { samplesOf } from './routine';
import type { Unit } from './unit';

export type Opened = { caller: Caller; failure?: undefined } | { caller?: undefined; failure: Judgement };
export type RunningOriginal = Opened & { reference?: Reference; tracer?: Tracer };
export type RunningTranslation = Opened & { tracer?: Tracer; close: () => Promise<unknown> };

/** The seeds under which an original is asked again. */
export const otherSeeds = [{ seed: 1 }, { seed: 0, reversesSets: true }];

/** Builds each side so that its members can be called: by its language's harness, or else through a driver. */
export class Callers {
  /** A driver serves every later candidate that it still fits. */
  private readonly driverPrograms = new Map<Side, string>();
  /** By their code, and the members that each was built to serve. */
  private readonly originals = new Map<string, Promise<RunningOriginal>>();
  private readonly nowMs = Date.now();

  constructor(
    private readonly workbench: Workbench,
    private readonly writeDriverProgram?: DriverProgramWriter,
    private readonly signal?: AbortSignal,
  ) {}

  /** The clock stands still only if it can on both sides. */
  observing(side: Side, programs: Both<ParsedProgram>, { setup }: Proposals): Observing {
    const stopsClock = sides.every((it) => programs[it].semantics.isDynamic);
    return { seed: 0, setup: setup?.[side], ...(stopsClock && { nowMs: this.nowMs }) };
  }

  /** It keeps running, with its answers, for the next translation. */
  original(program: ParsedProgram, units: Unit[], proposals: Proposals): Promise<RunningOriginal> {
    // A unit's types are settled as it is compared, and every copy has to take the same inputs.
    const members = units.map((it) => it.memberFor('original'));
    const start = async (): Promise<RunningOriginal> => {
      const [opened, tracer] = await Promise.all([
        this.open('original', program, units, proposals),
        this.tracer('original', program, units, proposals),
      ]);
      const openReseeded = async (): Promise<Caller[]> => {
        const seeds = program.semantics.isDynamic ? otherSeeds : [];
        const all = await Promise.all(
          seeds.map((it) =>
            this.built(program, members, this.optionsFor('original', program, units, proposals, it)),
          ),
        );
        return all.flatMap(({ caller }) => caller ?? []);
      };
      return { ...opened, tracer, reference: opened.caller && new Reference(opened.caller, openReseeded) };
    };
    const key = JSON.stringify([
      program.code,
      proposals.setup?.original,
      units.map((it) => [it.memberFor('original'), it.routines.map(({ original }) => original)]),
    ]);
    const running = this.originals.get(key) ?? start();
    this.originals.set(key, running);
    return running;
  }

  async translation(
    program: ParsedProgram,
    units: Unit[],
    proposals: Proposals,
  ): Promise<RunningTranslation> {
    const opened = await this.open('translation', program, units, proposals);
    const tracer = opened.caller && (await this.tracer('translation', program, units, proposals));
    return { ...opened, tracer, close: () => Promise.all([opened.caller?.runner.close(), tracer?.close()]) };
  }

  async open(side: Side, program: ParsedProgram, units: Unit[], proposals: Proposals): Promise<Opened> {
    if (lacksHarness(program)) return this.throughDriverProgram(side, program, units);
    const members = units.map((it) => it.memberFor(side));
    return this.built(program, members, this.optionsFor(side, program, units, proposals));
  }

  private async built(
    program: ParsedProgram,
    members: (FunctionSignature | ClassSignature)[],
    options: BuildOptions,
  ): Promise<Opened> {
    const { runner, failure } = await this.workbench.build(program, { shape: 'module', members }, options);
    return runner
      ? { caller: new HarnessCaller(runner, program.place?.snapshot.project.root, this.signal) }
      : { failure };
  }

  async close(): Promise<void> {
    for (const running of this.originals.values()) {
      const { reference, tracer } = await running;
      await Promise.all([reference?.close(), tracer?.close()]);
    }
  }

  private tracer(
    side: Side,
    program: ParsedProgram,
    units: Unit[],
    proposals: Proposals,
  ): Promise<Tracer | undefined> {
    const members = units.map((it) => it.memberFor(side));
    return Tracer.open(
      this.workbench,
      program,
      { shape: 'module', members },
      this.optionsFor(side, program, units, proposals),
    );
  }

  private optionsFor(
    side: Side,
    program: ParsedProgram,
    units: Unit[],
    proposals: Proposals,
    seeds = {},
  ): BuildOptions {
    const called = units.flatMap(({ routines }) => routines.map((it) => it[side]));
    const asCalled = (own: FunctionDefinition): FunctionDefinition => {
      const found = called.find(({ range, name }) => range === own.range && name === own.name);
      return found && !found.options && (found.chains || program.semantics.isDynamic) ? found : own;
    };
    const programs = units[0]?.programs ?? { original: program, translation: program };
    return {
      conventions: side === 'translation' ? conventions.file : conventions.lenient,
      observing: { ...this.observing(side, programs, proposals), ...seeds },
      definitions: program.definitions.map((it) =>
        it.kind === 'class'
          ? { ...it, methods: it.methods.map(asCalled), constructors: it.constructors.map(asCalled) }
          : asCalled(it),
      ),
      signal: this.signal,
    };
  }

  private async throughDriverProgram(side: Side, program: ParsedProgram, units: Unit[]): Promise<Opened> {
    const { workbench, signal } = this;
    const compiled = await workbench.compile(program, signal);
    if (compiled.checks.length === 0) return { failure: compiled };
    const classes = new Set(units.filter((it) => it.methods).map((it) => plainName(it.entry[side].name)));
    const samples = units.flatMap((unit) =>
      [...(unit.methods ? [] : samplesOf(unit.entry)), ...drawn(unit, 6, { profile: 'small' }).reverse()]
        .map((input) => unit.inputFor(side, input))
        .filter((call) => call !== undefined)
        .slice(0, unit.methods ? 4 : 2),
    );

    let caller: DriverProgramCaller | undefined;
    const vet = async (driver: string): Promise<Judgement> => {
      const opened = await DriverProgramCaller.open({ workbench, program, driver, classes, signal }, samples);
      if (!(opened instanceof DriverProgramCaller)) return opened;
      caller = opened;
      this.driverPrograms.set(side, driver);
      return { verdict: 'passed', checks: [], cases: [] };
    };
    const earlier = this.driverPrograms.get(side);
    if (earlier) await vet(earlier);
    const sample = samples.map((call) => lineFor(call, classes)).join('\n');
    if (!caller) await this.writeDriverProgram?.({ program, sample, vet });
    if (caller) return { caller };

    const { name } = languageNamed(program.language);
    const lack = this.writeDriverProgram
      ? 'and the model wrote none that works'
      : 'so name a model to write one';
    return { failure: notRun(`Assay calls ${name} functions through a driver, ${lack}.`) };
  }
}
