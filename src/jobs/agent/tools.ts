import * as z from 'zod';
import type { jobs } from '../table';
import { problemFor, problemInput, programInput, sourceOf, type Call } from './inputs';

/** A job as an outside agent may call it, over MCP or in VS Code's chat. */
export interface AgentTool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  /** For the agent, which chooses a tool by this alone. */
  description: string;
  job: keyof typeof jobs;
  input: Input;
  /** Makes the job's request. Every path in the input has to go through `call.files`. */
  request(input: z.infer<Input>, call: Call): Promise<object>;
}

const solutionInput = programInput.extend(problemInput.shape);

export const agentTools: Record<string, AgentTool> = {
  assay_check: tool({
    title: 'Check changes',
    description:
      "Checks a project's uncommitted changes against the code as it was, in a sandbox. It runs the project's tests before and after, and runs the old and the new version of each changed function on generated inputs. Returns the tests that broke, the smallest call for each behaviour that changed, and the changed lines that nothing ran.",
    job: 'changes',
    input: z.strictObject({
      folder: z
        .string()
        .optional()
        .describe('A folder of the project. It is needed only where there are several projects.'),
      base: z
        .string()
        .optional()
        .describe('The commit, branch or tag to compare with. By default it is HEAD.'),
      same: z
        .boolean()
        .optional()
        .describe('The change is a refactoring, so any difference in behaviour fails it.'),
    }),
    async request({ folder, base, same }, { files }) {
      // Some agents send an empty text for each field that they do not use.
      return {
        project: await files.projectAround(folder?.trim() || '.'),
        base: base?.trim() || undefined,
        same,
      };
    },
  }),

  assay_judge: tool({
    title: 'Judge code',
    description:
      "Runs code in a sandbox on a task's examples and cases, or on test files of its project. Returns the verdict, what was checked, and the smallest failing case first.",
    job: 'judge',
    input: solutionInput.extend({
      tests: z.array(z.string()).optional().describe('The paths of test files that `file` has to pass.'),
    }),
    async request({ tests = [], ...input }, call) {
      const { problem, problemFile } = await problemFor(input, call, { mayLack: tests.length > 0 });
      return { problem, program: await sourceOf(input, call, { tests, problemFile }) };
    },
  }),

  assay_stress: tool({
    title: 'Stress test code',
    description:
      "Looks for an input on which code is wrong, crashes or is too slow. It generates inputs from the task's constraints and examples, and compares the code with a reference, in a sandbox. Returns the smallest such input, or how many they agreed on.",
    job: 'check',
    input: solutionInput.extend({
      reference: programInput
        .optional()
        .describe(
          'A plainly correct solution that stands alone. It may be slow. Without one, only crashes and slowness show.',
        ),
      seed: z
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .optional()
        .describe('Chooses other inputs.'),
    }),
    async request({ reference, seed, ...input }, call) {
      const { problem, problemFile } = await problemFor(input, call);
      return {
        ...{ problem, seed, program: await sourceOf(input, call, { problemFile }) },
        reference: reference && (await sourceOf(reference, call, { name: 'the reference' })),
      };
    },
  }),

  assay_verify: tool({
    title: 'Verify a translation',
    description:
      'Checks that a translation into another language, or a refactored copy, behaves as its original does. It runs both in a sandbox on generated inputs, and needs no tests. Returns the smallest input on which each function differs, with what the original gave as `expected`.',
    job: 'verify',
    input: z.strictObject({
      original: programInput.describe('The code whose behaviour is right.'),
      translation: programInput.describe('The code to check.'),
    }),
    async request({ original, translation }, call) {
      const reference = await sourceOf(original, call, { name: 'the original' });
      const program = await sourceOf(translation, call, { name: 'the translation' });
      return { reference, program, fileName: program.fileName };
    },
  }),
};

function tool<Input extends z.ZodObject>(row: AgentTool<Input>): AgentTool<Input> {
  return row;
}
