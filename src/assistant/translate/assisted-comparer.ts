import { posix } from 'node:path';
import { Comparer, type Comparison } from '../../differential/translation';
import type { DriverProgramRequest } from '../../differential/translation/driver-program';
import { notChecked } from '../../differential/translation/findings';
import type { ParsedProgram } from '../../differential/translation/parsed-program';
import type { Proposals } from '../../differential/translation/proposals';
import type { Scope } from '../../differential/translation/scope';
import { notRun } from '../../judge/judgement';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { ModelFault } from '../../models/model';
import type { Program } from '../../problem/program';
import { shortened } from '../../wording';
import type { RunControl } from '../events';
import { obtainProgram, type Helpers } from '../obtain';
import { neighboursOf, speaksOf, untranslated } from './neighbours';
import { driverProgramPrompt } from './prompts';
import { ProposalReader } from './proposals';
import { TestConversation, type ComparisonState } from './test-conversation';

export interface AssistedComparison extends Comparison {
  /** The original's files that have to be translated before the translation can be used. */
  translateFirst?: string[];
  /** The model's test code at the end of the translation, if a call went through it. */
  driver?: string;
}

const lacksName =
  /(cannot|could not) find|cannot build|no module|cannot import|not defined|neither in Go|not here|uses a crate|not installed/i;

/** Compares translations with one original. A model, if there is one, helps with what the comparison lacks. */
export class AssistedComparer {
  private readonly comparer: Comparer;
  private readonly reader: ProposalReader;
  private testing?: TestConversation;

  /** @param sent The files that the model has been sent. */
  constructor(
    private readonly original: ParsedProgram,
    helpers: Omit<Helpers, 'model'> & Partial<Helpers>,
    private readonly control: RunControl,
    sent?: Set<string>,
  ) {
    const { workbench, model } = helpers;
    const writeDriverProgram =
      model && ((request: DriverProgramRequest) => this.writeDriverProgram({ ...helpers, model }, request));
    this.comparer = new Comparer(workbench, original, { writeDriverProgram, signal: control.signal });
    this.reader = new ProposalReader(workbench, control.signal);
    if (model && !model.isWeak) this.testing = new TestConversation(original, { ...helpers, model }, sent);
  }

  prepare(translation: Omit<Program, 'code'>, scope: Scope): void {
    this.comparer.prepare(translation, scope);
  }

  /** @param replies May hold inputs that the model proposed with its code, and its disputes. */
  async compare(candidate: Program, replies: string[] = [], scope: Scope = {}): Promise<AssistedComparison> {
    const { testing, control } = this;
    const { place } = candidate;
    const neighbours = neighboursOf(this.original, languageNamed(candidate.language), place);
    const lacking = untranslated(neighbours);
    // A stand-in may take the place of nothing that the project has.
    const isStandIn = (path: string): boolean =>
      lacking.length > 0 &&
      path !== place?.path &&
      !place?.snapshot.has(path) &&
      (languageOfFile(path)?.id === candidate.language ||
        languageNamed(candidate.language).modules?.manifests.includes(posix.basename(path)) === true);
    const read = (): Promise<Proposals> => this.reader.read(replies, testing?.replies ?? [], isStandIn);
    for (let proposals = await read(); ;) {
      const comparison = await this.comparer.compare(candidate, proposals, scope);
      const hasStandIns = Boolean(proposals.standIns?.length);
      const error = errorIn(comparison);
      // What stand-ins fail to supply is no fault of the translation either.
      const lacksFiles =
        (!hasStandIns || lacksName.test(error)) &&
        lacking.some((it) => this.original.place && speaksOf(error, it, this.original.place));
      const state: ComparisonState = {
        candidate,
        comparison,
        neighbours,
        lacksFiles,
        hasStandIns,
        hasInputs: replies.length > 0 || Boolean(proposals.inputs?.size),
      };
      if (testing && this.testing?.isNeeded(state)) {
        control.emit?.({ type: 'working', activity: 'Asking for help with the comparison' });
        await this.unlessFault(testing.ask(state, control.signal));
        const [before, now] = [proposals, (proposals = await read())];
        control.emit?.({ type: 'working', activity: 'Comparing it with the original' });
        if (fingerprintOf(before) !== fingerprintOf(now)) continue;
      }
      const translateFirst = lacksFiles || hasStandIns ? lacking.map(({ path }) => path) : undefined;
      const driver = comparison.findings.some((it) => it.driver) ? proposals.drivers?.translation : undefined;
      return {
        ...(translateFirst ? awaiting(translateFirst, comparison, lacksFiles && error) : comparison),
        translateFirst,
        driver,
      };
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.comparer.close(), this.reader.close()]);
  }

  private async writeDriverProgram(
    helpers: Helpers,
    { program, sample, vet }: DriverProgramRequest,
  ): Promise<string | undefined> {
    const request = {
      activity: `Writing a driver for the ${languageNamed(program.language).name} code`,
      prompt: driverProgramPrompt(program, sample),
      language: program.language,
      vet: ({ code }: Program) => vet(code),
      attempts: 3,
    };
    return (await this.unlessFault(obtainProgram(helpers, request, this.control)))?.code;
  }

  /** The translation in hand stands, and its report says what was not checked. */
  private async unlessFault<T>(asking: Promise<T>): Promise<T | undefined> {
    try {
      return await asking;
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      this.testing = undefined;
      return void this.control.emit?.({ type: 'notice', message: error.message });
    }
  }
}

/** Why the translation could not be built or loaded, if it could not. */
function errorIn({ judgement, findings }: Comparison): string {
  if (findings.some(({ status }) => status === 'agreed' || status === 'thin')) return '';
  const ofRows = findings.flatMap((it) => {
    if (it.status === 'not-checked') return it.reason.startsWith('The original') ? [] : it.reason;
    return it.status === 'differs' && it.smallest.output === undefined ? (it.smallest.reason ?? '') : [];
  });
  return judgement.verdict === 'compile-error'
    ? (judgement.reason ?? '')
    : (ofRows.find((it) => lacksName.test(it)) ?? '');
}

/** The comparison of a translation that imports files which are still to be translated. */
function awaiting(files: string[], comparison: Comparison, error: string | false): Comparison {
  const { judgement, findings } = comparison;
  const list = files.join(', ');
  if (error === false) {
    const note = `It imports what ${list} will become, so translate ${files.length > 1 ? 'those' : 'that'} before you use it. Here it ran with stand-ins that the model wrote.`;
    return { ...comparison, judgement: { ...judgement, notes: [note, ...(judgement.notes ?? [])] } };
  }
  const reason = `Translate ${list} first. The translation cannot be run without ${files.length > 1 ? 'them' : 'it'}.`;
  return {
    judgement: notRun(`${reason}\n${shortened(error, 1000)}`),
    findings: findings.map(({ name, lines }) => ({ ...notChecked(name, reason), lines })),
    differences: [],
  };
}

function fingerprintOf({ inputs, names, drivers, setup, standIns }: Proposals): string {
  return JSON.stringify([
    [...(inputs ?? [])].map(([name, all]) => [name, all.length]),
    [...(names ?? [])],
    drivers,
    setup,
    standIns,
  ]);
}
