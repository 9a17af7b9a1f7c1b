import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { skillFolders } from '../../../src/store/prompt-agent-files';
import { exportPrompt, likeliestFirst, skillFileIn } from '../../../src/store/prompt-export';
import { PromptLibrary } from '../../../src/store/prompt-library';
import { scratchFolder } from '../../support/scratch';

const named = (name, wording = '{{question}}') => `---\nversion: 2\nname: ${name}\n---\n${wording}`;
const mine = { name: 'Data work', description: '', job: 'solve' as const, fixed: {}, variables: {} };
const neverAsked = () => assert.fail('The user was asked.');

describe('the prompt library', () => {
  const { HOME } = process.env;
  beforeEach(() => {
    process.env.HOME = process.env.ASSAY_DATA_DIR = scratchFolder({
      'prompts/mine.md': named('Review'),
      '.copilot/skills/tidy/SKILL.md': 'Tidy up.',
    });
  });
  afterEach(() => {
    process.env.HOME = HOME;
    delete process.env.ASSAY_DATA_DIR;
  });
  const listed = async (library) =>
    (await library.entries())
      .filter(({ place }) => place !== 'built-in')
      .map(({ key, label }) => `${key} ${label}`);

  it("lists agents' files too, and tells apart those that share a name", async () => {
    const root = scratchFolder({
      '.assay/prompts/a.md': named('Review', 'A'),
      '.assay/prompts/b.md': named('Review', 'B'),
      '.github/skills/review/SKILL.md': '---\nname: review\n---\nC',
      '.github/skills/translate/SKILL.md': 'D',
      '.github/skills/README.md': 'No skill.',
      '.claude/skills/translate/SKILL.md': 'E',
      '.github/prompts/team/ours.prompt.md': 'F',
    });
    symlinkSync('../../.github/skills/review', path.join(root, '.claude/skills/review'));
    const library = new PromptLibrary(root);
    assert.deepEqual(await listed(library), [
      'workspace:a Review (workspace:a)',
      'workspace:b Review (workspace:b)',
      'personal:mine Review (personal)',
      'skill:review review (skill)',
      'skill:translate translate (skill:translate)',
      'skill:.claude/translate translate (skill:.claude/translate)',
      'prompt-file:ours ours',
      'personal-skill:tidy tidy',
    ]);
    const wordings = [
      'b',
      'skill:review',
      'skill:.claude/translate',
      'ours',
      path.join(root, '.github/skills/translate'),
    ];
    assert.equal(
      (await Promise.all(wordings.map((it) => library.find(it)))).map((it) => it.wording!.trim()).join(''),
      'BCEFD',
    );
    assert.match(
      (await library.find('Review')).cautions![0],
      /this is workspace:a.*workspace:b or personal:mine/,
    );
    assert.equal((await library.find('translate')).job, 'translate', "a skill hides no prompt of Assay's");
  });

  it('lists a faulty file beside the others, and never saves over it', async () => {
    const library = new PromptLibrary(scratchFolder({ '.assay/prompts/data-work.md': '{{#open}}' }));
    await library.save(mine, 'workspace', neverAsked);
    const [faulty, saved] = await library.entries();
    assert.match(faulty.fault!, /Unclosed section/);
    assert.deepEqual([saved.id, saved.prompt], ['data-work2', mine]);
  });

  it('saves no second prompt under one name, and replaces the first only when told to', async () => {
    const library = new PromptLibrary(scratchFolder());
    const file = await library.save(mine, 'workspace', neverAsked);
    assert.equal(await library.save(mine, 'workspace', neverAsked), file);
    const other = { ...mine, name: 'data WORK', description: 'Another.' };
    assert.equal(await library.save(other, 'workspace', async () => false), undefined);
    assert.equal((await library.find('data-work')).description, '');
    assert.equal(await library.save(other, 'workspace', async () => true), file);
    assert.equal((await library.find('data-work')).description, 'Another.');
    assert.deepEqual(readdirSync(path.dirname(file!)), ['data-work.md']);
  });

  it('gives a prompt as its file has it now, or as its editor does', async () => {
    const root = scratchFolder({ '.assay/prompts/a.md': 'One' });
    const file = path.join(root, '.assay/prompts/a.md');
    const wording = async (unsaved?) => (await new PromptLibrary(root, unsaved).find('a')).wording;
    assert.equal(await wording(), 'One');
    writeFileSync(file, 'Another');
    assert.deepEqual(
      [await wording(), await wording(new Map([[file, 'Typed']])), await wording()],
      ['Another', 'Typed', 'Another'],
    );
  });

  for (const format of ['skill', 'prompt-file'] as const)
    it(`updates an exported ${format}, and asks first if it was edited`, async () => {
      const file = path.join(scratchFolder(), 'export.md');
      const exported = (wording, mayReplace) => exportPrompt({ ...mine, wording }, format, file, mayReplace);
      await exported('First.', neverAsked);
      await exported('Second.', neverAsked);
      appendFileSync(file, 'My own line.\n');
      assert.equal(await exported('Third.', async (_, objection) => !/edited/.test(objection)), false);
      assert.match(readFileSync(file, 'utf8'), /Second[^]*My own line/);
      await exported('Third.', async () => true);
      assert.doesNotMatch(readFileSync(file, 'utf8'), /Second|My own line/);
      assert.deepEqual(readdirSync(path.dirname(file)), ['export.md']);
    });

  it('exports a skill to where it is already, or else to where the others are', () => {
    const folderFor = (files) => {
      const root = scratchFolder(files);
      return path.relative(root, skillFileIn(likeliestFirst(skillFolders(root).workspace, mine)[0], mine));
    };
    const other = { '.github/skills/other/SKILL.md': 'x' };
    assert.equal(folderFor({}), '.agents/skills/data-work/SKILL.md');
    assert.equal(folderFor(other), '.github/skills/data-work/SKILL.md');
    assert.equal(
      folderFor({ ...other, '.claude/skills/data-work/SKILL.md': 'x' }),
      '.claude/skills/data-work/SKILL.md',
    );
  });
});
