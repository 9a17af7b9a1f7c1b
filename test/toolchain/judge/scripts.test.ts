import assert from 'node:assert/strict';
import { importProblem } from '../../../src/importers';
import { withWrittenExamples } from '../../../src/importers/everyday';
import { problemOf, type Case } from '../../../src/problem/problem';
import { assay } from '../../support/cli';
import { assertVerdict, needs, workbenchFor } from '../../support/judging';
import { scratchFolder } from '../../support/scratch';

/** Each copies the file that its first argument names to the one that its second names, and prints how many files it found. */
const copiers = {
  python3: 'import os, sys\nprint(len(os.listdir()))\nopen(sys.argv[2], "w").write(open(sys.argv[1]).read())',
  javascript:
    "import { readdir, readFile, writeFile } from 'node:fs/promises';\nconsole.log((await readdir('.')).length);\nawait writeFile(process.argv[3], await readFile(process.argv[2]));",
  java: 'import java.nio.file.*;\npublic class Copy { public static void main(String[] args) throws Exception {\nSystem.out.println(new java.io.File(".").list().length);\nFiles.copy(Path.of(args[0]), Path.of(args[1])); } }',
  cpp: '#include <filesystem>\n#include <iostream>\nusing namespace std::filesystem;\nint main(int, char** args) {\nstd::cout << std::distance(directory_iterator("."), {});\ncopy(args[1], args[2]); }',
  golang:
    'package main\nimport ("fmt"; "os")\nfunc main() {\nall, _ := os.ReadDir(".")\nfmt.Println(len(all))\ntext, _ := os.ReadFile(os.Args[1])\nos.WriteFile(os.Args[2], text, 0o644) }',
  rust: 'fn main() {\nlet args: Vec<String> = std::env::args().collect();\nprintln!("{}", std::fs::read_dir(".").unwrap().count());\nstd::fs::copy(&args[1], &args[2]).unwrap(); }',
  csharp:
    'using System;\nusing System.IO;\nConsole.WriteLine(Directory.GetFiles(".").Length);\nFile.Copy(args[0], args[1]);',
  bash: 'ls -A | wc -l\ncp "$1" "$2"',
};
const copying = (to: string, text: string, wanted = text): Case => ({
  input: '',
  args: ['my notes.txt', to],
  files: { 'my notes.txt': text },
  expected: '1',
  expectedFiles: { [to]: wanted },
});

describe('a script', () => {
  const workbench = workbenchFor();
  const judge = (code: string, examples: Case[], language = 'python3') =>
    workbench.judge(problemOf({ task: 'A script.', examples }), { language, code });
  const verdictsOf = async (...args: Parameters<typeof judge>) =>
    (await judge(...args)).cases.map(({ verdict }) => verdict);

  for (const [language, code] of Object.entries(copiers))
    it(`in ${language} gets each case's arguments and files, and is judged by those that it leaves`, async function () {
      await needs(this, workbench, language);
      const judgement = await judge(
        code,
        [copying('a.txt', 'né\n'), copying('b.txt', 'two\n'), copying('a.txt', 'a b', 'a  b')],
        language,
      );
      assert.deepEqual(
        judgement.cases.map(({ verdict }) => verdict),
        ['passed', 'passed', 'wrong-answer'],
        JSON.stringify(judgement),
      );
      assert.deepEqual(judgement.cases[2].outputFiles, { 'a.txt': 'a b' });
    });

  it('is unchecked for a file that is too large to read', async () => {
    const example = { input: '', args: [], expectedFiles: { 'out.txt': 'x'.repeat(2_000_000) } };
    assert.deepEqual(await verdictsOf("open('out.txt', 'w').write('x' * 2_000_000)", [example]), [
      'unchecked',
    ]);
  });

  it('fails for a file that is missing, or that should be gone', async () => {
    const example = { input: '', files: { 'logs/old.txt': 'x' } };
    const wanting = (expectedFiles: Case['expectedFiles']) => ({ ...example, expectedFiles });
    const examples = [
      wanting({ 'logs/old.txt': null, 'new.txt': 'x' }),
      wanting({ 'logs/old.txt': 'x' }),
      wanting({ 'other.txt': '' }),
    ];
    assert.deepEqual(await verdictsOf('import os\nos.rename("logs/old.txt", "new.txt")', examples), [
      'passed',
      'wrong-answer',
      'wrong-answer',
    ]);
  });

  it('is not run on a file whose name leads out of its folder', async () => {
    const { cases } = await judge('print(1)', [{ input: '', files: { '../a.txt': '' }, expected: '1' }]);
    assert.deepEqual([cases[0].verdict, cases[0].output], ['unchecked', undefined]);
  });

  it('may end with an error where the case expects one, or its words', async () => {
    const examples = ['raises', 'no such user', 'done'].map((expected) => ({
      input: '',
      args: [],
      expected,
    }));
    assert.deepEqual(await verdictsOf('import sys\nsys.exit("no such user")', examples), [
      'passed',
      'passed',
      'runtime-error',
    ]);
  });

  it('finds an example in the file that it opens or is given, and is still held to its output', async () => {
    const total = (file: string, start = 0) =>
      `import sys\ndef total(lines):\n    return sum(map(int, lines), ${start})\nprint(total(open(${file})))`;
    const examples = [{ input: '1\n2\n', expected: '3' }];
    for (const file of ['"input.txt"', '"data/day1.txt"', 'sys.argv[1]']) {
      assertVerdict(await judge(total(file), examples), 'passed');
      assertVerdict(await judge(total(file, 1), examples), 'wrong-answer');
    }
  });

  it("is run on the sample in its task, and not on the project's file of that name", async () => {
    const task =
      'A script that sums the hours. Given hours.csv:\n```\nAda,2\nBo,3\n```\nit should print:\n```\n5.0\n```';
    const script = (format: string) =>
      `print(f"{sum(float(line.split(',')[1]) for line in open('hours.csv')):${format}}")`;
    assert.equal(withWrittenExamples(importProblem(task).problem).problem.examples.length, 1);
    const cwd = scratchFolder({
      'task.txt': task,
      'hours.csv': 'Cy,9\n',
      'a.py': script('.1f'),
      'b.py': script('.2f'),
    });
    const verdictOn = async (file: string) =>
      (await assay(['judge', 'task.txt', file, '--json'], { cwd })).json().verdict;
    assert.deepEqual([await verdictOn('a.py'), await verdictOn('b.py')], ['passed', 'wrong-answer']);
  });

  it('runs in the embedded Python, and is unchecked where an engine may not write', async () => {
    const problem = JSON.stringify({ task: 'Copy.', examples: [copying('a.txt', 'x')] });
    const cwd = scratchFolder({
      'p.assay.json': problem,
      'a.py': copiers.python3,
      'a.js': copiers.javascript,
    });
    const verdictOn = async (file: string, env: object) =>
      (await assay(['judge', 'p.assay.json', file, '--json'], { cwd, env })).json().verdict;
    for (const file of ['a.py', 'a.js'])
      assert.equal(await verdictOn(file, { ASSAY_SANDBOX: 'embedded' }), 'unchecked');
    assert.equal(await verdictOn('a.py', { ASSAY_SANDBOX: 'none', PATH: '' }), 'passed');
  });
});
