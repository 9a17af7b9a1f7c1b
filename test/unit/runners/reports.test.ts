import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readJournal } from '../../../src/runners/journal';
import { readJunit } from '../../../src/runners/junit';
import { readTap } from '../../../src/runners/tap';

const seeded = { seed: 1, numRuns: 100 };
const results = fc.array(
  fc.record({
    name: fc.stringMatching(/^[a-zé<&"][a-zé <&"]{0,12}[a-z]$/),
    outcome: fc.constantFrom('passed', 'failed', 'skipped'),
  }),
  { minLength: 1, maxLength: 6 },
);
const newlines = fc.constantFrom('\n', '\r\n');
const escaped = (text: string) => text.replace(/[<&"]/g, (it) => `&#${it.charCodeAt(0)};`);
const inner = { passed: '', failed: '<failure message="no"/>', skipped: '<skipped/>' };

/** Each writes a report as lines, of which the last says that it is complete. */
const formats = {
  'JUnit XML': {
    read: readJunit,
    write: (tests) => [
      '<?xml version="1.0"?><testsuite>',
      ...tests.map(({ name, outcome }) => `<testcase name="${escaped(name)}">${inner[outcome]}</testcase>`),
      '</testsuite>',
    ],
  },
  TAP: {
    read: readTap,
    write: (tests) => [
      'TAP version 13',
      ...tests.map(
        ({ name, outcome }, at) =>
          `${outcome === 'failed' ? 'not ' : ''}ok ${at + 1} - ${name}${outcome === 'skipped' ? ' # SKIP' : ''}`,
      ),
      `1..${tests.length}`,
    ],
  },
};

for (const [format, { read, write }] of Object.entries(formats)) {
  describe(format, () => {
    it('gives back each test, whatever is printed around the report', () =>
      fc.assert(
        fc.asyncProperty(
          results,
          newlines,
          fc.constantFrom('', '\ufeff', '> npm test\n\n'),
          async (tests, newline, before) => {
            const report = await read(before + write(tests).join(newline) + newline);
            assert.deepEqual(
              report.results.map(({ name, outcome }) => [name, outcome]),
              tests.map(({ name, outcome }) => [name, outcome]),
            );
            assert.ok(report.isComplete);
          },
        ),
        seeded,
      ));

    it('is not complete when it is cut short', () =>
      fc.assert(
        fc.asyncProperty(results, fc.nat(), async (tests, cut) => {
          const lines = write(tests);
          assert.ok(!(await read(`${lines.slice(0, cut % lines.length).join('\n')}\n`)).isComplete);
        }),
        seeded,
      ));
  });
}

describe("the journal of Assay's reporters", () => {
  const tests = fc.uniqueArray(
    fc.record({ name: fc.string({ minLength: 1 }), outcome: fc.constantFrom('passed', 'failed', 'skipped') }),
    { selector: ({ name }) => name, minLength: 1 },
  );

  it('keeps the tests that ended and names the one that was running, wherever it is cut', () =>
    fc.assert(
      fc.property(tests, fc.nat(), (all, cut) => {
        const lines = all
          .flatMap((test) => [{ name: test.name }, test])
          .map((it) => `${JSON.stringify(it)}\n`);
        const whole = cut % lines.length;
        const text = lines.slice(0, whole).join('') + lines[whole].slice(0, -2);
        const { results, isComplete } = readJournal(text, '/');
        const running = whole % 2 ? [[all[(whole - 1) / 2].name, 'unfinished']] : [];
        assert.deepEqual(
          [results.map(({ name, outcome }) => [name, outcome]), isComplete],
          [[...all.slice(0, whole >> 1).map(({ name, outcome }) => [name, outcome]), ...running], false],
        );
      }),
      { seed: 23 },
    ));
});

describe("GoogleTest's report", () => {
  it('counts a disabled test as skipped', () => {
    const xml = '<testsuite><testcase name="DISABLED_A" status="notrun" result="suppressed"/></testsuite>';
    assert.equal(readJunit(xml).results[0].outcome, 'skipped');
  });
});
