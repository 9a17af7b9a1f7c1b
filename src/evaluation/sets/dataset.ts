import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import * as z from 'zod';
import { messageOf, UserError } from '../../errors';
import { checked } from '../../importers/json';
import { importStatement } from '../../importers/statement';
import { defaultLanguage } from '../../languages/registry';
import type { Case } from '../../problem/problem';
import type { Task } from './set';

const rowSchema = z.object({
  task_id: z.string(),
  difficulty: z.enum(['Easy', 'Medium', 'Hard']).optional(),
  tags: z.array(z.string()).optional(),
  problem_description: z.string(),
  starter_code: z.string(),
  estimated_date: z.union([z.string(), z.number().transform((ms) => new Date(ms).toISOString())]).nullish(),
  input_output: z.array(z.object({ input: z.string(), output: z.string().nullable() })),
});

type Row = z.infer<typeof rowSchema>;

/** Reads LeetCodeDataset's JSON Lines, gzipped or not, a row at a time: the whole of it is 100 MB. */
export async function* datasetTasks(file: string): AsyncGenerator<Task> {
  const stream = createReadStream(file);
  const input = file.endsWith('.gz') ? stream.pipe(createGunzip()) : stream;
  let number = 0;
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      number += 1;
      if (line.trim()) yield taskOf(checked(JSON.parse(line.trim()), rowSchema, 'The row'));
    }
  } catch (error) {
    throw new UserError(
      `${file}, line ${number}, is not a row of LeetCodeDataset in UTF-8. ${messageOf(error)}`,
    );
  } finally {
    stream.destroy();
  }
}

function taskOf(row: Row): Task {
  const { task_id: slug, difficulty, tags, estimated_date: date } = row;
  const { problem } = importStatement(row.problem_description);
  const source = { ...problem.source, slug, difficulty, tags, date: date?.slice(0, 10) };
  return {
    id: slug,
    problem: {
      ...problem,
      title: slug,
      templates: { [defaultLanguage.id]: row.starter_code },
      cases: testsOf(row),
      source,
    },
  };
}

/** Outputs are what Python printed, so strings lack their quotes, and some are the error of the dataset's own solution. */
function testsOf({ starter_code: starter, input_output: tests }: Row): Case[] {
  const returns = /->\s*(\S.*):\s*$/.exec(starter)?.[1] ?? '';
  return tests.flatMap(({ input, output }) => {
    if (output === null || returns === 'None' || /^(Error:|Execution timed out)/.test(output)) return [];
    const expected =
      returns === 'str' ? JSON.stringify(output) : output === 'None' && /Node/.test(returns) ? '[]' : output;
    return { input, expected };
  });
}
