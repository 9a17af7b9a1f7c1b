import { readingsOf } from '../importers/everyday/readings';
import type { Problem } from '../problem/problem';

/** A line for each example of a problem that has been loaded, which says how it was read. */
export async function describeReadings(problem: Problem): Promise<string[]> {
  const { own } = await readingsOf(problem);
  return own.map(({ text }, at) => `Example ${at + 1}: ${text}`);
}
