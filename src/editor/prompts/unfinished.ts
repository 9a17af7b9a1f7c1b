import type { Memento } from 'vscode';
import type { ReusablePrompt, Values } from '../../prompts/reusable';

/** Where a new prompt starts from. */
export interface Seed {
  /** A prompt to copy. */
  prompt?: ReusablePrompt;
  /** The wording that the form or the run used, where that was the user's own. */
  wording?: string;
  /** What each part would be, were it fixed. */
  parts: ReusablePrompt['fixed'];
}

export interface UnfinishedPrompt {
  /** In milliseconds, which also tells one from another. */
  begunAt: number;
  seed: Seed;
  /** What the user has entered, by field. */
  values: Values;
}

const key = 'assay.unfinishedPrompts';

/** The prompts that the user has begun, and has neither saved nor discarded. They outlast their tab and the window. */
export class UnfinishedPrompts {
  constructor(private readonly state: Memento) {}

  get all(): UnfinishedPrompt[] {
    return this.state.get(key, []);
  }

  async keep(prompt: UnfinishedPrompt): Promise<void> {
    await this.state.update(key, [prompt, ...this.without(prompt)]);
  }

  async forget(prompt: UnfinishedPrompt): Promise<void> {
    await this.state.update(key, this.without(prompt));
  }

  private without({ begunAt }: UnfinishedPrompt): UnfinishedPrompt[] {
    return this.all.filter((other) => other.begunAt !== begunAt);
  }
}
