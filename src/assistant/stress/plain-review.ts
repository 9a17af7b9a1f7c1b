import { claimOf, faultOfLeeway, type Leeway, type Leeways } from '../../differential/stress/plain/leeway';
import { describeInput } from '../../differential/stress/plain/report';
import { withSide, type Setting } from '../../differential/stress/plain/side';
import {
  describeOutcome,
  refusal,
  trialOf,
  type Sides,
  type Trial,
} from '../../differential/stress/plain/trials';
import { passed, refused } from '../../differential/stress/vetting';
import type { Judgement } from '../../judge/judgement';
import { definitionsOf } from '../../languages/common/parsing/program';
import { helperLanguage } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { formatValue } from '../../problem/values';
import { labelled } from '../../prompts/question';
import { renderPrompt } from '../../prompts/render';
import { shortened } from '../../wording';
import type { ProgramRequest } from '../obtain';
import { isQuoteOf } from '../proposals';
import { marked } from '../remarks';
import { shown, taskOf, vetReference } from './plain-requests';

/** What a review makes of a disagreement: the reference to go on with, a point that the task leaves open, or both. */
export interface Review {
  reference?: Program;
  leeway?: Leeway;
}

type ReviewRequest = ProgramRequest & { read: (program: Program, reply: string) => Promise<Review> };

export function reviewRequest(
  setting: Setting,
  sides: Sides,
  difference: Trial,
  earlier: Leeways,
): ReviewRequest {
  const { solution, reference } = sides;
  const task = taskOf(setting.problem);

  async function read(program: Program, reply: string): Promise<Review> {
    const [question, quote] = ['QUESTION', 'ALLOWED'].map((mark) =>
      marked(mark, reply)?.split('\n')[0]?.trim(),
    );
    const point = { question, quote: quote?.replace(/^["“]|["”]$/g, '') };
    const isChecker = (await definitionsOf(program)).some(
      (it) => it.kind === 'function' && it.name === 'check' && it.params[1]?.name === 'output',
    );
    if (isChecker) return { leeway: { ...point, checker: program } };
    return {
      reference: program,
      ...((question ?? quote) && { leeway: { ...point, example: difference.case } }),
    };
  }

  async function vet(program: Program, _: AbortSignal | undefined, reply = ''): Promise<Judgement> {
    const { leeway } = await read(program, reply);
    if (leeway && !leeway.question && !isQuoteOf(task, leeway.quote ?? ''))
      return refused(
        'Give a line that starts with QUESTION:, or one that starts with ALLOWED: and copies words of the task exactly.',
      );
    if (leeway?.checker) {
      const fault = await faultOfLeeway(program, difference, setting, solution);
      return fault ? refused(fault) : passed;
    }
    const vetted = await vetReference(setting, program);
    if (!leeway || vetted.verdict !== 'passed') return vetted;
    return withSide(setting, program, async (changed) => {
      const trial = await trialOf({ ...sides, reference: changed }, difference.case);
      if (trial?.status !== 'agreed')
        return refused(
          `It does not give what the other solution gives on this very input, but ${trial?.shown ?? 'nothing'}.`,
        );
      // Code that keeps to no one reading would otherwise have the reference turn back and forth.
      for (const example of earlier.followed) {
        const lost = await trialOf({ ...sides, reference: changed }, example);
        if (lost?.status === 'differs' && (await trialOf(sides, example))?.status === 'agreed')
          return refused(
            `The other solution also gives ${describeOutcome(lost.result)} for ${describeInput(lost)}, and this reference no longer does. Find one fair reading that gives both results. If there is none, the other solution is wrong: ask no question, and reply with the reference unchanged.`,
          );
      }
      return passed;
    });
  }

  const { result } = difference;
  const { input, output, expected } = claimOf(difference, solution);
  const values = Object.entries({ args: input, output, expected }).map(
    ([name, value]) => `${name} = ${shortened(formatValue(value), 1000)}`,
  );
  const prompt = renderPrompt('review-plain', {
    question: task,
    code: shown(reference.program),
    disagreement: labelled({
      Input: describeInput(difference),
      'The reference gives': difference.shown,
      'The other solution gives': describeOutcome(result) ?? result.reason,
    }).join('\n'),
    isScript: solution.signature.shape === 'stdin',
    isAnswer: result.output !== undefined,
    asked: earlier.questions.map((it) => `- ${it}`).join('\n'),
    values: values.join('\n'),
    refusal,
  });
  return {
    activity: 'Deciding what the task says of a disagreement',
    prompt,
    language: helperLanguage.id,
    vet,
    read,
  };
}
