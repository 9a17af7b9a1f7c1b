import type { RunResult } from '../execution/run-result';
import type { Runner, RunOptions } from '../execution/runner';
import { isPlain } from '../languages/conventions';
import type { Problem } from '../problem/problem';
import type { Signature } from '../problem/signature';
import type { Builder } from './builder';
import { consultChecker } from './checker';
import { matchingOf } from './comparison';
import type { Grader } from './grading';
import { asksToPrint } from './printed-answers';

/** How a built program is graded on cases of a problem. */
export function graderOf(
  builder: Builder,
  runner: Runner,
  problem: Problem,
  signature: Signature,
  options: RunOptions,
): Grader {
  const comparison = matchingOf(problem, signature);
  const { checker } = comparison;
  return {
    signature,
    comparison,
    language: runner.language,
    isPrinting: asksToPrint(problem, signature),
    task: isPlain(problem) ? problem.task : undefined,
    run: async (inputs, staging) =>
      (await runner.run(inputs, { ...options, staging })).map((it) =>
        staging && runner.isolation.name === 'embedded' ? unlessRefused(it) : it,
      ),
    consult: checker && ((claims) => consultChecker(builder, checker, claims, options.signal)),
  };
}

/** With no sandbox of the system's around it, an engine may write no file. */
function unlessRefused(result: RunResult): RunResult {
  if (
    result.ok ||
    !/ERR_ACCESS_DENIED|has been restricted|PermissionError/.test(`${result.reason}${result.printed ?? ''}`)
  )
    return result;
  return {
    ok: false,
    verdict: 'unchecked',
    reason:
      'The script writes a file, which it may do only where the system has a sandbox. `assay doctor` says how to get one.',
  };
}
