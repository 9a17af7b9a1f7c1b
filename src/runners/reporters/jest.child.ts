import { failureOf, hideArguments, nameOf, write } from './write';

interface Case {
  ancestorTitles: string[];
  title: string;
  status?: string;
  duration?: number | null;
  failureMessages?: string[];
}

interface File {
  path: string;
}

hideArguments();

/** Jest's reporter. It hears of a skipped test only when its file ends. */
module.exports = class {
  private readonly reported = new Set<string>();

  onTestCaseStart({ path: file }: File, { ancestorTitles, title }: Case): void {
    write({ file, name: nameOf([...ancestorTitles, title]) });
  }

  onTestCaseResult({ path: file }: File, test: Case): void {
    this.reported.add(file);
    if (test.status === 'passed' || test.status === 'failed') report(file, test);
  }

  onTestFileResult(
    { path: file }: File,
    result: { testResults: Case[]; testExecError?: object; failureMessage?: string },
  ): void {
    for (const test of result.testResults)
      if (!this.reported.has(file) || (test.status !== 'passed' && test.status !== 'failed'))
        report(file, test);
    const message = result.failureMessage ?? '';
    if (result.testExecError && !message.includes('at least one test'))
      write({ file, name: file, outcome: 'crashed', message });
  }

  onRunComplete(): void {
    write({ isComplete: true });
  }
};

function report(file: string, { ancestorTitles, title, status, duration, failureMessages = [] }: Case): void {
  const facts = { file, name: nameOf([...ancestorTitles, title]), timeMs: duration };
  if (status === 'failed') write({ ...facts, ...failureOf(failureMessages.join('\n')) });
  else write({ ...facts, outcome: status === 'passed' ? 'passed' : 'skipped' });
}
