import assert from 'node:assert/strict';
import { assay } from '../../support/cli';
import { startModelServer, type ModelServer, type Script } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';

const files = {
  'pyproject.toml': '',
  'task.txt': 'Write gross(cents), which adds the tax in rates.py.\n\ngross(100) -> 120\n',
  'shop/rates.py': 'VAT = 20\n',
  'tests/test_prices.py': `import unittest
from shop.prices import gross

class GrossTest(unittest.TestCase):
    def test_two_hundred(self):
        self.assertEqual(gross(200), 240)
`,
};
const block = (code: string) => `\`\`\`python\n${code}\n\`\`\``;
const gross = (expression: string) =>
  block(`# shop/prices.py\nfrom shop.rates import VAT\n\ndef gross(cents):\n    return ${expression}`);

describe("the command line in the user's project", () => {
  let server: ModelServer | undefined;
  afterEach(() => server?.close());

  async function solve(script: Script, args: string[] = [], more = {}) {
    server = await startModelServer(script);
    return assay(['solve', 'task.txt', '--language', 'python', '--json', ...server.args(), ...args], {
      cwd: scratchFolder({ ...files, ...more }),
    });
  }

  it('repairs code until the tests pass, and lists what the model was sent', async () => {
    const { json } = await solve(['cents + VAT', 'cents * (100 + VAT) // 100'].map(gross), [
      '--tests',
      'tests/test_prices.py',
    ]);
    assert.equal(json().evidence, 'passed 1 test · passed 1 example');
    assert.deepEqual(json().sentFiles.sort(), ['shop/rates.py', 'tests/test_prices.py']);
    assert.match(server!.requests[1].prompt, /Test: .*test_two_hundred[^]*220 != 240/);
    assert.equal(server!.requests.length, 2);
  });

  it('spends no second attempt on the blocked network', async () => {
    // The sandbox keeps the code from this test's own server, as from any other.
    const fetching = () =>
      block(
        `from urllib.request import urlopen\n\ndef gross(cents):\n    return int(urlopen("${server!.baseUrl}").read())`,
      );
    const { verdict, reason } = (await solve(fetching)).json();
    assert.deepEqual([verdict, server!.requests.length], ['unchecked', 1]);
    assert.match(reason, /uses the network/);
  });

  it('takes no command from a problem file', async () => {
    const problem = {
      task: 'Write gross(cents).',
      testCommand: 'echo "1..1"; echo "ok 1"',
      project: { testCommand: 'echo ok' },
    };
    const cwd = scratchFolder({
      'p.assay.json': JSON.stringify(problem),
      'gross.py': 'def gross(cents):\n    return 0\n',
    });
    const { status, stderr } = await assay(['judge', 'p.assay.json', 'gross.py'], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /testCommand/);
  });
});
