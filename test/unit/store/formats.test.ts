import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { draftFormat } from '../../../src/editor/drafts/format';
import { readTrials, TrialFolder } from '../../../src/evaluation/trial';
import { readHistory } from '../../../src/store/history';
import { readProblem } from '../../../src/store/problem-file';
import { parsePromptTemplate } from '../../../src/store/prompt-templates';
import { readVersioned } from '../../../src/store/versioned';
import { scratchFolder } from '../../support/scratch';

const released = path.join(__dirname, 'fixtures/v1');

/** Nothing that the file holds may be dropped on the way in, though a migration may add to it. */
function assertWhole(read, file) {
  const stored = JSON.parse(readFileSync(path.join(released, file), 'utf8'));
  assert.deepEqual(cutTo(stored, structuredClone({ ...read, version: 1 })), stored);
}

function cutTo(stored, read) {
  if (Array.isArray(stored)) return read.map((it, at) => cutTo(stored[at], it));
  if (typeof stored !== 'object' || stored === null) return read;
  return Object.fromEntries(Object.keys(stored).map((key) => [key, cutTo(stored[key], read[key])]));
}

describe('what version 1 stored', () => {
  let folder: string;
  beforeEach(() =>
    cpSync(released, (process.env.ASSAY_DATA_DIR = folder = scratchFolder()), { recursive: true }),
  );
  afterEach(() => delete process.env.ASSAY_DATA_DIR);

  it('opens whole', async () => {
    assertWhole(await readProblem(path.join(folder, 'problem.assay.json')), 'problem.assay.json');
    assertWhole(await readVersioned(path.join(folder, 'draft.json'), draftFormat), 'draft.json');
    assertWhole((await readHistory())[0].run, 'history/run.json');
    assertWhole((await readTrials(folder))[0], 'trials/trial.json');
    assert.equal(
      parsePromptTemplate(readFileSync(path.join(folder, 'template.md'), 'utf8'), 'template.md').wording,
      'Be brief.\n\n{{question}}\n',
    );
  });

  it('has its trial found by the budget that it ran with, and saved in the same file', async () => {
    const trials = await TrialFolder.open(folder);
    const { settings, ...trial } = trials.all[0];
    assert.deepEqual(settings, trial.state.budget);
    assert.equal(trials.get({ ...trial, settings: { ...trial.state.budget, attempts: 99 } }), undefined);
    await trials.save(trials.get({ ...trial, settings })!);
    assert.deepEqual(readdirSync(path.join(folder, 'trials')), ['trial.json']);
  });

  it('is listed beside a damaged run and a newer one, which are reported and left as they are', async () => {
    const others = { 'x-damaged.json': '{"version": 1, "id"', 'y-newer.json': '{"version": 99}' };
    for (const [name, text] of Object.entries(others))
      writeFileSync(path.join(folder, 'history', name), text);
    const [newer, damaged, intact] = await readHistory();
    assert.match(newer.fault, /newer Assay/);
    assert.match(damaged.fault, /damaged/);
    assert.ok(intact.run);
    assert.deepEqual(
      [damaged, newer].map(({ file }) => readFileSync(file, 'utf8')),
      Object.values(others),
    );
  });
});

describe('what the release at 71e1260 stored', () => {
  let folder: string;
  before(() =>
    cpSync(
      path.join(__dirname, 'fixtures/71e1260'),
      (process.env.ASSAY_DATA_DIR = folder = scratchFolder()),
      { recursive: true },
    ),
  );
  after(() => delete process.env.ASSAY_DATA_DIR);

  const valuesIn = (it) => (typeof it === 'object' && it ? Object.values(it).flatMap(valuesIn) : [it]);
  /** A migration may move a value, but not drop it. */
  function assertKept(read, file) {
    const stored = { ...JSON.parse(readFileSync(path.resolve(folder, file), 'utf8')), version: undefined };
    const kept = new Set([undefined, ...valuesIn(read)]);
    assert.deepEqual(
      valuesIn(stored).filter((it) => !kept.has(it)),
      [],
      file,
    );
  }

  it('opens whole', async () => {
    const history = await readHistory();
    assert.deepEqual(history.map(({ run }) => run.job).sort(), ['optimize', 'solve', 'translate']);
    for (const { run, file } of history) assertKept(run, file);
    assertKept(await readVersioned(path.join(folder, 'draft.json'), draftFormat), 'draft.json');
    assertKept((await readTrials(folder))[0], 'trials/trial.json');
    const { name, fixed } = parsePromptTemplate(
      readFileSync(path.join(folder, 'prompt.md'), 'utf8'),
      'prompt.md',
    );
    assert.deepEqual(
      [name, fixed],
      ['Data work', { language: 'python3', strategy: 'feedback-ci', requirements: 'Use pandas.' }],
    );
  });
});
