import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { newRunState } from '../../../src/assistant/state';
import { newRun, readRun, runFile, runFilesBefore, saveRun, type Run } from '../../../src/store/history';
import { scratchFolder } from '../../support/scratch';

describe('History', () => {
  beforeEach(() => (process.env.ASSAY_DATA_DIR = scratchFolder()));
  afterEach(() => delete process.env.ASSAY_DATA_DIR);
  const runOf = (fields = {}): Run => ({
    ...newRun({ job: 'check' as const, title: 'a', language: 'python3', state: newRunState('python3') }),
    ...fields,
  });

  it("keeps each test's verdict, and the output of the first failures alone", async () => {
    const cases = Array.from({ length: 5000 }, (_, at) => ({
      input: `test ${at}`,
      isTest: true,
      verdict: at < 100 ? 'passed' : 'wrong-answer',
      reason: 'x'.repeat(1000),
      printed: 'y'.repeat(500),
    }));
    const run = runOf({ result: { verdict: 'wrong-answer', checks: [], cases } });
    await saveRun(run);
    const stored = (await readRun(run))!.result!.cases;
    assert.deepEqual(
      stored.map((it) => it.verdict),
      cases.map((it) => it.verdict),
    );
    assert.deepEqual(stored[100], cases[100]);
    assert.ok(statSync(runFile(run)).size < 1e6);
    assert.ok(run.result!.cases.every(({ reason }) => reason));
  });

  it('finds the runs that started before a moment, and no file that it did not name', async () => {
    const runs = ['20260105100000000-aa', '20260301100000000-bb', '2025-notes'].map((id) => runOf({ id }));
    await Promise.all(runs.map(saveRun));
    assert.deepEqual(await runFilesBefore(new Date('2026-02-01')), [runFile(runs[0]!)]);
  });
});
