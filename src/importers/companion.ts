import * as z from 'zod';
import { limitsOf, problemOf } from '../problem/problem';
import { imported, type Imported } from './imported';
import { interactive as interactiveSignature, stdinSignature } from './statement/contest';
import { withPlainNewlines } from './text';

const stream = z.object({ type: z.string(), fileName: z.string().optional() }).optional();

/** What Competitive Companion sends. CPH's `.prob` files hold the same fields. */
export const companionSchema = z.object({
  name: z.string().default(''),
  url: z.string().optional(),
  interactive: z.boolean().nullish(),
  timeLimit: z.number().nullish(),
  memoryLimit: z.number().nullish(),
  tests: z.array(z.object({ input: z.string(), output: z.string() })),
  input: stream,
  output: stream,
  customCheckerPath: z.string().nullish(),
});

export function importCompanion(payload: z.infer<typeof companionSchema>): Imported {
  const { name, url, interactive, tests, input, output } = payload;
  const examples = tests
    .filter((test) => test.input.trim() || test.output.trim())
    .map((test) => ({
      input: withPlainNewlines(test.input),
      ...(test.output && { expected: withPlainNewlines(test.output) }),
    }));
  const page = URL.parse(url ?? '');
  const limits = limitsOf(payload.timeLimit ?? undefined, payload.memoryLimit ?? undefined);
  const [inputFile, outputFile] = [input, output].map((end) =>
    end?.type === 'file' ? end.fileName : undefined,
  );
  const reasons = [
    'This source has the samples but not the statement. Paste the statement into the task.',
    examples.length === 0 && 'It has no samples.',
    input?.type === 'regex' &&
      'The site gives its input as a file to download. Here the program reads standard input.',
    payload.customCheckerPath &&
      "Its custom checker is not run, so an answer that differs from a sample's is not checked.",
  ];
  const problem = problemOf({
    title: name,
    examples,
    signature: interactive ? interactiveSignature : stdinSignature(inputFile, outputFile),
    ...(limits && { limits }),
    ...(payload.customCheckerPath && { comparison: { mode: 'several-answers' } }),
    ...(page?.protocol.startsWith('http') && { source: { site: page.host, url } }),
  });
  return imported(problem, { notices: reasons.flatMap((reason) => (reason ? { reason } : [])) });
}
