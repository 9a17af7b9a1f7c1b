import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { homeOf, keepWith, ownerOf, tiedOwnerOf } from '../../../src/editor/drafts/ownership';
import { correctWith, receive, receiveFromFile, receivePaste } from '../../../src/editor/drafts/receiving';
import { importProblem } from '../../../src/importers';
import { importFile } from '../../../src/importers/files';
import { importQuestion } from '../../../src/importers/question';
import { compareSources } from '../../../src/importers/same-source';
import { problemOf, withCase } from '../../../src/problem/problem';
import { formatProblem, readProblem } from '../../../src/store/problem-file';
import { question } from '../../support/leetcode-server';
import { streak } from '../../support/streak';
import { Window } from './window';

const streakFile = 'streak/streak.assay.json';
const statement = (output) =>
  importProblem(`Add Up\n\nReturn the sum of a and b.\n\nExample 1:\nInput: a = 1, b = 2\nOutput: ${output}`)
    .problem;
const companion = (contest, input = '1 2\n') =>
  importProblem(
    JSON.stringify({
      name: 'A. Sum',
      url: `https://judge.example/${contest}/A`,
      tests: [{ input, output: '3\n' }],
    }),
  ).problem;
const marked = (id) =>
  `# @lc app=leetcode id=${id} lang=python3\n# @lc code=start\nclass Solution: pass\n# @lc code=end\n`;
const onSite = (number, slug) =>
  problemOf({
    title: slug,
    task: `Solve ${slug}.`,
    examples: [{ input: '1', expected: '1' }],
    source: { site: 'leetcode.com', number, slug },
  });

describe('which problem the editor acts on', () => {
  let window: Window;
  const type = (draft, fields) =>
    draft.type(
      { ...draft.form, problem: { ...draft.problem, ...fields } },
      Object.keys(fields).map((key) => `problem.${key}`),
    );
  const owner = (name, fetched?) =>
    ownerOf(window.drafts, { file: window.path(name) }, async (imported) =>
      imported.reference
        ? { ...imported, problem: fetched ?? assert.fail('Nothing was to be fetched.') }
        : imported,
    );
  const write = (name, text) => {
    mkdirSync(path.dirname(window.path(name)), { recursive: true });
    writeFileSync(window.path(name), text);
  };
  async function show(name = streakFile) {
    const draft = await window.drafts.open(window.path(name));
    window.drafts.show(draft);
    return draft;
  }
  beforeEach(
    () => (window = new Window({ [streakFile]: formatProblem(streak()), 'streak/mine.py': 'pass\n' })),
  );
  afterEach(() => window.drafts.flush());

  it('makes a task that is typed over a solved problem a new one, with nothing hidden of the old', async () => {
    const old = await show();
    const examples = [{ input: 'shout("a")', expected: '"A"' }];
    old.choose({ language: 'javascript' });
    type(old, { task: 'Write shout(text), which gives the text in capitals.', examples });
    await assert.rejects(window.drafts.save(old), /has been changed/);
    assert.equal((await owner('streak/mine.py'))!.problem.task, streak().task);

    const fresh = window.drafts.split(old);
    await window.drafts.save(fresh);
    assert.deepEqual(await readProblem(fresh.file!), problemOf({ task: fresh.problem.task, examples }));
    assert.equal(fresh.form.language, 'javascript');
    assert.equal(readFileSync(window.path(streakFile), 'utf8'), formatProblem(streak()));
    assert.deepEqual([window.drafts.current, old.hasUnsavedChanges], [fresh, false]);
  });

  it('saves a rewritten task in place once the user says that it is the same problem', async () => {
    const draft = await show();
    type(draft, { task: 'How long does the weather keep getting warmer?' });
    draft.confirm();
    await window.drafts.save(draft);
    assert.equal((await readProblem(draft.file!)).task, draft.problem.task);
  });

  it('still has the old problem when the editor has saved a task that was typed over it by itself', async () => {
    const draft = await show();
    draft.tab = { save: async () => writeFileSync(draft.file!, formatProblem(draft.problem)) };
    for (const task of ['', 'Write', 'Write shout(text).']) {
      type(draft, { task });
      await draft.tab.save();
      await window.drafts.refresh(draft);
    }
    assert.equal(window.drafts.split(draft).problem.task, 'Write shout(text).');
    assert.equal(draft.problem.task, streak().task);
  });

  it("saves no change to a solved problem's task without the user's word, however small", async () => {
    const draft = await show();
    type(draft, { task: `  ${streak().task.replace(' ', '\n')}` });
    assert.ok(!draft.isRewritten, 'spacing is no change');
    type(draft, { task: streak().task.replace('warmer', 'colder') });
    await window.drafts.confirmUnsolved(draft);
    await assert.rejects(window.drafts.save(draft), /has been changed/);
    assert.equal((await owner('streak/mine.py'))!.problem.task, streak().task);

    rmSync(window.path('streak/mine.py'));
    await window.drafts.confirmUnsolved(draft);
    await window.drafts.save(draft);
    assert.match((await readProblem(draft.file!)).task, /colder/);
  });

  it('leaves the tests and the file to write with the old problem, and takes what is excluded along', async () => {
    const old = await show();
    const project = { tests: ['test_old.py'], file: 'old.py', testCommand: 'make', exclude: ['secret.py'] };
    old.choose({ project });
    type(old, { task: '' });
    type(old, { task: 'Something else.' });
    old.choose({ language: 'rust', project: { ...project, tests: ['test_old.py', 'test_new.py'] } });
    const { form } = window.drafts.split(old);
    assert.equal(JSON.stringify(form.project), '{"tests":["test_new.py"],"exclude":["secret.py"]}');
    assert.deepEqual([form.language, old.form.language, old.form.project], ['rust', 'python3', project]);
  });

  it('makes a new problem of another statement that is pasted over a task, until the user says that it corrects it', async () => {
    const old = await show();
    const pasted = { ...streak(), task: streak().task.replace('warmer', 'colder') };
    const { draft, pastedOver } = await receivePaste(window.drafts, old, pasted, 'task');
    assert.deepEqual([draft.problem, pastedOver, old.hasUnsavedChanges], [pasted, old, false]);
    correctWith(window.drafts, old, draft);
    await window.drafts.save(old);
    assert.deepEqual(
      [(await readProblem(old.file!)).task, window.drafts.withId(draft.id)],
      [pasted.task, undefined],
    );
  });

  it("adds a site's new and corrected samples, and leaves the user's own corrections and removals", async () => {
    const sent = (...outputs) => ({
      ...companion(1),
      examples: outputs.map((expected, at) => ({ input: `${at}\n`, expected })),
    });
    const { draft } = await receive(window.drafts, sent('a', 'b', 'c'));
    type(draft, { examples: sent('a', 'mine').examples });
    await window.drafts.save(draft);
    const { merged } = await receive(window.drafts, sent('A', 'B', 'c', 'd'));
    assert.deepEqual(merged, ['added 1 example', 'corrected 1 output']);
    assert.deepEqual(
      (await readProblem(draft.file!)).examples.map(({ expected }) => expected),
      ['A', 'mine', 'd'],
    );
    assert.deepEqual((await receive(window.drafts, sent('A', 'B', 'c', 'd'))).merged, []);
  });

  it("gives a problem that came from a file's comments the site's templates and statement", async () => {
    write('9001.py', `# Sum k days.\n# Input: temps = [3], k = 1\n# Output: 3\n${marked(9001)}`);
    const rejected = { input: '[-1]\n1', expected: '-1', origin: 'site' } as const;
    const draft = await keepWith(window.drafts, (await owner('9001.py'))!, (it) => withCase(it, rejected));
    const fetched = importQuestion(question).problem;
    const { merged } = await receive(window.drafts, fetched);
    const { task, templates, signature, cases, examples } = await readProblem(draft!.file!);
    assert.deepEqual(
      [task, templates.java, signature, cases, examples.length],
      [fetched.task, fetched.templates.java, fetched.signature, [rejected], 2],
    );
    assert.match(merged!.join(), /took the site's own statement.*added 1 example,added \d code templates/);
    assert.ok(!draft!.isRewritten);
  });

  it('follows a sample from Companion that is then corrected in CPH', async () => {
    const { draft } = await receive(window.drafts, companion(1));
    await window.drafts.save(draft);
    write('cph/a.py', 'print(3)\n');
    write(
      'cph/.cph/.a.py_0f.prob',
      JSON.stringify({
        name: 'A. Sum',
        url: 'https://judge.example/1/A',
        tests: [{ input: '1 2\n', output: '4\n' }],
      }),
    );
    const { problem, link } = (await owner('cph/a.py'))!;
    assert.deepEqual(problem.examples, [{ input: '1 2\n', expected: '4\n' }]);
    const { merged } = await receiveFromFile(
      window.drafts,
      (await importFile(window.path('cph/a.py'))).problem,
      link!,
    );
    assert.deepEqual(
      [merged, (await readProblem(draft.file!)).examples],
      [['corrected 1 output'], problem.examples],
    );
  });

  it("saves the problem of a prompt's run once, so that its solution has a folder", async () => {
    const run = { problem: statement(3), draftId: undefined, problemFile: undefined };
    assert.equal(await homeOf(window.drafts, run), await homeOf(window.drafts, run));
    assert.deepEqual(
      [run.problemFile, window.problemFiles().length],
      [window.path('problems/add-up/add-up.assay.json'), 2],
    );
  });

  it('does not bring a wrong example back when the corrected statement is pasted', async () => {
    const { draft } = await receivePaste(window.drafts, window.drafts.current, statement(4), 'box');
    await window.drafts.save(draft);
    assert.equal((await receivePaste(window.drafts, draft, statement(3), 'box')).draft, draft);
    await window.drafts.save(draft);
    assert.deepEqual((await readProblem(draft.file!)).examples, statement(3).examples);
  });

  it('keeps what was typed after a paste when that paste is undone', async () => {
    const { draft } = await receivePaste(window.drafts, window.drafts.current, statement(4), 'box');
    const { undo } = await receivePaste(window.drafts, draft, statement(3), 'task');
    type(draft, { constraints: 'Use no plus sign.' });
    undo!();
    assert.deepEqual(draft.problem, { ...statement(4), constraints: 'Use no plus sign.' });
  });

  it("does not take a statement for a problem's own because its task was emptied first", async () => {
    const old = await show();
    type(old, { task: '' });
    const { draft } = await receivePaste(window.drafts, old, statement(3), 'task');
    assert.deepEqual([draft.problem, old.hasUnsavedChanges], [statement(3), false]);
  });

  it('keeps a typed problem while two files are opened, and over a reload', async () => {
    write('other/other.assay.json', formatProblem(statement(3)));
    const { id } = window.drafts.current;
    type(window.drafts.current, { task: 'Mine, and never saved.' });
    await show();
    await show('other/other.assay.json');
    await window.reload();
    assert.equal(window.drafts.current.name, 'Add Up');
    assert.equal(window.drafts.withId(id)!.problem.task, 'Mine, and never saved.');
  });

  it('shows the same problem after each reload, although the clock has been set back', async () => {
    write('other/other.assay.json', formatProblem(statement(3)));
    (await show()).update({ shownAt: Date.now() + 60_000 });
    await show('other/other.assay.json');
    await window.reload();
    await window.reload();
    assert.equal(window.drafts.current.name, 'Add Up');
  });

  it('keeps two problems called "A. Sum" apart, and one whole when its statement is pasted', async () => {
    const drafts = [];
    for (const problem of [companion(1), companion(2, '2 1\n'), companion(1)]) {
      const { draft } = await receive(window.drafts, problem);
      await window.drafts.save(draft);
      drafts.push(draft);
    }
    const [first, second, again] = drafts;
    assert.equal(again, first);
    assert.notEqual(second.file, first.file);

    const pasted = importProblem('Print the sum.\n\nSample Input\n1 2\n\nSample Output\n3').problem;
    await window.drafts.save((await receivePaste(window.drafts, first, pasted, 'box')).draft);
    assert.deepEqual(await readProblem(first.file), { ...companion(1), task: 'Print the sum.' });
    assert.deepEqual(await readProblem(second.file), companion(2, '2 1\n'));
    assert.equal(window.problemFiles().length, 3);
  });

  it('takes the problem in the form for a loose file only if that file is tied to it', async () => {
    write('loose.py', 'print(3)\n');
    const { drafts } = window;
    const [file, { draft }] = [window.path('loose.py'), await receive(drafts, companion(1))];
    drafts.show(draft);
    assert.deepEqual([await owner('loose.py'), await tiedOwnerOf(drafts, file)], [undefined, undefined]);
    drafts.tie(draft, [file]);
    assert.deepEqual((await tiedOwnerOf(drafts, file))!.problem, companion(1));
    await show();
    assert.equal(await tiedOwnerOf(drafts, file), undefined);
  });

  it('runs a solution on an example that has just been added, whichever problem the form shows', async () => {
    const draft = await show();
    const examples = [...draft.problem.examples, { input: 'temps = [1]', expected: '1' }];
    type(draft, { examples });
    window.drafts.show(window.drafts.create());
    assert.deepEqual((await owner('streak/mine.py'))!.problem.examples, examples);
  });

  it("goes by a file's markers, and not by the problem beside it", async () => {
    write('streak/first.py', marked(1));
    write('pair/pair.assay.json', formatProblem(onSite('2', 'second')));
    write('pair/solution.py', marked(1));
    write('pair/own.py', marked(2));
    const fetched = onSite('1', 'first');
    for (const name of ['streak/first.py', 'pair/solution.py']) {
      const { problem, problemFile } = (await owner(name, fetched))!;
      assert.deepEqual([problem, problemFile], [fetched, undefined]);
    }
    assert.equal((await owner('pair/own.py'))!.problemFile, window.path('pair/pair.assay.json'));
  });

  it("keeps the site's failing case for a vscode-leetcode file, so that the next run meets it", async () => {
    write('1.first.py', marked(1));
    const rejected = { input: '7', expected: '8', origin: 'site' } as const;
    await keepWith(window.drafts, (await owner('1.first.py', onSite('1', 'first')))!, (it) =>
      withCase(it, rejected),
    );
    // Another window has only the workspace to go by.
    await window.drafts.flush();
    rmSync(window.storage, { recursive: true });
    await window.reload();
    assert.deepEqual((await owner('1.first.py'))!.problem.cases, [rejected]);
  });

  it('unties a file from its problem when another problem is imported from it', async () => {
    const link = { markedFile: window.path('scratch.py') };
    const drafts = [];
    for (const problem of [streak(), { ...streak(), constraints: '' }, statement(3)])
      drafts.push((await receiveFromFile(window.drafts, problem, link)).draft);
    assert.equal(drafts[1], drafts[0]);
    assert.deepEqual(
      window.drafts.all.filter(({ content }) => content.markedFile),
      [drafts[2]],
    );
    assert.deepEqual(drafts[2].problem, statement(3));
  });

  it("follows a test that is corrected in CPH after the file's problem was saved", async () => {
    const record = (output) =>
      write(
        'cph/.cph/.a.py_0f.prob',
        JSON.stringify({ name: 'Local: a', tests: [{ input: '1 2\n', output }] }),
      );
    write('cph/a.py', 'print(3)\n');
    record('4\n');
    await keepWith(window.drafts, (await owner('cph/a.py'))!, (it) =>
      withCase(it, { input: '0 0', expected: '0' }),
    );
    record('3\n');
    const { examples, cases } = (await owner('cph/a.py'))!.problem;
    assert.deepEqual([...examples, ...cases].map(({ expected }) => expected).sort(), ['0', '3\n']);
  });

  it("keeps a case in the file without saving the user's other edits", async () => {
    const draft = await show();
    type(draft, { constraints: 'Half a thought' });
    await window.drafts.keep(draft, (it) => withCase(it, { input: '[1,2]', expected: '2' }));
    const stored = await readProblem(draft.file!);
    assert.deepEqual([stored.constraints, stored.cases.length], [streak().constraints, 1]);
    assert.deepEqual([draft.problem.constraints, draft.problem.cases.length], ['Half a thought', 1]);
  });

  it('follows a folder that is renamed, and keeps the text of a file that is deleted or damaged', async () => {
    const draft = await show();
    renameSync(window.path('streak'), window.path('rise'));
    window.drafts.move(window.path('streak'), window.path('rise'));
    assert.equal(await show('rise/streak.assay.json'), draft);
    writeFileSync(draft.file!, '{"task": ');
    await assert.rejects(owner('rise/mine.py'), /damaged/);
    rmSync(draft.file!);
    await window.drafts.refresh(draft);
    assert.ok(draft.isDeleted);
    await window.drafts.save(draft);
    assert.equal((await readProblem(draft.file!)).task, streak().task);
  });

  it('opens the draft of version 1 whole, beside a damaged one that is reported and left alone', async () => {
    const released = path.join(__dirname, '../store/fixtures/v1/draft.json');
    cpSync(released, path.join(window.storage, 'draft.json'));
    writeFileSync(path.join(window.storage, 'draft-0a.json'), '{"version": 1, "fo');
    await window.reload();
    const { content, notices } = window.drafts.current;
    assert.deepEqual(structuredClone({ ...content, version: 1, shownAt: 0 }), {
      ...JSON.parse(readFileSync(released, 'utf8')),
      shownAt: 0,
    });
    assert.match(notices[0].message, /draft-0a.json is damaged/);
    await window.drafts.flush();
    assert.equal(readFileSync(path.join(window.storage, 'draft-0a.json'), 'utf8'), '{"version": 1, "fo');
  });

  it('compares sources by their page, however it is written', () => {
    const site = 'leetcode.com';
    const pairs = [
      ['same', { url: 'https://leetcode.com/problems/a-b/description/' }, { site, slug: 'a-b' }],
      ['same', { site, number: '1' }, { site, number: '1', slug: 'a-b' }],
      ['same', { url: 'http://www.judge.example/1/A/' }, { url: 'https://judge.example/1/A' }],
      ['different', { url: 'https://judge.example/?id=1' }, { url: 'https://judge.example/?id=2' }],
      ['different', { site, number: '1' }, { site: 'leetcode.cn', number: '1' }],
      ['different', { site, number: '1' }, { url: 'https://judge.example/1' }],
      ['unknown', { site, number: '1' }, { site, slug: 'a-b' }],
      ['unknown', { site, number: '1' }, { number: '1' }],
      ['unknown', {}, {}],
    ] as const;
    for (const [wanted, a, b] of pairs) assert.equal(compareSources(a, b), wanted, JSON.stringify([a, b]));
  });
});
