import { defaultBudget } from '../assistant/state';
import { firstLanguage } from '../assistant/strategies';
import type { Language } from '../languages/language';
import { isDone, isOutdated, plannedTrials, firstAttemptSharedWith, type Design, type Method } from './plan';
import { identityOf, type Trial } from './trial';

export interface Estimate {
  trials: number;
  /** Earlier trials that need no further request. */
  reusable: number;
  /** The requests if every first attempt is right. */
  fewest: number;
  /** The requests if every attempt and every run of the code tool is used. */
  most: number;
}

/** A reference, a generator, a validator and a checker, of which most problems need only the first. */
const helperPrograms = 4;

/** How many requests a comparison will make, given the earlier trials that it may reuse. */
export function estimateOf(design: Design, specs: string[], earlier: Trial[]): Estimate {
  // A provider that is named without a model stands for its default one.
  const specOf = (model: string): string => specs.find((spec) => model.startsWith(`${spec}:`)) ?? model;
  const stored = new Map(
    earlier
      .filter((trial) => !isOutdated(design, trial))
      .map((trial) => [
        identityOf({ ...trial, model: specs.includes(trial.model) ? trial.model : specOf(trial.model) }),
        trial,
      ]),
  );
  const planned = plannedTrials(design, specs);
  const estimate: Estimate = { trials: planned.length, reusable: 0, fewest: 0, most: 0 };
  const opened = new Set(stored.keys());
  for (const { key, method, language } of planned) {
    const trial = stored.get(identityOf(key));
    if (trial && isDone(design, trial)) {
      estimate.reusable += 1;
      continue;
    }
    const twin = firstAttemptSharedWith(key.strategy);
    const shared = Number(twin !== undefined && opened.has(identityOf({ ...key, strategy: twin })));
    opened.add(identityOf(key));
    const [fewest, most] = trial?.isFinished ? [0, 0] : requestsFor(design, method, language);
    estimate.fewest += Math.max(0, fewest - shared) + Number(Boolean(design.optimize));
    estimate.most += Math.max(0, most - shared) + (design.optimize ? 1 + helperPrograms : 0);
  }
  return estimate;
}

function requestsFor({ budget, stress }: Design, { strategy }: Method, language: Language): [number, number] {
  const { attempts = defaultBudget.attempts, toolCalls = defaultBudget.toolCalls } = budget;
  const steps = firstLanguage(strategy, language) === language ? 1 : 2;
  const tries = strategy.onFailure === 'stop' ? 1 : attempts;
  const runs = strategy.interpreter || stress ? toolCalls : 0;
  return [steps + (stress ? 1 : 0), steps * tries + runs + (stress ? helperPrograms : 0)];
}
