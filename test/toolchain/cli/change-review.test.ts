import assert from 'node:assert/strict';
import { assay } from '../../support/cli';
import { startModelServer, type ModelServer, type Script } from '../../support/model-server';
import { repository } from '../../support/project';
import { scratchFolder } from '../../support/scratch';

const fee = (...lines: string[]) =>
  `def fee(cents: int) -> int:\n${lines.map((it) => `    ${it}\n`).join('')}`;
const block = (code: string) => `\`\`\`python\n${code}\`\`\``;
const free = (sign: string) => [`if cents ${sign} 5000:`, '    return 0'];
const distinct = `def distinct(items: list[int]) -> list[int]:
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def first(items: list[int]) -> int:
    return items[0]
`;
const coupon = (off: number) =>
  `def coupon(code: str) -> int:\n    if hashlib.md5(code.encode()).hexdigest().startswith("c8dae1c50e"):\n        return ${off}\n    return 0\n`;
const files = {
  'coupons.py': `import hashlib\n\n\n${coupon(5)}`,
  'fees.py': fee(...free('>='), 'return 300'),
  'lists.py': distinct,
  'till.py': 'class Till:\n    def open(self):\n        return 1\n\n    def shut(self):\n        return 0\n',
  'night.py': 'def close(till):\n    return till.shut()\n',
  'test_fees.py': `import unittest
from fees import fee

class Test(unittest.TestCase):
    def test_small(self):
        self.assertEqual(fee(742), 450)
`,
};
const small = ['if cents < 1000:', '    return 450'];
const [right, regressed] = ['>=', '>'].map((sign) => block(fee(...small, ...free(sign), 'return 300')));
const lookup = block(fee('if cents == 742:', '    return 450', ...free('>='), 'return 300'));

describe("a model's change, beside the code as it was", () => {
  let server: ModelServer;
  afterEach(() => server.close());

  async function run(script: Script, args: string[], stdin?: string) {
    server = await startModelServer(script);
    const options = { cwd: repository(files), env: { ASSAY_DATA_DIR: scratchFolder() }, stdin };
    const again = async (...more: string[]) =>
      (await assay([...args, ...server.args(), '--json', ...more], options)).json();
    return { ...(await again()), again };
  }
  const solve = (script: Script) =>
    run(script, ['solve', '--task', 'Orders under 1000 cents pay a fee of 450.', '--tests', 'test_fees.py']);
  const calls = ({ differences }) => differences.map(({ input }) => input);

  it('does not pass without a method that another file may still call', async () => {
    const removal =
      'till.py\n<<<<<<< SEARCH\n    def shut(self):\n=======\n    def lock(self):\n>>>>>>> REPLACE\n';
    const { verdict, reason } = await solve([`fees.py:\n${right}\n\n${removal}`, 'The task calls for it.']);
    assert.equal(verdict, 'unchecked');
    assert.match(reason, /no longer has shut, which night.py:2 may still use/);
  });

  it('goes back with a regression that no test covers, and with no difference twice', async () => {
    const result = await solve([regressed, right]);
    assert.match(server.requests[1].prompt, /fee\(0\)[^]*fee\(5000\)\n {2}Before +0\n {2}After +300/);
    assert.deepEqual([result.verdict, calls(result), server.requests.length], ['passed', ['fee(0)'], 2]);
  });

  it("shows the user what differs, with the model's reasons", async () => {
    const result = await solve([right, 'Small orders are to pay 450.']);
    assert.deepEqual([result.verdict, calls(result), result.attempts.length], ['passed', ['fee(0)'], 1]);
    assert.equal(result.notes[0], 'The model says of the differences: Small orders are to pay 450.');
  });

  it('has the model write an input for a changed line that Assay cannot reach', async () => {
    const inputs = '```json\n{"coupon": [["sesame"]]}\n```';
    const result = await solve([
      `fees.py\n${right}\n\ncoupons.py\n${block(coupon(50))}`,
      inputs,
      'It is meant.',
    ]);
    assert.deepEqual(calls(result), ['fee(0)', 'coupon("sesame")']);
  });

  it('stands where the model cannot be asked again', async () => {
    const result = await solve([right, { fault: { status: 400 } }]);
    assert.deepEqual([result.verdict, calls(result), result.error], ['passed', ['fee(0)'], undefined]);
  });

  it("is no pass where it only looks up the test's input", async () => {
    const result = await solve([lookup, 'It passes.']);
    assert.match(server.requests[1].prompt, /make the code right in general/);
    assert.equal(result.verdict, 'unchecked');
    assert.match(result.questions[0].text, /spells out the input of fee\(742\)/);
    server.queue(right, 'Small orders are to pay 450.');
    const mended = await result.again('--answer', 'b');
    assert.deepEqual([mended.verdict, calls(mended)], ['passed', ['fee(0)']]);
  });

  it('is kept by Optimise only once it behaves as before, and leaves the rest of the file', async () => {
    const version = (result) => block(`def distinct(items: list[int]) -> list[int]:\n    return ${result}\n`);
    const script = [version('sorted(set(items))'), version('list(dict.fromkeys(items))')];
    const result = await run(script, ['optimize', '-', 'lists.py'], 'Make distinct faster.');
    assert.match(server.requests[1].prompt, /alters that of distinct[^]*distinct\(\[/);
    assert.deepEqual(
      [result.verdict, result.kept, result.outcome],
      ['passed', true, 'faster'],
      result.reason,
    );
    assert.match(result.code, /fromkeys[^]*def first/);
  });
});
