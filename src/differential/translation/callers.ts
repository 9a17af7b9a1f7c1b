import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import { conventions } from '../../languages/conventions';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { plainName } from '../../problem/signature';
import { Tracer } from '../coverage';
import { needsDriver } from './borrowed-outline';
import { HarnessCaller, type Caller } from './caller';
import { DriverCaller, lineFor, type DriverWriter } from './driver';
import { drawn } from './inputs';
import type { ParsedProgram } from './listing';
import type { Side } from './matching';
import { samplesOf } from './routine';
import type { Subject } from './subject';

export type Opened = { caller: Caller; failure?: undefined } | { caller?: undefined; failure: Judgement };

/** Builds each side so that its members can be called: by its language's harness, or else through a driver. */
export class Callers {
  /** A driver serves every later candidate that it still fits. */
  private readonly drivers = new Map<Side, string>();

  constructor(
    private readonly workbench: Workbench,
    private readonly writeDriver?: DriverWriter,
    private readonly signal?: AbortSignal,
  ) {}

  async open(side: Side, listing: ParsedProgram, subjects: Subject[]): Promise<Opened> {
    if (needsDriver(listing)) return this.throughDriver(side, listing, subjects);
    const members = subjects.map((it) => it.memberFor(side));
    const options = {
      conventions: side === 'translation' ? conventions.file : conventions.lenient,
      signal: this.signal,
    };
    const { runner, failure } = await this.workbench.build(listing, { shape: 'module', members }, options);
    return runner ? { caller: new HarnessCaller(runner, this.signal) } : { failure };
  }

  /** Nothing where the original's coverage cannot be measured. */
  tracer(original: Program, subjects: Subject[]): Promise<Tracer | undefined> {
    const members = subjects.map((it) => it.memberFor('original'));
    return Tracer.open(this.workbench, original, { shape: 'module', members }, { signal: this.signal });
  }

  private async throughDriver(side: Side, program: ParsedProgram, subjects: Subject[]): Promise<Opened> {
    const { workbench, signal } = this;
    const compiled = await workbench.compile(program, signal);
    if (compiled.checks.length === 0) return { failure: compiled };
    const classes = new Set(subjects.filter((it) => it.methods).map((it) => plainName(it.entry[side].name)));
    const samples = subjects.flatMap((subject) =>
      [
        ...(subject.methods ? [] : samplesOf(subject.entry)),
        ...drawn(subject, 6, { profile: 'small' }).reverse(),
      ]
        .map((input) => subject.inputFor(side, input))
        .filter((call) => call !== undefined)
        .slice(0, subject.methods ? 4 : 2),
    );

    let caller: DriverCaller | undefined;
    const vet = async (driver: string): Promise<Judgement> => {
      const opened = await DriverCaller.open({ workbench, program, driver, classes, signal }, samples);
      if (!(opened instanceof DriverCaller)) return opened;
      caller = opened;
      this.drivers.set(side, driver);
      return { verdict: 'passed', checks: [], cases: [] };
    };
    const earlier = this.drivers.get(side);
    if (earlier) await vet(earlier);
    const sample = samples.map((call) => lineFor(call, classes)).join('\n');
    if (!caller) await this.writeDriver?.({ program, sample, vet });
    if (caller) return { caller };

    const { name } = languageNamed(program.language);
    const lack = this.writeDriver ? 'and the model wrote none that works' : 'so name a model to write one';
    return { failure: notRun(`Assay calls ${name} functions through a driver, ${lack}.`) };
  }
}
