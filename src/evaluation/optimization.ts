import { optimize } from '../assistant/optimize';
import type { SolveRequest } from '../assistant/solve';
import { bestAttempt, newRunState, type RunState } from '../assistant/state';
import { candidateOf } from '../prompts/answer-files';
import type { Trial } from './trial';

/** The paper's efficiency prompt, once, on a solution that was accepted. A rewrite must be accepted too. */
export async function optimizationOf(
  { problem, model, workbench, site }: SolveRequest,
  state: RunState,
  signal?: AbortSignal,
): Promise<Trial['optimization']> {
  const program = bestAttempt(state);
  if (!model || program?.judgement.verdict !== 'passed') return undefined;
  const rewriting = newRunState(program.language, { attempts: 1 });
  const { usage } = rewriting;
  const { code, benchmark } = await optimize(
    { problem, program, state: rewriting },
    { model, workbench },
    { signal },
  );
  if (code === undefined) return { isKept: false, before: benchmark?.before, after: benchmark?.after, usage };
  const isKept =
    (await site?.judge(candidateOf({ language: program.language, code }), undefined, signal))?.verdict ===
    'passed';
  return { isKept, before: benchmark?.before, after: isKept ? benchmark?.after : undefined, usage };
}
