import assert from 'node:assert/strict';
import { checkCode } from '../../../src/assistant/check';
import { continueWithAnswers } from '../../../src/assistant/continuation';
import { defaultBudget } from '../../../src/assistant/state';
import { importProblem } from '../../../src/importers';
import { withUserAnswers } from '../../../src/importers/user-answers';
import { problemOf } from '../../../src/problem/problem';
import type { RecordedRequest } from '../../support/model-server';
import { scriptedRuns } from './support';

const python = (code: string) => `\`\`\`python\n${code}\n\`\`\`\n`;
const generating = (input: string) =>
  python(`import random\ndef generate(seed, size):\n    r = random.Random(seed)\n    return ${input}`);
const roles = {
  generator: 'Write an input generator',
  reference: 'Write a reference',
  review: 'Two solutions',
  aimer: 'Inputs from the generator',
  solution: '',
};
type Role = keyof typeof roles;
const roleOf = ({ messages: [{ text }] }: RecordedRequest) =>
  (Object.keys(roles) as Role[]).find((role) => text.startsWith(roles[role]))!;

/** Each kind of request gets its own replies in turn, and then the last of them again. */
function playing(replies: Partial<Record<Role, string[] | ((prompt: string) => string)>>) {
  const turns = new Map<Role, number>();
  return (request: RecordedRequest) => {
    const role = roleOf(request);
    const own = replies[role] ?? [generating('None')];
    turns.set(role, (turns.get(role) ?? -1) + 1);
    return typeof own === 'function' ? own(request.prompt) : own[Math.min(turns.get(role)!, own.length - 1)];
  };
}

describe('the stress test of a plain task', () => {
  const { run, prepare } = scriptedRuns();
  const solving = (task: string, replies: Parameters<typeof playing>[0], language = 'python3') =>
    run(playing(replies), { problem: importProblem(task).problem, stress: true, language });

  describe('where the task leaves a tie open', () => {
    const task = 'Write winner(scores), which gives the position of the best score.';
    const first = python('def winner(scores):\n    return scores.index(max(scores))');
    const last = python(
      'def winner(scores):\n    return max(range(len(scores)), key=lambda at: (scores[at], at))',
    );
    const blindToTheEnd = python('def winner(scores):\n    return scores.index(max(scores[:7]))');
    const open = `QUESTION: Who wins a tie?\n${python('def check(args, output, expected):\n    return output in range(len(args[0])) and args[0][output] == args[0][expected]')}`;
    const replies = {
      generator: [generating('f"winner({[r.randint(1, 30) for _ in range(size + 1)]})"')],
      reference: [last],
      review(prompt: string) {
        const [scores] = JSON.parse(/^args = (.*)$/m.exec(prompt)![1]);
        const [output, expected] = ['output', 'expected'].map((name) =>
          Number(new RegExp(`^${name} = (.*)$`, 'm').exec(prompt)![1]),
        );
        return scores[output] === scores[expected] ? open : last;
      },
    };
    async function answered(text: string, solution: string[]) {
      const { request, state, judgement, go, server } = await solving(task, { ...replies, solution });
      const answers = [{ question: judgement.questions![0], text }];
      request.problem = withUserAnswers(request.problem, answers);
      continueWithAnswers(state, answers, defaultBudget);
      const before = server.requests.length;
      return { ...(await go()), problem: request.problem, later: server.requests.slice(before).map(roleOf) };
    }

    it('keeps searching past it, finds the bug behind it, and asks on a smallest input', async () => {
      const { judgement, verdicts, code, server } = await solving(task, {
        ...replies,
        solution: [blindToTheEnd, first],
      });
      assert.deepEqual(verdicts(), ['wrong-answer', 'unchecked']);
      assert.match(code!, /max\(scores\)/);
      const [question, ...others] = judgement.questions!;
      assert.deepEqual([question.text, others], ['Who wins a tie?', []]);
      assert.match(question.input!, /^winner\(\[(\d+), ?\1\]\)$/);
      assert.deepEqual(
        question.choices!.map(({ text }) => text),
        ['0', '1', 'Either will do'],
      );
      assert.doesNotMatch(server.requests.find((it) => roleOf(it) === 'reference')!.prompt, /scores\.index/);
    });

    it("makes an example of the user's choice, and has the code repaired", async () => {
      const { judgement, problem, code } = await answered('1', [first, last]);
      assert.deepEqual(
        [judgement.verdict, problem.examples.map(({ expected }) => expected)],
        ['passed', ['1']],
      );
      assert.match(code!, /key=lambda/);
    });

    it('asks no more about any tie once either will do', async () => {
      const { judgement, later } = await answered('Either will do', [first]);
      assert.equal(judgement.verdict, 'passed');
      assert.ok(!later.includes('review') && !later.includes('solution'), later.join());
    });

    it('refuses a point that would excuse any output', async () => {
      const anything = `QUESTION: Who wins?\n${python('def check(args, output, expected):\n    return True')}`;
      const { judgement, server } = await solving(task, {
        ...replies,
        review: [anything],
        solution: [blindToTheEnd],
      });
      assert.match(server.requests.at(-1)!.prompt, /output that is nonsense/);
      assert.equal(judgement.verdict, 'unchecked');
      assert.equal(judgement.questions![0].checker, undefined);
    });

    it("needs the task's own words to allow both answers", async () => {
      const allowed = open.replace(/QUESTION.*/, 'ALLOWED: Any of the best will do');
      const verdictOn = async (text: string) =>
        (await solving(text, { ...replies, review: [allowed], solution: [first] })).judgement.verdict;
      assert.equal(await verdictOn(`${task} Any of the best will do.`), 'passed');
      assert.equal(await verdictOn(task), 'unchecked');
    });

    it('asks the user when the model stands by code that a review has failed', async () => {
      const { judgement, verdicts } = await solving(task, {
        ...replies,
        review: [last],
        solution: [first, 'The first is usual.'],
      });
      assert.deepEqual([verdicts(), judgement.questions?.length], [['wrong-answer', 'unchecked'], 1]);
    });
  });

  it('does not fail code for lacking what only the reference offers', async () => {
    const parser = (units: string) =>
      python(
        `def seconds(text):\n    units = {${units}}\n    if text[-1] not in units:\n        raise ValueError(text)\n    return int(text[:-1]) * units[text[-1]]`,
      );
    const { judgement } = await solving('Write seconds(text), for texts such as "5m" and "2h".', {
      solution: [parser('"m": 60, "h": 3600')],
      generator: [generating(`f"seconds('{r.randint(1, 99)}{r.choice('mhw')}')"`)],
      reference: [parser('"m": 60, "h": 3600, "w": 604800')],
      review: [`QUESTION: Should weeks be read?\n${parser('"m": 60, "h": 3600')}`],
    });
    assert.equal(judgement.verdict, 'unchecked');
    assert.equal(judgement.questions![0].choices![0].text, 'raises ValueError');
  });

  it('takes on each fair reading in turn, so that two on one input hide no bug, and asks about each once', async () => {
    const low = (test: string, order: string, items = 'counts') =>
      python(
        `def low(counts, limit):\n    return sorted((n for n in ${items} if n ${test} limit), reverse=${order})`,
      );
    const reference = low('<=', 'True');
    const replies = {
      solution: [low('<', 'False', 'counts[:9]'), low('<', 'False')],
      generator: [generating('f"low({r.sample(range(40), size)}, {r.randint(0, 40)})"')],
      reference: [reference],
      review(prompt: string) {
        const [[counts, limit], output] = ['args', 'output'].map((name) =>
          JSON.parse(new RegExp(`^${name} = (.*)$`, 'm').exec(prompt)![1]),
        );
        const [, test, order] = /n (<=?) limit\), reverse=(\w+)/.exec(prompt)!;
        if (test === '<=' && counts.includes(limit) && counts.length < 9)
          return `QUESTION: Is the limit itself low?\n${low('<', order)}`;
        return order === 'True' && output.length > 1
          ? `QUESTION: In which order?\n${low(test, 'False')}`
          : low(test, order);
      },
    };
    const stored: Record<string, { code: string } | undefined> = {};
    const store = {
      read: async () => stored,
      write: async (role: string, program?: { code: string }) => void (stored[role] = program),
    };
    const { judgement, verdicts } = await run(playing(replies), {
      problem: importProblem('List the counts that are low.').problem,
      stress: true,
      store,
    });
    assert.deepEqual(verdicts(), ['wrong-answer', 'unchecked']);
    assert.deepEqual(judgement.questions!.map(({ text }) => text).sort(), [
      'In which order?',
      'Is the limit itself low?',
    ]);
    assert.ok(reference.includes(stored.reference!.code.trim()));
  });

  it('finds the bug in code that keeps to neither of two fair readings', async () => {
    const rounding = (half: string) => python(`def half(n):\n    return ${half}`);
    const [down, up] = [rounding('n // 2'), rounding('(n + 1) // 2')];
    const asking = 'QUESTION: Which way is an odd number rounded?\n';
    const { verdicts, server } = await solving('Write half(n), which halves a count.', {
      solution: [rounding('(n + (n < 9)) // 2'), up],
      reference: [down],
      generator: [generating('f"half({r.randint(1, 60)})"')],
      review: [asking + up, asking + down, up],
    });
    assert.deepEqual(verdicts(), ['wrong-answer', 'unchecked']);
    assert.ok(server.requests.some(({ prompt }) => /also gives \d for half\(\d\)/.test(prompt)));
  });

  describe('where the first inputs miss a part of the code', () => {
    const task = 'Write postage(grams): 2 up to 500 grams, and beyond that 1 for each 100 grams, rounded up.';
    const reference = [python('def postage(grams):\n    return -(-grams // 100) if grams > 500 else 2')];
    const solution = ['grams // 100', '(grams + 99) // 100'].map((heavy) =>
      python(`def postage(grams):\n    if grams <= 500:\n        return 2\n    return ${heavy}`),
    );
    const light = {
      solution,
      reference,
      review: reference,
      generator: [generating('f"postage({r.randint(1, 400)})"')],
    };

    it('aims at it', async () => {
      const { verdicts, server } = await solving(task, {
        ...light,
        aimer: [generating('f"postage({r.randint(500, 900)})"')],
      });
      assert.deepEqual(verdicts(), ['wrong-answer', 'passed']);
      assert.match(
        server.requests.find((it) => roleOf(it) === 'aimer')!.prompt,
        /4: return grams \/\/ 100[^]*equal:\n2: if grams <= 500/,
      );
    });

    it('calls the evidence thin if it is still missed, though an example passes', async () => {
      const { judgement } = await solving(`${task}\npostage(20) -> 2`, light);
      assert.equal(judgement.verdict, 'unchecked');
      assert.match(judgement.notes!.join(), /No input reached line 4/);
    });
  });

  it('drives a class in another language, and asks only what its last call gives', async () => {
    const { judgement, request } = await solving(
      'A counter of the hits in the last so many seconds.',
      {
        solution: [
          '```js\nclass Hits {\n  seen = [];\n  constructor(span) { this.span = span; }\n  hit(now) {\n    this.seen.push(now);\n    return this.seen.filter((at) => now - at < this.span).length;\n  }\n}\n```',
        ],
        generator: [
          generating('["Hits(10)"] + [f"hit({at})" for at in sorted(r.sample(range(60), size + 1))]'),
        ],
        reference: [
          python(
            'class Hits:\n    def __init__(self, span):\n        self.span, self.seen = span, []\n    def hit(self, now):\n        self.seen.append(now)\n        return sum(now - at <= self.span for at in self.seen)',
          ),
        ],
        review: [
          `QUESTION: Does a hit at the edge count?\n${python('def check(args, output, expected):\n    return len(output) == len(expected) and all(a == b or a == b - 1 for a, b in zip(output, expected))')}`,
        ],
      },
      'javascript',
    );
    const [question] = judgement.questions!;
    assert.match(question.input!, /^Hits\(10\)\nhit\(\d+\)\nhit\(\d+\)$/);
    assert.deepEqual(
      question.choices!.map(({ text }) => text),
      ['1', '2', 'Either will do'],
    );
    assert.equal(
      withUserAnswers(request.problem, [{ question, text: '7' }]).examples[0].expected,
      '[null,1,7]',
    );
  });

  it('calls methods that are named like literals', async () => {
    const code = python(
      'class Box:\n    def __init__(self):\n        self.items = {}\n    def set(self, key, value):\n        self.items[key] = value\n    def list(self):\n        return sorted(self.items.values())',
    );
    const { verdicts } = await solving('Write a class Box with set(key, value) and list().', {
      solution: [code],
      reference: [code],
      generator: [
        generating('["Box()", *[f"set({at % 3}, {r.randint(0, 99)})" for at in range(size)], "list()"]'),
      ],
    });
    assert.deepEqual(verdicts(), ['passed']);
  });

  for (const [gives, isTold] of [
    ['return', false],
    ['print', true],
  ] as const) {
    it(`has the reference ${gives} its result as the solution does, where the task speaks of printing`, async () => {
      const code = python(`def sheets(pages):\n    ${gives}((pages + 1) // 2)`);
      const { verdicts, server } = await solving('Write sheets(pages), for the print of a booklet.', {
        solution: [code],
        reference: [code],
        generator: [generating('f"sheets({r.randint(1, 999)})"')],
      });
      const asked = server.requests.find((it) => roleOf(it) === 'reference')!;
      assert.deepEqual([verdicts(), asked.prompt.includes('prints its result')], [['passed'], isTold]);
    });
  }

  it('gives no verdict where the answers depend on chance', async () => {
    const rolling = [
      python('import random\ndef roll(sides):\n    return random.SystemRandom().randint(1, sides)'),
    ];
    const { judgement } = await solving('Write roll(sides).', {
      solution: rolling,
      reference: rolling,
      generator: [generating('f"roll({10**9 + seed})"')],
    });
    assert.deepEqual([judgement.verdict, judgement.questions], ['unchecked', undefined]);
  });

  describe('with a reference of your own, and no model', () => {
    const queue = (kept: string, more = '') => ({
      language: 'python3',
      code: `class Recent:\n    def __init__(self, most):\n        self.most, self.items = most, []\n    def add(self, item):\n${more}        self.items.append(item)\n        return len(${kept})`,
    });
    const reference = queue('[it for it in self.items if it <= self.most]');
    async function check(program: typeof reference) {
      const { problem } = importProblem(
        'Count the items that fit.\n\n>>> r = Recent(50)\n>>> r.add(1)\n1\n>>> r.add(2)\n2',
      );
      return (
        await checkCode({ problem, program, reference }, { workbench: (await prepare([])).request.workbench })
      ).judgement;
    }

    it("takes a class with no type hints beyond its example's numbers", async () => {
      assert.equal((await check(reference)).verdict, 'passed');
      assert.equal((await check(queue('self.items'))).verdict, 'wrong-answer');
    });

    it('gives no pass on inputs that leave much of the code unrun', async () => {
      const rare = '        if item == 987654:\n            self.items.clear()\n            return 0\n';
      const { verdict, checks } = await check(queue('[it for it in self.items if it <= self.most]', rare));
      assert.deepEqual([verdict, checks.some((it) => 'isThin' in it)], ['unchecked', true]);
    });
  });

  it('asks for a statement that is missing, and has no reference invented', async () => {
    const { request, server } = await prepare([]);
    const problem = problemOf({
      examples: [{ input: '2\n', expected: '4\n' }],
      signature: { shape: 'stdin' },
    });
    const { judgement } = await checkCode(
      { problem, program: { language: 'python3', code: 'print(2 * int(input()))' } },
      request,
    );
    const [question] = judgement.questions!;
    assert.deepEqual(
      [judgement.verdict, question.takes, server.requests.length],
      ['unchecked', 'statement', 0],
    );
    assert.match(withUserAnswers(problem, [{ question, text: 'Print twice N.' }]).task, /twice N/);
  });
});
