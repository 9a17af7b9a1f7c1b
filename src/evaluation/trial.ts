import { createHash } from 'node:crypto';
import { mkdir, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { runStateSchema, type Attempt } from '../assistant/state';
import { reasoningEfforts, usageSchema, type Usage } from '../models/model';
import { writeAtomically } from '../store/atomic';
import { formatVersioned, readVersioned, type Format } from '../store/versioned';

/** The settings that change what a model writes. */
export const modelSettingsSchema = z
  .object({
    reasoningEffort: z.enum(reasoningEfforts),
    temperature: z.number(),
    seed: z.number(),
    maxOutputTokens: z.number(),
  })
  .partial();

export type ModelSettings = z.infer<typeof modelSettingsSchema>;

const settingsSchema = z.object({
  attempts: z.number(),
  toolCalls: z.number(),
  tokens: z.number(),
  ...modelSettingsSchema.shape,
});

export type TrialSettings = z.infer<typeof settingsSchema>;
export const settingNames = settingsSchema.keyof().options;

const keySchema = z.object({
  set: z.string(),
  task: z.string(),
  model: z.string(),
  strategy: z.string(),
  language: z.string(),
  stress: z.boolean(),
  /** A prompt of the user's, in place of the strategy's. The digest changes with its wording and its values. */
  prompt: z.object({ name: z.string(), digest: z.string() }).optional(),
  /** What the model was allowed, and how it was set. Another tool's record has none. */
  settings: settingsSchema.optional(),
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

/** The trials that a folder holds, each in a file of its own. */
export class TrialFolder {
  private constructor(
    readonly folder: string,
    private readonly stored: Map<string, { name: string; trial: Trial }>,
  ) {}

  static async open(folder: string): Promise<TrialFolder> {
    const names = await readdir(path.join(folder, 'trials')).catch(() => []);
    const trials = new TrialFolder(folder, new Map());
    for (const name of names.filter((file) => file.endsWith('.json')).sort()) {
      const trial = await readVersioned(path.join(folder, 'trials', name), format);
      if (!trial) continue;
      // The first version kept the budget, but none of the model's settings.
      trial.settings ??= trial.state.budget;
      trials.stored.set(identityOf(trial), { name, trial });
    }
    return trials;
  }

  get all(): Trial[] {
    return [...this.stored.values()].map(({ trial }) => trial);
  }

  get(key: TrialKey): Trial | undefined {
    return this.stored.get(identityOf(key))?.trial;
  }

  async save(trial: Trial): Promise<void> {
    const name = this.stored.get(identityOf(trial))?.name ?? fileNameOf(trial);
    this.stored.set(identityOf(trial), { name, trial });
    await writeAtomically(path.join(this.folder, 'trials', name), formatVersioned(trial, format));
  }

  /** Moves trials into a folder of their own, from which a report can still be drawn. Gives that folder, if any moved. */
  async setAside(isMoved: (trial: Trial) => boolean): Promise<string | undefined> {
    const moved = [...this.stored].filter(([, { trial }]) => isMoved(trial));
    if (moved.length === 0) return undefined;
    const earlier = path.join(this.folder, `before-${folderNameOf(new Date())}`);
    await mkdir(path.join(earlier, 'trials'), { recursive: true });
    for (const [identity, { name }] of moved) {
      await rename(path.join(this.folder, 'trials', name), path.join(earlier, 'trials', name));
      this.stored.delete(identity);
    }
    return earlier;
  }
}

export async function readTrials(folder: string): Promise<Trial[]> {
  return (await TrialFolder.open(folder)).all;
}

/** Equal for two keys of the same trial. */
export function identityOf({
  set,
  task,
  model,
  strategy,
  language,
  stress,
  prompt,
  settings,
}: TrialKey): string {
  const values = settingNames.map((name) => settings?.[name]);
  return JSON.stringify([set, task, model, strategy, language, stress, prompt?.name, prompt?.digest, values]);
}

export function folderNameOf(time: Date): string {
  return time.toISOString().replace(/[:.]/g, '-');
}

function fileNameOf(key: TrialKey): string {
  const hash = createHash('sha256').update(identityOf(key));
  const readable = `${key.task.slice(-60)}-${key.strategy}`.replace(/[^\w-]/g, '_');
  return `${readable}-${hash.digest('hex').slice(0, 12)}.json`;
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
