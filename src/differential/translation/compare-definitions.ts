import { languageNamed } from '../../languages/registry';
import type { Value } from '../../problem/values';
import type { Tracer } from '../coverage';
import { namesLeftOut, needsDriver, withOutlines } from './borrowed-outline';
import type { Caller } from './caller';
import type { Callers, Opened } from './callers';
import { compareSubject } from './compare-subject';
import { DriverCaller } from './driver';
import { compiledIfStarted, whyNotBuilt, type Examination } from './examination';
import { notChecked, type Finding } from './findings';
import type { ParsedProgram } from './listing';
import { sides, type Both } from './matching';
import { pairUp } from './pairing';
import { Reference } from './reference';
import { Subject, type Suggestions } from './subject';

type RunningOriginal = Opened & { reference?: Reference; tracer?: Tracer };

/** Compares what a file offers to its callers with what each of its translations offers. */
export class DefinitionComparer {
  /** By the members that each was built to serve. */
  private readonly originals = new Map<string, Promise<RunningOriginal>>();

  constructor(
    private readonly callers: Callers,
    private readonly original: ParsedProgram,
  ) {}

  async compare(translation: ParsedProgram, suggestions: Suggestions): Promise<Examination> {
    const listings = withOutlines({ original: this.original, translation }, suggestions);
    const items = [
      ...pairUp(listings).map((item) => ('status' in item ? item : new Subject(item, listings, suggestions))),
      ...namesLeftOut(listings).map((name) =>
        notChecked(name, 'The translation defines nothing with this name.'),
      ),
    ];
    const subjects = items.filter((item) => item instanceof Subject);
    const unchecked = (reason: string): Finding[] =>
      items.map((item) => (item instanceof Subject ? notChecked(item.name, reason) : item));
    if (subjects.length === 0) return { findings: unchecked('') };

    const [own, { caller, failure }] = await Promise.all([
      this.running(listings.original, subjects),
      this.callers.open('translation', listings.translation, subjects),
    ]);
    if (!caller) {
      const findings = unchecked(whyNotBuilt('translation', failure));
      return needsDriver(translation) ? { findings } : { findings, compiled: failure };
    }
    try {
      const { reference, tracer } = own;
      if (own.failure || !reference)
        return { findings: unchecked(own.failure ? whyNotBuilt('original', own.failure) : '') };
      const callers = { original: reference.caller, translation: caller };
      const findings: Finding[] = [];
      const agreed: Value[][] = [];
      for (const item of items) {
        if (!(item instanceof Subject)) findings.push(item);
        else
          findings.push(
            await ifTrusted(await compareSubject(item, reference, caller, agreed, tracer), item, callers),
          );
      }
      const notes = sides
        .filter((side) => callers[side] instanceof DriverCaller)
        .map(
          (side) =>
            `The ${languageNamed(listings[side].language).name} code was called through a driver that the model wrote.`,
        );
      return {
        findings,
        compiled: compiledIfStarted(caller.runner),
        coverage: tracer?.probed.lines.length ? await tracer.coverageBy(agreed) : undefined,
        notes,
      };
    } finally {
      await caller.runner.close();
    }
  }

  async close(): Promise<void> {
    for (const running of this.originals.values()) {
      const { caller, tracer } = await running;
      await Promise.all([caller?.runner.close(), tracer?.close()]);
    }
  }

  private running(listing: ParsedProgram, subjects: Subject[]): Promise<RunningOriginal> {
    const start = async (): Promise<RunningOriginal> => {
      const [opened, tracer] = await Promise.all([
        this.callers.open('original', listing, subjects),
        this.callers.tracer(listing, subjects),
      ]);
      return { ...opened, tracer, reference: opened.caller && new Reference(opened.caller) };
    };
    const key = JSON.stringify(subjects.map((it) => it.memberFor('original')));
    const running = this.originals.get(key) ?? start();
    this.originals.set(key, running);
    return running;
  }
}

/** What came through a driver counts only if the driver's answers change when the code under it is broken. */
async function ifTrusted(finding: Finding, { entry }: Subject, callers: Both<Caller>): Promise<Finding> {
  if (finding.status === 'not-checked') return finding;
  for (const side of sides) {
    const caller = callers[side];
    if (caller instanceof DriverCaller && !(await caller.dependsOnCodeOf(entry[side].name)))
      return notChecked(
        finding.name,
        `The driver gave the same answers when the ${side} was broken on purpose, so it is not trusted.`,
      );
  }
  return finding;
}
