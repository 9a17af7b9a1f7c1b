import { describeBenchmark } from '../../assistant/optimize';
import { optimizeJob } from '../../jobs/optimize';
import type { Target } from '../address';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { reconcile } from './findings';
import { propose } from './proposing';
import { runOn, solutionFileAt } from './solution-file';

export async function optimizeFile(app: App, target?: Target, firstPrompt?: string): Promise<void> {
  const solution = await solutionFileAt(app, target);
  await runOn(app, solution, ['Optimise', 'assay.optimize'], async (job) => {
    const { problem, program } = solution;
    const host = hostFor(app, job, solution);
    const { code, judgement, benchmark, state } = await optimizeJob(host, { problem, program, firstPrompt });
    job.show({
      result:
        code === undefined
          ? judgement
          : (await reconcile(app, host, solution, judgement, 'cases', code)).judgement,
      problem,
      headline:
        code === undefined ? 'The model found nothing better' : `The new version is ${benchmark?.outcome}`,
      run: state,
      passage: benchmark && { title: 'Measured', text: describeBenchmark(benchmark) },
      ...(code !== undefined && (await propose(solution, code, 'Optimised version'))),
    });
  });
}
