import assert from 'node:assert/strict';
import { assay } from '../../support/cli';
import { scratchFolder } from '../../support/scratch';

async function judged(expected: string, code: string, env = {}) {
  const problem = JSON.stringify({ task: 'Write f(n).', examples: [{ input: 'f(250)', expected }] });
  const cwd = scratchFolder({ 'p.assay.json': problem, 'a.py': code });
  return (await assay(['judge', 'p.assay.json', 'a.py', '--json'], { cwd, env })).json();
}

describe('right code that Assay cannot judge', () => {
  it('is unchecked for a result that is nested too deeply, while one that contains itself fails', async () => {
    const nested = 'def f(n):\n    return [f(n - 1)] if n > 1 else []';
    const { verdict, reason } = await judged('['.repeat(250) + ']'.repeat(250), nested);
    assert.equal(verdict, 'unchecked');
    assert.match(reason, /nested more than 200/);
    const circular = 'def f(n):\n    own = []\n    own.append(own)\n    return own';
    assert.equal((await judged('[[]]', circular)).verdict, 'runtime-error');
  });

  it('is unchecked where a length does not fit the embedded Python', async () => {
    const code = 'def f(n):\n    return len(range(n * 10**8)) // 10**8';
    assert.equal((await judged('250', code)).verdict, 'passed');
    assert.equal((await judged('250', code, { ASSAY_SANDBOX: 'embedded' })).verdict, 'unchecked');
  });

  it('is unchecked where a thread of the embedded Python waits for another', async () => {
    const consumer = `import queue, threading
def f(n):
    jobs, done = queue.Queue(), []
    worker = threading.Thread(target=lambda: done.append(jobs.get()))
    worker.start()
    jobs.put(n)
    worker.join()
    return done[0]`;
    const pool = `from concurrent.futures import ThreadPoolExecutor
def f(n):
    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(abs, [-1] * n))`;
    for (const code of [consumer, pool]) {
      const { verdict, reason } = await judged('250', code, { ASSAY_SANDBOX: 'embedded' });
      assert.equal(verdict, 'unchecked');
      assert.match(reason, /cannot run threads/);
    }
  });
});
