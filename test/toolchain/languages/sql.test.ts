import assert from 'node:assert/strict';
import { importProblem } from '../../../src/importers';
import { withWrittenExamples } from '../../../src/importers/everyday';
import { Workbench } from '../../../src/judge/workbench';
import { problemOf } from '../../../src/problem/problem';
import shop from '../../unit/languages/fixtures/shop.json';

describe('judging SQL', () => {
  const workbench = new Workbench();
  after(() => workbench.close());

  const expected = '{"headers":["item","share"],"values":[["pen",0.7],["Ink",0.1],["cap",0.2]]}';
  const right = 'SELECT item, SUM(units) / 10 AS share FROM Sale GROUP BY item';

  function judge(code: string, { input = JSON.stringify(shop.input), limits = {} } = {}) {
    const problem = problemOf({
      task: "Find each item's share of the units. Return the result table in any order.",
      signature: { shape: 'sql', schema: shop.schema },
      examples: [{ input, expected }],
      limits,
    });
    return workbench.judge(problem, { language: 'mysql', code });
  }

  const verdicts: [string, string, RegExp?][] = [
    ['passed', right],
    ['wrong-answer', right.replace('/', 'DIV')],
    ['runtime-error', right.replace('units', 'unit'), /Unknown column 'unit'/],
    ['unchecked', `${right} WITH ROLLUP`, /ROLLUP/],
    ['unchecked', "SELECT LOAD_FILE('notes.txt')", /LOAD_FILE/],
  ];
  for (const [verdict, code, reason] of verdicts) {
    it(`is ${verdict} for ${code}`, async () => {
      const judgement = await judge(code);
      assert.equal(judgement.verdict, verdict, judgement.reason);
      if (reason) assert.match(judgement.reason!, reason);
    });
  }

  it('does not blame the solution for a malformed case', async () => {
    for (const input of ['[1]', '{"headers":{"Sale":["a"]},"rows":{"Sale":[[1,2]]}}']) {
      assert.equal((await judge(right, { input })).verdict, 'unchecked');
    }
  });

  describe('where SQLite is not MySQL', () => {
    const verdictOn = async (type: string, cells: unknown[], code: string, answer: unknown) => {
      const input = JSON.stringify({ headers: { T: ['v'] }, rows: { T: cells.map((cell) => [cell]) } });
      const problem = problemOf({
        task: 'Write a query.',
        signature: { shape: 'sql', schema: [`CREATE TABLE T (v ${type})`] },
        examples: [{ input, expected: JSON.stringify({ headers: ['a'], values: [[answer]] }) }],
      });
      return (await workbench.judge(problem, { language: 'mysql', code: `SELECT ${code} AS a FROM T` }))
        .verdict;
    };
    const moments = ['2020-01-01 10:00:00.1', '2020-01-01 10:00:00.9'];
    const rows: [string, ...Parameters<typeof verdictOn>][] = [
      ['unchecked', 'VARCHAR(9)', ['é', 'É', 'e'], 'COUNT(DISTINCT v)', 1],
      ['unchecked', 'VARCHAR(9)', ['Émile', 'Zoe'], 'MIN(v)', 'Émile'],
      ['unchecked', 'VARCHAR(9)', ['José'], "SUM(v IN ('jose'))", 1],
      ['unchecked', 'DATETIME(3)', moments, 'COUNT(DISTINCT v)', 2],
      ['unchecked', 'DECIMAL(30, 2)', ['12345678901234567.25', '-12345678901234567.00'], 'SUM(v)', 0.25],
      ['passed', 'VARCHAR(9)', ['é', 'É', 'e'], 'COUNT(v)', 3],
      ['passed', 'INT', [10, 9], "MAX(CASE WHEN v > 0 THEN v ELSE 'none' END)", '9'],
      ['wrong-answer', 'VARCHAR(9)', ['José', 'Zoë'], 'MAX(v)', 'José'],
    ];
    for (const [verdict, ...row] of rows)
      it(`is ${verdict} for ${row[2]} of ${row[1].join(', ')}`, async () =>
        assert.equal(await verdictOn(...row), verdict));
  });

  describe("on the user's own tables", () => {
    const create = `CREATE TABLE IF NOT EXISTS library.loans (
  id SERIAL PRIMARY KEY,
  reader VARCHAR(40) NOT NULL, -- the card's name
  fine DECIMAL(5, 2) DEFAULT 0.5,
  due DATE
);`;
    const inserts = `INSERT INTO loans (reader, due) VALUES ('O''Hara; (Jr)', DATE '2024-03-01'),\n ('Wu', NULL)
insert into loans values (7, 'Wu', -1.25, '2024-03-09');`;
    const result =
      " reader | last | owed\n--------+------+-----\n O'Hara; (Jr) | 1 | 0.5\n Wu | 7 | -0.75\n(2 rows)";
    const query = 'SELECT reader, MAX(id) AS last, SUM(fine) AS owed FROM loans GROUP BY reader';
    const task = `What does each reader owe?\n${create}`;
    const problems = {
      'the task': importProblem(`${task}\n${inserts}\n\nThe result should be:\n\n${result}`).problem,
      'the fields': problemOf({ task, examples: [{ input: inserts, expected: result }] }),
      both: problemOf({ task: `${task}\n${inserts}`, examples: [{ input: '', expected: result }] }),
    };
    for (const [where, stated] of Object.entries(problems)) {
      it(`passes and fails a query on statements in ${where}`, async () => {
        const { problem, notices } = withWrittenExamples(stated);
        const judged = (code: string) => workbench.judge(problem, { language: 'mysql', code });
        assert.deepEqual([notices, problem.examples.length], [[], 1]);
        assert.equal((await judged(query)).verdict, 'passed');
        assert.equal((await judged(query.replace('SUM', 'MIN'))).verdict, 'wrong-answer');
      });
    }

    it('says which rows it cannot work out', () => {
      const faults = {
        "INSERT INTO loans (reader, due) VALUES ('Wu', NOW())": /near 'NOW.*plain values/,
        'INSERT INTO loans VALUES (1)': /1 values for 4 columns/,
        'INSERT INTO books VALUES (1)': /no CREATE TABLE for books/,
      };
      for (const [input, fault] of Object.entries(faults))
        assert.match(withWrittenExamples(problemOf({ task, examples: [{ input }] })).faults.get(0)!, fault);
    });
  });

  it('stops a query that runs too long', async () => {
    const code =
      'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300000000) SELECT COUNT(*) FROM n';
    assert.equal((await judge(code, { limits: { timeMs: 200 } })).verdict, 'time-limit');
  });
});
