import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../errors';
import { readVersioned, writeVersioned, type Format } from '../store/versioned';
import { counted } from '../wording';
import { contenderNames } from './contender-names';
import { digestOf, plannedTrials, problemDigestOf, type Design } from './plan';
import { folderNameOf, identityOf } from './trial';

const comparisonSchema = z.object({
  startedAt: z.iso.datetime(),
  /** Equal for two comparisons of the same trials. */
  digest: z.string(),
  set: z.string(),
  models: z.array(z.string()),
  contenders: z.array(z.string()),
  total: z.number(),
  /** Absent while it runs, and after a kill. */
  finished: z.number().optional(),
  /** Who won, once every trial has finished. */
  headline: z.string().optional(),
});

const format: Format<z.infer<typeof comparisonSchema>> = { version: 1, schema: comparisonSchema };

/** One comparison. Its folder holds its own copy of each trial, so no later one changes what it showed. */
export type Comparison = z.infer<typeof comparisonSchema> & { folder: string };

/** Those that ran in a folder of results, newest first, and why any other cannot be read. */
export async function comparisonsIn(
  results: string,
): Promise<{ comparisons: Comparison[]; faults: string[] }> {
  const parent = path.join(results, 'comparisons');
  const [comparisons, faults]: [Comparison[], string[]] = [[], []];
  for (const entry of await readdir(parent, { withFileTypes: true }).catch(() => [])) {
    const folder = path.join(parent, entry.name);
    try {
      const stored = entry.isDirectory() && (await readVersioned(fileIn(folder), format));
      if (stored) comparisons.push({ ...stored, folder });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.push(error.message);
    }
  }
  return { comparisons: comparisons.sort((a, b) => b.startedAt.localeCompare(a.startedAt)), faults };
}

/** A new comparison, unless the same one was left unfinished, or was the last to run and has nothing to run again. */
export async function beginComparison(
  results: string,
  design: Design & { fresh?: boolean },
  models: string[],
): Promise<Comparison> {
  const keys = plannedTrials(design, models).map(({ key }) => key);
  const digest = digestOf([
    keys.map(identityOf).sort(),
    design.set.tasks.map(problemDigestOf),
    !design.optimize,
  ]);
  const { comparisons } = await comparisonsIn(results);
  const same = comparisons.find((it) => it.digest === digest);
  if (same && !design.fresh && (!isFinished(same) || same === comparisons[0])) return same;
  const now = new Date();
  const comparison = {
    ...{ startedAt: now.toISOString(), digest, set: design.set.name, models, total: keys.length },
    contenders: [...new Set(keys.map(contenderNames(keys)))],
    folder: path.join(results, 'comparisons', folderNameOf(now)),
  };
  await saveComparison(comparison);
  return comparison;
}

export function saveComparison({ folder, ...comparison }: Comparison): Promise<void> {
  return writeVersioned(fileIn(folder), format, comparison);
}

export function isFinished({ finished, total }: Comparison): boolean {
  return finished === total;
}

/** Who won, or else how far it got. */
export function describeState({ headline, finished, total }: Comparison): string {
  const trials = counted(total, 'trial');
  return (
    headline ??
    (finished === undefined
      ? `Not finished, with ${trials} planned`
      : `Stopped after ${finished} of ${trials}`)
  );
}

function fileIn(folder: string): string {
  return path.join(folder, 'comparison.json');
}
