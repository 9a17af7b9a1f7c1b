import type { Runner } from '../../execution/runner';
import type { Judgement } from '../../judge/judgement';
import { isolationOf } from '../../judge/workbench';
import type { Coverage } from '../coverage';
import type { Behaviours } from './behaviours';
import type { Finding } from './findings';
import type { KeptCall } from './kept-calls';
import type { Both, Side } from './matching';

/** What one way of comparing found. */
export interface Examination {
  findings: Finding[];
  /** Whether the translation compiles, where building it for this comparison showed that. */
  compiled?: Judgement;
  coverage?: Partial<Both<Coverage>>;
  /** How many of the project's tests passed with each side in the original's place. */
  testsPassed?: number;
  /** Few calls on which the two sides agreed, which run all the lines that the harness's calls did. */
  calls?: KeptCall[];
  /** Where the search was aimed at a change. */
  behaviours?: Behaviours[];
  /** What is wrong with the drivers that the model proposed. */
  driverFaults?: string[];
  notes?: string[];
}

/** A script is known to compile only once it has started. */
export function compiledIfStarted({ hasStarted, isolation }: Runner): Judgement | undefined {
  if (!hasStarted) return undefined;
  return { verdict: 'unchecked', checks: [{ kind: 'compiles' }], cases: [], ...isolationOf(isolation) };
}

export function whyNotBuilt(side: Side, { verdict, reason = '' }: Judgement): string {
  return verdict === 'compile-error' ? `The ${side} does not compile here. ${reason}` : reason;
}
