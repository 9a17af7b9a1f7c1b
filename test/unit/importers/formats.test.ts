import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { importProblem } from '../../../src/importers';
import { listenForCompanion } from '../../../src/importers/companion-listener';
import { completeImport, fetchProblem } from '../../../src/importers/fetch';
import { importFile } from '../../../src/importers/files';
import type { Imported } from '../../../src/importers/imported';
import { markedCode, withMarkedCode } from '../../../src/importers/markers';
import { comparisonOf } from '../../../src/judge/comparison';
import { LeetCodeServer, premiumQuestion, question } from '../../support/leetcode-server';
import { scratchFolder } from '../../support/scratch';

const payload = {
  name: 'B. Crates',
  url: 'https://judge.example/problem/7',
  timeLimit: 2000,
  memoryLimit: 256,
  tests: [
    { input: '', output: '' },
    { input: '1\r\n7\r\n', output: '7\r\n' },
  ],
};
const samples = [{ input: '1\n7\n', expected: '7\n' }];

describe('a LeetCode question', () => {
  const read = (changes: object = {}) =>
    importProblem(JSON.stringify({ data: { question: { ...question, ...changes } } })).problem;

  it('gives what a reader of its page sees', () => {
    const { task, examples, constraints, signature, templates } = read();
    assert.equal(
      task,
      'A greenhouse logs one temperature a day in temps. Return the largest sum of k days in a row.',
    );
    assert.deepEqual(examples, [
      { input: 'temps = [1,4,2,5], k = 2', expected: '7', explanation: 'The last two days give 2 + 5.' },
      { input: 'temps = [3], k = 1', expected: '3' },
    ]);
    assert.equal(constraints, '1 <= k <= temps.length <= 10^5\n-50 <= temps[i] <= 50');
    assert.deepEqual(
      [signature?.shape, Object.keys(templates)],
      ['function', ['python3', 'javascript', 'java']],
    );
  });

  it('never pairs an output with another input', () => {
    for (const exampleTestcases of ['[3]\n1\n[1,4,2,5]\n2', '[9]\n1', ''])
      assert.deepEqual(read({ exampleTestcases }).examples, read().examples);
  });

  for (const [what, shown, listed, used] of [
    ['a tree padded with nulls', '[3,null,4,null,null]', '[3,null,4]', 'listed'],
    ['a grid with a cell left out', '[[1,2],[3],[5,6]]', '[[1,2],[3,4],[5,6]]', 'listed'],
    ['a grid with another cell', '[[1,2],[3,9],[5,6]]', '[[1,2],[3,4],[5,6]]', 'shown'],
    ['rows that are ragged in both', '[[1,2,7],[3,4],[5]]', '[[1,2,7],[3,4,8],[5]]', 'shown'],
  ]) {
    it(`takes the ${used} input for ${what}`, () => {
      const { examples } = read({
        content: question.content!.replace('temps = [3]', `temps = ${shown}`),
        exampleTestcases: `[1,4,2,5]\n2\n${listed}\n1`,
      });
      assert.equal(examples[1].input, `temps = ${used === 'listed' ? listed : shown}, k = 1`);
    });
  }

  it("takes the listed input where the statement's is unreadable or in another order", () => {
    for (const shown of ['three degrees, one day', 'k = 1, temps = [3]']) {
      assert.deepEqual(
        read({ content: question.content!.replace('temps = [3], k = 1', shown) }).examples,
        read().examples,
      );
    }
  });

  it("points out an input that differs from the site's", () => {
    const { notices } = importProblem(
      JSON.stringify({ ...question, exampleTestcases: '[1,4,2,5]\n2\n[4]\n1' }),
    );
    assert.match(notices.map(({ reason }) => reason).join(), /^Example 2: Its input is not the one/);
  });

  it('says that it is premium', () =>
    assert.throws(() => read({ ...premiumQuestion, content: null }), { fault: 'premium' }));
});

describe('a solution file', () => {
  const template = 'class Solution {\npublic:\n    int half(int n) {\n        \n    }\n};\n';
  const header = (rest = '') =>
    `/*\n * @lc app=leetcode.cn id=LCR 12 lang=cpp\n *\n * [LCR 12] Half\n${rest} */\n\n`;
  const file = (top: string) => `${top}// @lc code=start\n${template}// @lc code=end\nint main() {}\n`;

  it('of vscode-leetcode names its problem', () => {
    const { problem, program, reference } = importProblem(
      `${file(header())}/*\n// @lcpr case=start\n// "a\\nb"\\n2\\n\n// @lcpr case=end\n*/`,
    );
    assert.deepEqual(reference, { site: 'leetcode.cn', number: 'LCR 12' });
    assert.deepEqual(
      [problem.title, problem.templates, program],
      ['Half', { cpp: template }, { language: 'cpp', code: template }],
    );
    assert.deepEqual(problem.cases, [{ input: '"a\\nb"\n2' }]);
  });

  it('can hold its statement', () => {
    const lines = [
      'https://leetcode.cn/problems/half/description/',
      'algorithms',
      'Easy (50%)',
      "Testcase Example:  '4'",
      '',
      'Halve n.',
      'Input: n = 4',
      'Output: 2',
    ];
    const { problem, reference } = importProblem(file(header(lines.map((line) => ` * ${line}\n`).join(''))));
    assert.deepEqual(
      [problem.task, problem.examples, problem.cases, problem.source?.slug, reference],
      ['Halve n.', [{ input: 'n = 4', expected: '2' }], [], 'half', undefined],
    );
  });

  const wrapped = (lines) =>
    file(header(["Testcase Example:  '4'", '', ...lines].map((line) => ` * ${line}\n`).join('')));

  it('joins the lines of a description that were wrapped, and no others', () => {
    const text = 'a long line of words that a greenhouse keeps about each of its many beds';
    const { problem, notices } = importProblem(
      wrapped([
        'Split the text into its words, each of which counts once. Return them in any',
        'order.',
        '',
        `Input: s = "${text.slice(0, 62)}`,
        `${text.slice(63)}"`,
        'Output: ["a","long","line","of","words","that","greenhouse","keeps","about"]',
        'Explanation: And so on.',
        '',
        'Input: s = "b"',
        '',
        'Constraints:',
        '1 <= s.length <= 100',
        's has only letters and spaces.',
      ]),
    );
    assert.equal(comparisonOf(problem).mode, 'any-order');
    assert.deepEqual(
      [problem.examples[0].input, problem.examples[0].explanation],
      [`s = "${text}"`, 'And so on.'],
    );
    assert.equal(problem.constraints.split('\n').length, 2);
    assert.deepEqual(
      notices.map(({ line }) => line),
      [15],
    );
  });

  it("gives way to the site's own record, if that has been fetched, and asks the site nothing", async () => {
    const site = await LeetCodeServer.start();
    try {
      const read = importProblem(
        wrapped(['Sum.', 'Input: temps = [3], k = 1', 'Output: 3']).replace('.cn id=LCR 12', ' id=9001'),
      );
      assert.equal(await completeImport(read, site.client()), read);
      assert.equal(site.requests.length, 0);
      const { problem } = await fetchProblem(site.client(), { slug: question.titleSlug });
      const { task, templates } = (await completeImport(read, site.client())).problem;
      assert.deepEqual([task, templates], [problem.task, problem.templates]);
    } finally {
      await site.close();
    }
  });

  it('is no template once it is written', () => {
    assert.deepEqual(
      importProblem(file(header()).replace('        \n', 'return n / 2;\n')).problem.templates,
      {},
    );
  });

  it('is written only between its markers, in its own line endings', () => {
    const before = file(header()).replaceAll('\n', '\r\n');
    const after = withMarkedCode(before, 'a $&\nb');
    assert.equal(
      after,
      `${header()}// @lc code=start\na $&\nb\n// @lc code=end\nint main() {}\n`.replaceAll('\n', '\r\n'),
    );
    assert.equal(markedCode('# @leet start\nx\n# @leet end'), 'x\n');
  });

  it("of leetgo brings its neighbours' statement and cases", async () => {
    const folder = scratchFolder({
      '0012.half/solution.py':
        '# leetgo: 1.4\n# https://leetcode.com/problems/half/\n\nimport x\n# @lc code=begin\nreturn n // 2\n# @lc code=end\n',
      '0012.half/question.md':
        '# [12. Half][link] (Easy)\n\n[link]: https://leetcode.com/problems/half/\n\nHalve `n`.\n\n**Example 1:**\n\n```\nInput: n = 4\nOutput: 2\n```\n',
      '0012.half/testcases.txt': 'input:\n4\noutput:\n2\n\ninput:\n9\noutput:\n4\n\ninput:\n0\noutput:\n',
    });
    const { problem, program, reference } = await importFile(path.join(folder, '0012.half/solution.py'));
    assert.deepEqual(
      [problem.title, problem.task, problem.source?.slug, reference],
      ['Half', 'Halve n.', 'half', undefined],
    );
    assert.deepEqual(problem.cases, [
      { input: '9', expected: '4', origin: 'user' },
      { input: '0', origin: 'user' },
    ]);
    assert.deepEqual(program, { language: 'python3', code: 'return n // 2\n' });
  });

  it('of CPH finds its samples after the folder has moved', async () => {
    const folder = scratchFolder({
      'b.cpp': 'int main() {}',
      '.cph/.b.cpp_0a1b.prob': JSON.stringify(payload),
      '.cph/.b.cpp_x.cpp_00.prob': '{',
    });
    const { problem, program } = await importFile(path.join(folder, 'b.cpp'));
    assert.deepEqual(
      [problem.examples, problem.limits, program?.language],
      [samples, { timeMs: 2000, memoryMb: 256 }, 'cpp'],
    );
  });

  it('allows several answers where CPH has a custom checker', () => {
    const modeOf = (customCheckerPath: string) =>
      comparisonOf(importProblem(JSON.stringify({ ...payload, customCheckerPath })).problem).mode;
    assert.deepEqual([modeOf('check.py'), modeOf('')], ['several-answers', 'exact']);
  });
});

describe('other pastes', () => {
  it('are refused with the reason', () => {
    assert.throws(() => importProblem(' \n'), /empty/);
    assert.throws(() => importProblem('https://judge.example/problem/7'), /Only a LeetCode problem/);
    assert.throws(() => importProblem('{"a": 1}'), /not a problem file/);
    assert.throws(() => importProblem('{"task": "a",\n"examples": ['), /damaged at line 2/);
    assert.throws(() => importProblem(`{"task": ${'['.repeat(1e5)}`), /nested/);
    assert.throws(() => importProblem('<div>'.repeat(2000)), /nested/);
  });

  it('may come in a fenced block', () => {
    assert.deepEqual(
      importProblem(`\`\`\`json\n${JSON.stringify(payload)}\n\`\`\`\n`).problem.examples,
      samples,
    );
  });

  it('leave an interactive problem unchecked', () => {
    assert.equal(
      importProblem(JSON.stringify({ ...payload, interactive: true })).problem.signature?.shape,
      'unsupported',
    );
  });
});

describe('the Competitive Companion listener', () => {
  let received: Imported[];
  let listener: { dispose(): void };
  const listen = (port: number) =>
    new Promise<number>((onListening, onError) => {
      received = [];
      listener = listenForCompanion({
        port,
        retryMs: 10,
        onListening,
        onError,
        onProblem: (problem) => received.push(problem),
      });
    });
  afterEach(() => listener.dispose());

  async function post(port: number, headers: object = {}, body = JSON.stringify(payload)) {
    const options = {
      host: '127.0.0.1',
      port,
      method: 'POST',
      agent: false,
      headers: { 'content-type': 'application/json', ...headers },
    };
    const [response] = await once(request(options).end(body), 'response');
    return response.resume().statusCode;
  }

  it('takes a problem from the extension, and nothing from a web page', async () => {
    const port = await listen(0);
    assert.equal(await post(port, { origin: 'https://page.example' }), 403);
    assert.equal(await post(port, { origin: 'null' }), 403);
    assert.equal(await post(port, { host: 'page.example' }), 403);
    assert.equal(await post(port, { 'content-type': 'text/plain' }), 415);
    assert.equal(await post(port, { 'content-length': 2 ** 25 }), 413);
    assert.equal(await post(port, {}, '{"tests": 1}'), 400);
    assert.equal(await post(port, { origin: 'chrome-extension://abc' }), 200);
    assert.deepEqual(
      received.map(({ problem }) => problem.examples),
      [samples],
    );
  });

  it('waits quietly for a taken port', async () => {
    const holder = createServer().listen(0, '127.0.0.1');
    await once(holder, 'listening');
    const listening = listen((holder.address() as AddressInfo).port);
    setTimeout(() => holder.close(), 50);
    assert.equal(await post(await listening), 200);
  });
});
