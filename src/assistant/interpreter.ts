import * as z from 'zod';
import type { Judgement } from '../judge/judgement';
import type { Language } from '../languages/language';
import type { ToolCall } from '../models/model';
import type { Candidate } from '../problem/candidate';
import type { Case } from '../problem/problem';
import { interpreterReport } from '../prompts/feedback';
import { renderPrompt } from '../prompts/render';
import { argumentsOf, type Tool } from './tools';

export const toolName = 'run_code';
const mostInputs = 20;

const argumentsSchema = z.object({
  code: z.string().describe('The complete solution.'),
  inputs: z
    .array(z.string())
    .max(mostInputs)
    .nullish()
    .describe('Further inputs to run it on, each written like the input of an example.'),
});

/** Runs code on the known cases and on these further ones. */
type Run = (
  code: string,
  further: Case[],
  signal?: AbortSignal,
) => Promise<{ candidate: Candidate; judgement: Judgement }>;

/**
 * The paper's code interpreter, for any language: a tool that runs the model's code in our sandbox.
 *
 * @param handsIn Whether code that passes is handed in, which spares the model a turn and the typing.
 */
export function interpreter(language: Language, run: Run, handsIn = false): Tool {
  const { code, inputs } = argumentsSchema.shape;
  return {
    definition: {
      name: toolName,
      description: renderPrompt('run-code-tool', { language: language.name, handsIn }),
      parameters: {
        type: 'object',
        properties: {
          code: { type: 'string', description: code.description },
          inputs: { type: 'array', items: { type: 'string' }, description: inputs.description },
        },
        required: ['code'],
      },
    },
    runsCode: true,
    async answer(call, { emit, signal }) {
      const given = call.name === toolName ? argumentsOf(call, argumentsSchema) : undefined;
      if (!given) return { text: renderPrompt('bad-tool-call', { mostInputs: String(mostInputs) }) };
      emit?.({ type: 'working', activity: "Running the model's code" });
      const further = (given.inputs ?? []).map((input) => ({ input }));
      const { candidate, judgement } = await run(given.code, further, signal);
      emit?.({ type: 'tool-run', judgement });
      // A model that gave inputs of its own wants to see what comes of them.
      const isAnswer = handsIn && further.length === 0 && judgement.verdict === 'passed';
      return { text: interpreterReport(judgement), handsIn: isAnswer ? candidate : undefined };
    },
  };
}

export function codeIn(calls: ToolCall[]): string[] {
  return calls.flatMap((call) => argumentsOf(call, argumentsSchema)?.code ?? []);
}
