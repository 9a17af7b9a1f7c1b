import { drawCases, largestPlainSize, type Drawn } from '../../differential/stress/plain/generated-cases';
import type { Reach } from '../../differential/stress/plain/reach';
import {
  hasReturned,
  oneOfEachCall,
  withSamples,
  withSide,
  type Setting,
  type Side,
} from '../../differential/stress/plain/side';
import { refusal } from '../../differential/stress/plain/trials';
import { passed, refused } from '../../differential/stress/vetting';
import { signatureOf } from '../../execution/signature-of';
import { isFailure } from '../../execution/verdict';
import type { Judgement } from '../../judge/judgement';
import { definitionsOf } from '../../languages/common/parsing/program';
import { helperLanguage, helperOutline, languageNamed } from '../../languages/registry';
import { calleeOf } from '../../problem/arguments';
import { hasExpectation, type Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { describeQuestion, questionParts } from '../../prompts/question';
import { fenced, renderPrompt } from '../../prompts/render';
import { shortened } from '../../wording';
import type { ProgramRequest } from '../obtain';
import { describeCalls, describeOffer } from './interface';

type Context = Omit<Setting, 'samples'>;

const vettedInputs = 36;
const language = helperLanguage.id;

/** The generator sees the solution, to know how it is called. It gives no output, so it cannot take on a mistake. */
export async function generatorRequest(
  context: Context,
  solution: Program,
): Promise<ProgramRequest | undefined> {
  const offer = await describeOffer(context.problem, solution);
  if (!offer.offered && !offer.isScript) return undefined;
  const prompt = renderPrompt('write-inputs', {
    ...offer,
    question: taskOf(context.problem),
    code: shown(solution),
    largestSize: String(largestPlainSize),
  });
  return generatorRequestWith(context, solution, 'Writing the inputs', prompt);
}

/** Asks for inputs that try what the first ones did not. */
export function aimingRequest(
  setting: Setting,
  generator: Program,
  gaps: [Side, Reach][],
  solution: Program,
): ProgramRequest {
  const described = gaps.map(([{ program }, { unreached, untied }]) => {
    const lines = program.code.split('\n');
    const quoted = (numbers: number[]): string =>
      numbers
        .slice(0, 20)
        .map((it) => `${it}: ${lines[it - 1]?.trim()}`)
        .join('\n');
    return renderPrompt('missed-lines', {
      code: shown(program),
      unreached: quoted(unreached),
      untied: quoted(untied),
    });
  });
  const prompt = renderPrompt('aim-inputs', {
    question: taskOf(setting.problem),
    generator: shown(generator),
    gaps: described.join('\n\n'),
  });
  return generatorRequestWith(setting, solution, 'Aiming inputs at what has not run', prompt);
}

/** The reference's writer sees how the solution is called and the form of its results, and none of its code. */
export async function referenceRequest(setting: Setting, solution: Side): Promise<ProgramRequest> {
  const { problem } = setting;
  const stub = problem.functionName && problem.templates[solution.program.language];
  const prompt = renderPrompt('write-plain-reference', {
    question: taskOf(problem),
    ...(await describeCalls(solution, setting)),
    file: stub && stub !== solution.program.code ? shown({ ...solution.program, code: stub }) : '',
    refusal,
  });
  return {
    activity: 'Writing the reference',
    prompt,
    language,
    vet: (program) => vetReference(setting, program),
  };
}

function generatorRequestWith(
  { workbench, problem, signal }: Context,
  solution: Program,
  activity: string,
  prompt: string,
): ProgramRequest {
  async function vet(generator: Program): Promise<Judgement> {
    const drawn = await drawCases(workbench, generator, { count: vettedInputs, signal });
    const fault = drawn.isDeclined
      ? undefined
      : (drawn.fault ?? (await faultOfInputs({ workbench, problem, signal }, solution, drawn)));
    return fault ? refused(fault) : passed;
  }
  return { activity, prompt, language, outline: helperOutline('generate'), vet };
}

/** What the solution gives is not looked at, only whether it can be given the inputs. */
async function faultOfInputs(
  context: Context,
  solution: Program,
  { cases: samples }: Drawn,
): Promise<string | undefined> {
  const signature = await signatureOf(withSamples({ ...context, samples }), solution);
  if (signature.shape === 'unsupported') return signature.reason;
  const defined = (await definitionsOf(solution)).flatMap((it) => [
    it,
    ...(it.kind === 'class' ? it.methods : []),
  ]);
  const called = signature.shape === 'module' ? signature.members : 'name' in signature ? [signature] : [];
  const unknown = called.find(
    ({ name }) => !solution.code.includes(name) && !defined.some((it) => it.name === name),
  );
  if (unknown) return `It calls ${unknown.name}, which the code does not define.`;
  const outcomes = await withSide({ ...context, samples }, solution, (side) =>
    side.outcomesOf(samples.slice(0, side.signature.shape === 'stdin' ? 2 : undefined)),
  );
  if (!Array.isArray(outcomes)) return `The code cannot be called like that. ${outcomes.reason ?? ''}`;
  const unfit = outcomes.find(({ verdict, timeMs }) => verdict === 'unchecked' && timeMs === undefined);
  return unfit && !outcomes.some(({ verdict }) => verdict === 'time-limit')
    ? `The code cannot be given ${shortened(unfit.input, 300)}. ${unfit.reason ?? ''}`
    : undefined;
}

/** A reference has to pass the examples that are certain, and answer some of the generated inputs. */
export async function vetReference(setting: Setting, program: Program): Promise<Judgement> {
  const { workbench, problem, samples, signal } = setting;
  const certain = [...problem.examples, ...problem.cases].filter((it) => !it.sentence && hasExpectation(it));
  if (certain.length > 0) {
    const named = { ...withSamples(setting), examples: certain, cases: samples.slice(0, 1) };
    const judgement = await workbench.judge(named, program, { cases: certain, signal });
    if (isFailure(judgement.verdict)) return judgement;
  }
  const groups = oneOfEachCall(samples).map(({ input }) =>
    samples.filter((it) => calleeOf(it.input) === calleeOf(input)),
  );
  return withSide(setting, program, async (side) => {
    for (const group of groups) {
      const outcomes = await side.outcomesOf(group.slice(0, vettedInputs / 3));
      const [first] = outcomes;
      if (first && !outcomes.some(hasReturned))
        return refused(
          `It answers none of the first inputs. On ${shortened(first.input, 300)}: ${first.reason ?? first.output ?? ''}`,
        );
    }
    return passed;
  });
}

export function taskOf(problem: Problem): string {
  return describeQuestion({
    ...questionParts(problem, helperLanguage),
    template: '',
    conventions: '',
    timeLimit: '',
    stdin: false,
  });
}

export function shown({ language: id, code }: Program): string {
  return fenced(shortened(code, 30_000), languageNamed(id).fence);
}
