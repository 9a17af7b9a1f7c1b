import type { Attempt } from '../../assistant/state';
import { modelTestsIn } from '../../jobs/delivery';
import { runSaver } from '../../jobs/history';
import type { SolveRun } from '../../store/history';
import { listed } from '../../wording';
import type { Notice } from '../actions';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { ProposedChange } from './applying';

/** Says whose the tests in a change are, and offers to take them out of it, and out of the files if it was applied. */
export function modelTestsNotice(
  app: App,
  run: SolveRun,
  attempt: Attempt,
  redraw: () => unknown,
): Notice | undefined {
  const tests = modelTestsIn(run, attempt.change);
  const root = run.project?.root;
  if (!tests || root === undefined) return undefined;
  const leaveOut = async (): Promise<void> => {
    if (!(await new ProposedChange(root, tests.removal).apply({ mayAsk: true }))) return;
    Object.assign(attempt, { change: tests.rest, code: tests.rest[0]?.after ?? '' });
    run.state.edits = tests.rest;
    await runSaver(hostFor(app), run)();
    await redraw();
  };
  return {
    tone: 'info',
    message: `The model wrote the new tests in ${listed(tests.files)}. They are part of the change, and yours to keep.`,
    actions: [{ label: 'Leave them out', icon: 'discard', run: leaveOut }],
  };
}
