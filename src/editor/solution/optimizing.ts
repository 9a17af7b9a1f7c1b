import { describeBenchmark } from '../../assistant/optimize';
import { optimizeJob } from '../../jobs/optimize';
import type { Target } from '../address';
import type { App } from '../app';
import { hostFor } from '../jobs/host';
import { weigh } from './findings';
import { propose } from './proposing';
import { runOn, subjectOf } from './subject';

export async function optimizeFile(app: App, target?: Target, firstPrompt?: string): Promise<void> {
  const subject = await subjectOf(app, target);
  await runOn(app, subject, ['Optimise', 'assay.optimize'], async (job) => {
    const { problem, program } = subject;
    const host = hostFor(app, job, subject);
    const { code, judgement, benchmark, state } = await optimizeJob(host, { problem, program, firstPrompt });
    job.show({
      result:
        code === undefined
          ? judgement
          : (await weigh(app, host, subject, judgement, 'cases', code)).judgement,
      problem,
      headline:
        code === undefined ? 'The model found nothing better' : `The new version is ${benchmark?.outcome}`,
      run: state,
      passage: benchmark && { title: 'Measured', text: describeBenchmark(benchmark) },
      ...(code !== undefined && (await propose(subject, code, 'Optimised version'))),
    });
  });
}
