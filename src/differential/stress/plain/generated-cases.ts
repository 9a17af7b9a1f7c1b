import * as z from 'zod';
import { messageOf, UserError } from '../../../errors';
import { faultOfFiles } from '../../../judge/scripts';
import type { Workbench } from '../../../judge/workbench';
import { calleeOf, readArguments } from '../../../problem/arguments';
import { caseOfCalls } from '../../../problem/calls';
import { inputOf, isStaged, problemOf, type Case } from '../../../problem/problem';
import type { Program } from '../../../problem/program';
import { formatValue, type Value } from '../../../problem/values';
import { shortened } from '../../../wording';
import { withPrograms } from '../programs';

/** `isDeclined` where the generator holds that no input of ours can judge the code. */
export type Drawn = { cases: Case[]; fault?: string; isDeclined?: boolean };

/** Small sizes give the inputs that a person can read, and so come most often. */
const sizes = [1, 2, 3, 5, 1, 2, 4, 8, 3, 6, 12, 20];
export const largestPlainSize = Math.max(...sizes);
/** Each input of a script takes a process of its own. */
const shareForScripts = 0.15;
const longestInput = 20_000;
const callsSchema = z.array(z.string()).min(2);
const scriptSchema = z.strictObject({
  args: z.array(z.string()).default([]),
  stdin: z.string().default(''),
  files: z.record(z.string(), z.string()).default({}),
});

/**
 * Runs a model's `generate(seed, size)`. It writes each input as a user would write an example, so whatever is tried
 * can be shown, and saved, as it is.
 */
export function drawCases(
  workbench: Workbench,
  generator: Program,
  { count, seed = 1, signal }: { count: number; seed?: number; signal?: AbortSignal },
): Promise<Drawn> {
  return withPrograms([workbench, problemOf({}), { shape: 'stdin' }, signal], async (programs) => {
    const { runner, failure } = await programs.helper(generator, 'generate', ['seed', 'size']);
    if (!runner) return { cases: [], fault: `It does not build.\n${failure.reason ?? ''}` };
    const calls = Array.from({ length: count }, (_, at) => [
      (seed - 1) * count + at,
      sizes[at % sizes.length] ?? 1,
    ]);
    const results = await runner.run(calls, { timeMs: 1000, recheck: false, signal });
    if (results.every((it) => it.ok && it.output === null)) return { cases: [], isDeclined: true };
    const cases = new Map<string, Case>();
    let fault: string | undefined;
    for (const [at, result] of results.entries()) {
      const made = result.ok ? caseOf(result.output) : `fails.\n${result.reason}`;
      if (typeof made === 'string') fault ??= `generate(${calls[at]?.join(', ')}) ${made}`;
      else cases.set(JSON.stringify(made), made);
    }
    const all = [...cases.values()];
    return { cases: all.some(isStaged) ? all.slice(0, Math.ceil(count * shareForScripts)) : all, fault };
  });
}

export function sizeOf(example: Case): number {
  return JSON.stringify(inputOf(example)).length;
}

/** The case, or what is wrong with the value. */
function caseOf(value: Value): Case | string {
  const gives = `gives ${shortened(formatValue(value), 300)}`;
  if (formatValue(value).length > longestInput) return `${gives}, which is too long to read.`;
  try {
    const script = scriptSchema.safeParse(value).data;
    if (script) return scriptCase(script, gives);
    const calls = callsSchema.safeParse(value).data;
    if (calls) return { input: caseOfCalls(calls) };
    if (typeof value !== 'string' || calleeOf(value) === undefined)
      return `${gives}, which does not have the form of an input.`;
    readArguments(value);
    return { input: value };
  } catch (error) {
    if (error instanceof UserError) return `${gives}, which cannot be read. ${messageOf(error)}`;
    throw error;
  }
}

function scriptCase({ stdin, ...staging }: z.infer<typeof scriptSchema>, gives: string): Case | string {
  const example = { input: stdin, ...staging };
  const fault = faultOfFiles(example);
  return fault ? `${gives}. ${fault}` : example;
}
