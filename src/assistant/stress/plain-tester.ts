import { drawCases } from '../../differential/stress/plain/generated-cases';
import { Leeways } from '../../differential/stress/plain/leeway';
import { reachOf } from '../../differential/stress/plain/reach';
import { agreementReport, failureReport, questionAbout } from '../../differential/stress/plain/report';
import { oneOfEachCall, Side, withSide, type Setting } from '../../differential/stress/plain/side';
import {
  retried,
  runTrials,
  shrunk,
  trialOf,
  type Sides,
  type Trial,
} from '../../differential/stress/plain/trials';
import { isFailure } from '../../execution/verdict';
import { notRun, withQuestions, type Judgement } from '../../judge/judgement';
import { hasSameInput, type Case } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { RunControl } from '../events';
import { Aimer } from './aimer';
import { generatorRequest, referenceRequest } from './plain-requests';
import { reviewRequest } from './plain-review';
import type { TesterOptions } from './tester';
import type { HelperWriter } from './writer';

const varying =
  'The reference does not give the same answer each time, so the two cannot be compared. The task may depend on chance, the clock or earlier calls.';
const drawnInputs = 600;
/** For one solution: how often the model is asked about a disagreement, and how often for more inputs. */
const most = { reviews: 8, aims: 2 };

/**
 * Compares the solutions of a plain task with a reference, on inputs that the model's generator says are valid. The
 * task is all that there is to go by, so a disagreement fails the code only where the task settles it.
 */
export class PlainTester {
  /** Earlier differences, which every later solution meets first. */
  private readonly suspects: Case[] = [];
  private readonly aimer: Aimer;
  private readonly leeways: Leeways;
  /** Inputs with the reference's outputs, which a review has stood by. */
  private readonly upheld = new Set<string>();

  constructor(
    readonly writer: HelperWriter,
    private readonly options: TesterOptions = {},
  ) {
    this.aimer = new Aimer(writer);
    this.leeways = new Leeways(writer.problem);
  }

  async test(solution: Program, control: RunControl): Promise<Judgement> {
    const { writer, options } = this;
    const context = { workbench: writer.helpers.workbench, problem: writer.problem, signal: control.signal };
    const request = await generatorRequest(context, solution);
    if (!request)
      return notRun('It was not stress tested, since it takes or gives values that Assay cannot pass.');
    const generator = await writer.keptOrNew('generator', request, control);
    if (!generator) return notRun(`It was not stress tested. ${writer.shortfalls.get('generator') ?? ''}`);
    const { cases } = await drawCases(context.workbench, generator, {
      seed: options.seed,
      count: drawnInputs,
      signal: control.signal,
    });
    if (cases.length === 0)
      return notRun(
        'It was not stress tested, since the model holds that no input of plain values can judge it.',
      );
    await this.aimer.recall(request, control);

    const setting = { ...context, samples: [...cases, ...this.aimer.cases] };
    return withSide(setting, solution, async (side) => {
      const reference =
        options.reference ??
        (await writer.keptOrNew('reference', await referenceRequest(setting, side), control));
      if (!reference) return notRun(`It was not stress tested. ${writer.shortfalls.get('reference') ?? ''}`);
      const other = await Side.open(setting, reference);
      if (!(other instanceof Side)) return notRun(`The reference cannot be used. ${other.reason ?? ''}`);
      const sides = { solution: side, reference: other, isTrusted: options.reference !== undefined };
      const judgement = await this.compare(setting, sides, generator, control).finally(() =>
        sides.reference.close(),
      );
      return {
        ...judgement,
        notes: [...new Set([...(judgement.notes ?? []), ...this.provenance(judgement)])],
      };
    });
  }

  /** Goes on past each point that the task leaves open, so that none of them hides a plain mistake. */
  private async compare(
    setting: Setting,
    sides: Sides,
    generator: Program,
    control: RunControl,
  ): Promise<Judgement> {
    const { leeways } = this;
    const run = (cases: Case[]): Promise<Trial[]> => {
      control.emit?.({ type: 'working', activity: 'Stress testing' });
      return runTrials(sides, cases);
    };
    const all = (): Case[] => [
      ...new Set([...leeways.waived, ...this.suspects, ...this.aimer.cases, ...setting.samples]),
    ];
    let trials = await run(all());
    for (let reviews = 0, aims = 0; ;) {
      const [smallest] = await leeways.unexplained(trials, setting, sides);
      if (!smallest) {
        const reached = trials.filter(({ status }) => status !== 'skipped').map((it) => it.case);
        const reach = await reachOf(setting, sides.solution, reached);
        const more =
          aims++ < most.aims
            ? await this.aimer.aim(setting, sides, { generator, cases: reached, reach }, control)
            : [];
        if (more.length === 0)
          return leeways.conclude(agreementReport(trials, reach), trials, setting, sides);
        // Both programs have to be built anew for a function that no input had called.
        if (oneOfEachCall([...setting.samples, ...more]).length > oneOfEachCall(setting.samples).length)
          return this.test(sides.solution.program, control);
        trials = [...(await run(more)), ...trials];
        continue;
      }

      const isAlike = async (other: Trial): Promise<boolean> =>
        (await leeways.unexplained([other], setting, sides)).length > 0;
      const difference = leeways.isWaived(smallest) ? smallest : await shrunk(sides, smallest, isAlike);
      const repetition = await retried(sides, difference);
      if (repetition === 'reference-varies') return { ...notRun(varying), isUnsettled: true };
      if (!this.suspects.some((it) => hasSameInput(it, difference.case)))
        this.suspects.unshift(difference.case);
      if (sides.isTrusted || this.upheld.has(keyOf(difference)))
        return this.failed(difference, repetition, sides);

      const review =
        reviews++ < most.reviews
          ? await this.writer.ask(reviewRequest(setting, sides, difference, leeways), control)
          : undefined;
      if (!review) {
        const asked = await leeways.conclude(agreementReport(trials, undefined), trials, setting, sides);
        return withQuestions(
          [questionAbout(difference, 'Two solutions disagree on this input. What should it give?')],
          asked,
        );
      }
      if (review.leeway) leeways.add(review.leeway, difference);
      if (!review.reference) continue;
      await this.adopt(review.reference, setting, sides);
      const again = await trialOf(sides, difference.case);
      if (again?.status === 'differs' && again.shown === difference.shown) {
        this.upheld.add(keyOf(difference));
        return this.failed(difference, repetition, sides);
      }
      trials = await run(all());
    }
  }

  private failed(difference: Trial, repetition: string, { isTrusted }: Sides): Judgement {
    const failure = failureReport(difference, { isDisputable: !isTrusted });
    const cause =
      'The code does not give this answer every time. It may keep state between calls, or be random.';
    return repetition === 'repeats'
      ? failure
      : { ...failure, reason: [failure.reason, cause].filter(Boolean).join('\n') };
  }

  private async adopt(reference: Program, setting: Setting, sides: Sides): Promise<void> {
    const side = await Side.open(setting, reference);
    if (!(side instanceof Side)) return;
    await sides.reference.close();
    sides.reference = side;
    // A later run would agree with it, and so never ask.
    await this.writer.keep('reference', reference, { isStored: !this.leeways.isReferenceBent });
  }

  private provenance({ verdict, checks }: Judgement): string[] {
    const { examples, cases } = this.writer.problem;
    if (this.options.reference || (checks.length === 0 && !isFailure(verdict))) return [];
    const isUnanchored = verdict === 'passed' && examples.length + cases.length === 0;
    return [
      `The reference is a second solution, which the model wrote without seeing this one.${isUnanchored ? ' No example confirms that the two read the task as you meant it.' : ''}`,
    ];
  }
}

function keyOf(trial: Trial): string {
  return JSON.stringify(trial.case);
}
