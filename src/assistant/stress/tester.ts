import { withPrograms, type HelperPrograms } from '../../differential/stress/programs';
import { stressTest, type HelperNeeds } from '../../differential/stress/stress-test';
import { isFailure } from '../../execution/verdict';
import { notRun, type CaseResult, type Judgement } from '../../judge/judgement';
import type { Case } from '../../problem/problem';
import type { Program } from '../../problem/program';
import type { Signature } from '../../problem/signature';
import { shortened } from '../../wording';
import type { RunControl } from '../events';
import { checkerNote } from '../examples-check';
import { rolesFor, type HelperWriter, type Role } from './writer';

export interface TesterOptions {
  /** The user's own. It is trusted, and the model neither sees nor changes it. */
  reference?: Program;
  /** The user's own, likewise. */
  generator?: Program;
  seed?: number;
  needsCoverage?: boolean;
}

type Ruling = 'upheld' | 'corrected' | undefined;

/** How often the model may correct its reference over one candidate. */
const mostReviews = 3;

/** Stress tests one problem's candidates, with the programs that the user gave and those that the model writes. */
export class StressTester {
  programs: HelperPrograms = {};
  private signature?: Signature;
  private roles: Role[] = [];
  private readonly counterexamples = new Set<string>();
  /** Inputs with the reference's outputs, which the model has looked at and stood by. */
  private readonly upheld = new Set<string>();

  constructor(
    readonly writer: HelperWriter,
    private readonly options: TesterOptions = {},
  ) {}

  /** `cases` are judged first, and a candidate that fails one costs no request. */
  async test(candidate: Program, control: RunControl, cases: Case[] = []): Promise<Judgement> {
    const { problem, helpers } = this.writer;
    for (let reviews = 0; ; reviews++) {
      const judgement = await stressTest(helpers.workbench, problem, candidate, {
        helpers: (needs) => this.equip(needs, control),
        cases,
        suspects: [...this.counterexamples].reverse(),
        seed: this.options.seed,
        needsCoverage: this.options.needsCoverage,
        signal: control.signal,
      });
      const found = judgement.cases.slice(cases.length).find(({ verdict }) => isFailure(verdict));
      if (found) this.counterexamples.add(found.input);
      if (!found || !this.restsOnModel(judgement) || this.upheld.has(claimOf(found)))
        return this.annotated(judgement);

      const ruling = reviews < mostReviews ? await this.review(found, judgement, control) : undefined;
      if (ruling === 'upheld') return this.annotated(judgement);
      if (!ruling) return this.annotated(await this.unsettled(judgement, found));
    }
  }

  /** Whether a failure rests on nothing but the word of a brute force that the model wrote. */
  restsOnModel({ verdict, cases }: Judgement): boolean {
    return !this.options.reference && verdict === 'wrong-answer' && cases.at(-1)?.origin === 'reference';
  }

  /** A disagreement in which neither side is known to be wrong. The next run gets a new brute force. */
  async unsettled(judgement: Judgement, found: CaseResult): Promise<Judgement> {
    await this.writer.helpers.store?.write('reference', undefined);
    const [input, output, expected] = [found.input, found.output, found.expected].map((text = '') =>
      shortened(text.trim().replaceAll('\n', ', '), 200),
    );
    const reason = `On ${input} it gives ${output}, and the model's brute force gives ${expected}. Assay could not settle which of them is right.`;
    const cases = judgement.cases.map((result): CaseResult =>
      result === found ? { ...found, verdict: 'unchecked' } : result,
    );
    return { ...judgement, ...notRun(reason), isUnsettled: true, checks: judgement.checks, cases };
  }

  private async equip(needs: HelperNeeds, control: RunControl): Promise<HelperPrograms> {
    const { reference, generator } = this.options;
    [this.signature, this.roles] = [needs.signature, rolesFor(needs, this.options)];
    const written = await this.writer.get(this.roles, needs.signature, control);
    control.emit?.({ type: 'working', activity: 'Stress testing' });
    // Without a validator, nothing would hold the model's generator to the statement.
    const inputs = written.validator ? written.generator : undefined;
    return (this.programs = { reference, usersGenerator: generator, ...written, generator: inputs });
  }

  /** The reference is upheld if the one that comes back gives the same output on that very input. */
  private async review(found: CaseResult, { reason }: Judgement, control: RunControl): Promise<Ruling> {
    const { signature, writer } = this;
    const { reference } = this.programs;
    const reviewed =
      signature && reference && (await writer.review({ reference, found, reason }, signature, control));
    if (!reviewed) return undefined;
    this.programs.reference = reviewed;
    const again = await withPrograms(
      [writer.helpers.workbench, writer.problem, signature, control.signal],
      async (programs) => {
        const { runner } = await programs.solution(reviewed);
        return runner && programs.judge(runner, [found]);
      },
    );
    if (again?.verdict !== 'passed') return 'corrected';
    this.upheld.add(claimOf(found));
    return 'upheld';
  }

  private annotated(judgement: Judgement): Judgement {
    const isConsulted =
      this.restsOnModel(judgement) || judgement.checks.some(({ kind }) => kind === 'reference');
    const { checker } = this.programs;
    const notes = [
      ...(judgement.notes ?? []),
      ...(isConsulted && !this.options.reference
        ? ['The reference is a brute force that the model wrote.']
        : []),
      ...(checker ? [checkerNote] : []),
      ...this.roles.flatMap((role) => this.writer.shortfalls.get(role) ?? []),
    ];
    return { ...judgement, ...(checker && { checker }), notes: [...new Set(notes)] };
  }
}

function claimOf({ input, expected }: CaseResult): string {
  return JSON.stringify([input, expected]);
}
