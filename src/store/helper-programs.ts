import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { HelperStore } from '../assistant/stress/writer';
import { dataPath } from '../paths';
import type { Problem } from '../problem/problem';
import { programSchema } from '../problem/program';
import { eitherWillDo } from '../problem/question';
import { readVersioned, updateVersioned } from './versioned';

const program = programSchema.optional();
const format = {
  version: 1,
  schema: z.object({
    reference: program,
    validator: program,
    generator: program,
    aimer: program,
    checker: program,
  }),
};

/**
 * The programs that a model wrote for a problem, filed under its statement, so that one without a file has them too.
 * They can always be written again, so trouble with the file is only reported.
 */
export function helperStoreFor(
  { task, constraints, examples, clarifications = [] }: Problem,
  onError: (error: unknown) => void,
): HelperStore {
  const statement = JSON.stringify([
    task,
    constraints,
    // A program is vetted against the user's own examples before each use, but nothing can vet it against words.
    examples.flatMap(({ input, expected, origin, sentence }) =>
      origin || sentence ? [] : [[input, expected]],
    ),
    ...clarifications.flatMap(({ question, answer }) => (answer === eitherWillDo ? [] : [question, answer])),
  ]);
  const file = dataPath(
    'helpers',
    `${createHash('sha256').update(statement).digest('hex').slice(0, 32)}.json`,
  );
  return {
    read: async () => (await readVersioned(file, format).catch(onError)) ?? {},
    write: async (role, written) =>
      void (await updateVersioned(file, format, (kept) => ({ ...kept, [role]: written })).catch(onError)),
  };
}
