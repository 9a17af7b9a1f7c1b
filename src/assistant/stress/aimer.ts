import { drawCases } from '../../differential/stress/plain/generated-cases';
import { reachOf, type Reach } from '../../differential/stress/plain/reach';
import type { Setting, Side } from '../../differential/stress/plain/side';
import { refusal, type Sides } from '../../differential/stress/plain/trials';
import type { Case } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { RunControl } from '../events';
import type { ProgramRequest } from '../obtain';
import { aimingRequest } from './plain-requests';
import type { HelperWriter } from './writer';

const drawnInputs = 120;

/** Has the model write inputs for the lines that its generator's inputs have missed. */
export class Aimer {
  readonly cases: Case[] = [];
  /** The lines, by their text, that have been aimed at already. */
  private readonly lines = new Set<string>();
  /** Many comparisons can never be tied, so they are aimed at only once. */
  private hasAimed = false;

  constructor(private readonly writer: HelperWriter) {}

  /** Takes up the inputs of an earlier run, if they still pass as a generator's. */
  async recall({ vet }: ProgramRequest, control: RunControl): Promise<void> {
    const kept = !this.hasAimed && (await this.writer.helpers.store?.read())?.aimer;
    if (kept && (await vet(kept, control.signal)).verdict === 'passed') await this.draw(kept, control);
  }

  /**
   * Gives the new inputs, if any. The reference's lines count too, since a rule that the solution lacks has no line
   * there to miss.
   */
  async aim(
    setting: Setting,
    sides: Sides,
    sofar: { generator: Program; cases: Case[]; reach?: Reach },
    control: RunControl,
  ): Promise<Case[]> {
    const { solution, reference, isTrusted } = sides;
    const theirs = isTrusted ? undefined : await reachOf(setting, reference, sofar.cases);
    const gaps = [...this.newGaps(solution, sofar.reach), ...this.newGaps(reference, theirs)];
    if (gaps.length === 0) return [];
    this.hasAimed = true;
    const request = aimingRequest(setting, sofar.generator, gaps, solution.program);
    const aimer = await this.writer.ask({ ...request, read: (program) => program }, control);
    if (!aimer) return [];
    const cases = await this.draw(aimer, control);
    if (cases.length > 0) await this.writer.helpers.store?.write('aimer', aimer);
    return cases;
  }

  private newGaps(side: Side, reach: Reach | undefined): [Side, Reach][] {
    if (!reach) return [];
    const code = side.program.code.split('\n');
    const textOf = (line: number): string => code[line - 1]?.trim() ?? '';
    const unreached = reach.unreached.filter(
      (line) => !this.lines.has(textOf(line)) && !textOf(line).includes(refusal),
    );
    const untied = this.hasAimed ? [] : reach.untied;
    for (const line of unreached) this.lines.add(textOf(line));
    return unreached.length + untied.length > 0 ? [[side, { ...reach, unreached, untied }]] : [];
  }

  private async draw(aimer: Program, { signal }: RunControl): Promise<Case[]> {
    const { cases } = await drawCases(this.writer.helpers.workbench, aimer, { count: drawnInputs, signal });
    this.cases.push(...cases);
    this.hasAimed = true;
    return cases;
  }
}
