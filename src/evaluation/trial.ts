import { createHash } from 'node:crypto';
import { mkdir, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { runStateSchema, type Attempt } from '../assistant/state';
import { usageSchema, type Usage } from '../models/model';
import { readVersioned, writeVersioned, type Format } from '../store/versioned';

const keySchema = z.object({
  set: z.string(),
  task: z.string(),
  model: z.string(),
  strategy: z.string(),
  language: z.string(),
  stress: z.boolean(),
  /** A prompt of the user's, in place of the strategy's. The digest changes with its wording and its values. */
  prompt: z.object({ name: z.string(), digest: z.string() }).optional(),
});

const measurementSchema = z.object({ timeMs: z.number(), memoryKb: z.number().optional() });

const trialSchema = keySchema.extend({
  difficulty: z.string().optional(),
  date: z.string().optional(),
  points: z.number().optional(),
  /** Shows whether the problem has been edited since. */
  problemDigest: z.string().optional(),
  /** When it was last worked on. */
  ranAt: z.iso.datetime().optional(),
  state: runStateSchema,
  elapsedMs: z.number(),
  isFinished: z.boolean(),
  /** Why it stopped short. That is never the model's failure, and the next run tries again. */
  fault: z.string().optional(),
  /** How things stood after the first attempt, for the strategy that shares it. */
  opening: z.object({ state: runStateSchema, elapsedMs: z.number() }).optional(),
  /** Tokens in `state` that another trial paid for. */
  sharedTokens: z.number().optional(),
  optimization: z
    .object({
      isKept: z.boolean(),
      before: measurementSchema.optional(),
      after: measurementSchema.optional(),
      usage: usageSchema,
    })
    .optional(),
});

export type TrialKey = z.infer<typeof keySchema>;

/** One model's go at one problem, with one strategy in one language. */
export type Trial = z.infer<typeof trialSchema>;

const format: Format<Trial> = { version: 2, schema: trialSchema };

export function readTrial(folder: string, key: TrialKey): Promise<Trial | undefined> {
  return readVersioned(fileOf(folder, key), format);
}

export function saveTrial(folder: string, trial: Trial): Promise<void> {
  return writeVersioned(fileOf(folder, trial), format, trial);
}

export async function readTrials(folder: string): Promise<Trial[]> {
  return (await storedIn(folder)).map(({ trial }) => trial);
}

/** Moves trials into a folder of their own, from which a report can still be drawn. Gives that folder, if any moved. */
export async function setAside(
  folder: string,
  isMoved: (trial: Trial) => boolean,
): Promise<string | undefined> {
  const moved = (await storedIn(folder)).filter(({ trial }) => isMoved(trial));
  if (moved.length === 0) return undefined;
  const earlier = path.join(folder, `before-${new Date().toISOString().replace(/[:.]/g, '-')}`);
  await mkdir(path.join(earlier, 'trials'), { recursive: true });
  for (const { name } of moved)
    await rename(path.join(folder, 'trials', name), path.join(earlier, 'trials', name));
  return earlier;
}

/** Equal for two keys of the same trial. */
export function identityOf({ set, task, model, strategy, language, stress, prompt }: TrialKey): string {
  return JSON.stringify([
    set,
    task,
    model,
    strategy,
    language,
    stress,
    ...(prompt ? [prompt.name, prompt.digest] : []),
  ]);
}

async function storedIn(folder: string): Promise<{ name: string; trial: Trial }[]> {
  const names = await readdir(path.join(folder, 'trials')).catch(() => []);
  const stored: { name: string; trial: Trial }[] = [];
  for (const name of names.filter((file) => file.endsWith('.json')).sort()) {
    const trial = await readVersioned(path.join(folder, 'trials', name), format);
    if (trial) stored.push({ name, trial });
  }
  return stored;
}

function fileOf(folder: string, key: TrialKey): string {
  const hash = createHash('sha256').update(identityOf(key));
  const readable = `${key.task.slice(-60)}-${key.strategy}`.replace(/[^\w-]/g, '_');
  return path.join(folder, 'trials', `${readable}-${hash.digest('hex').slice(0, 12)}.json`);
}

/** What came of a trial, whether Assay ran it or read it from another tool's record. */
export interface TrialResult
  extends TrialKey, Pick<Trial, 'difficulty' | 'date' | 'points' | 'optimization' | 'ranAt'> {
  /** Only `solved` and `failed` say anything about the model. */
  status: 'solved' | 'failed' | 'unchecked' | 'not run';
  attempts: number;
  /** The attempts themselves, where Assay ran them. */
  history?: Attempt[];
  attemptLimit: number;
  /** The attempt that solved it, counted from 1. */
  solvedAt?: number;
  usage?: Usage;
  elapsedMs?: number;
  /** For a solution translated from Python. */
  wasPythonRight?: boolean;
  reason?: string;
}
