import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { cachePath } from '../../../src/paths';
import { assay } from '../../support/cli';
import { startModelServer } from '../../support/model-server';
import { scratchFolder } from '../../support/scratch';

describe('assay prompt, with reusable prompts', () => {
  let cwd: string;
  const run = (...args) =>
    assay(args, {
      cwd,
      env: {
        ASSAY_DATA_DIR: path.join(cwd, 'data'),
        HOME: path.join(cwd, 'home'),
        ASSAY_CACHE_DIR: cachePath(),
      },
    });
  before(() => {
    cwd = scratchFolder({
      'sales.txt': 'Write total(rows), which sums the rows. Use pandas.\n\ntotal([1, 2]) -> 3\n',
      'twice.txt': 'Write twice(n).\n\ntwice(2) -> 4\n',
      'loose.md': '---\nnmae: Loose\n---\nUse {{tool}}, for ${input:who|anyone}.',
      'one.py': 'def one():\n    return 1\n',
      '.assay/prompts/taught.md':
        '---\nversion: 2\nfixed:\n  language: js\n  strategy: feedback\nvariables:\n  reader:\n---\nExplain it to {{reader}}.\n\n{{question}}',
    });
  });

  it('keeps the language and the requirements of one problem for the next', async () => {
    const made = await run(
      'prompt',
      'sales.txt',
      '--language',
      'py',
      '--save',
      'personal',
      '--name',
      'Data work',
      '--reusable',
    );
    assert.match(
      made.stdout,
      /^---\ndescription: "Data work"\n#.*\n---\n\nWrite Python3 code[^]*\$\{input:task[^]*Use pandas\.\n$/,
    );
    assert.doesNotMatch(made.stdout, /rows/);
    const used = await run('prompt', '--template', 'Data work', '--set', 'task=Count a = b.');
    assert.match(used.stdout, /^Write Python3 code[^]*Count a = b\.[^]*Use pandas\.\n$/);
    assert.match(
      (await run('prompt', '--list')).stdout,
      /^taught +workspace.*\ndata-work +personal.*\nsolve +built-in/,
    );
  });

  it('needs no problem to translate, or to make a prompt', async () => {
    assert.match(
      (await run('prompt', '--translate', 'one.py', '--language', 'go')).stdout,
      /into Go[^]*def one/,
    );
    assert.match((await run('prompt', '--reusable', '--fix', 'none')).stdout, /Write \$\{input:language/);
  });

  it('names a variable that is missing or unknown, and a task that is missing', async () => {
    assert.match((await run('prompt', 'twice.txt', '--template', 'taught')).stderr, /\{\{reader\}\}.*--set/);
    assert.match(
      (await run('prompt', '--template', 'taught', '--set', 'raeder=x')).stderr,
      /no variable "raeder".*reader/,
    );
    assert.equal((await run('prompt', '--language', 'py', '--set', 'task= ')).status, 2);
  });

  it('sets a placeholder that has no header, adds the task, and tells of each gap', async () => {
    const { stdout, stderr } = await run(
      ...'prompt twice.txt --language py --template loose.md --set tool=sed --set who='.split(' '),
    );
    assert.match(stdout, /^Use sed, for \.\n\n.*Python3[^]*twice\(2\)/);
    assert.match(stderr, /"nmae".*mean "name"[^]*\{\{who\}\} is empty/);
  });

  it('exports a skill, updates it, and keeps an edited one unless forced', async () => {
    const skill = (...rest) => run('prompt', '--template', 'taught', '--skill', ...rest);
    const file = path.join(cwd, '.agents/skills/taught/SKILL.md');
    assert.equal((await skill()).stdout, readFileSync(file, 'utf8'));
    assert.equal((await skill('--set', 'reader=a child', '--json')).json().skill, file);
    const used = await run('prompt', 'twice.txt', '--template', 'skill:taught');
    assert.match(used.stdout, /^Explain it to a child\.\n\nWrite twice[^]*JavaScript/);
    assert.match((await run('prompt', '--list')).stdout, /\nskill:taught +skill /);

    appendFileSync(file, 'Be kind.\n');
    const refused = await skill();
    assert.deepEqual([refused.status, refused.stdout], [2, '']);
    assert.match(refused.stderr, /has been edited.*--force/);
    assert.match(readFileSync(file, 'utf8'), /Be kind/);
    await skill('--force');
    assert.doesNotMatch(readFileSync(file, 'utf8'), /Be kind/);
    assert.deepEqual(readdirSync(path.join(cwd, '.agents/skills'), { recursive: true }), [
      'taught',
      'taught/SKILL.md',
    ]);
  });

  it('exports a skill for the user, or into a folder that is named', async () => {
    const skillOf = async (...rest) =>
      path.relative(cwd, (await run('prompt', '--name', 'Plain', '--json', '--skill', ...rest)).json().skill);
    assert.equal(await skillOf('personal'), 'home/.agents/skills/plain/SKILL.md');
    assert.equal(await skillOf('--out', '.claude/skills'), '.claude/skills/plain/SKILL.md');
    assert.match((await run('prompt', '--skill')).stderr, /Give the prompt a name/);
  });

  it('solves with the language, the strategy and the variables of a prompt', async () => {
    const server = await startModelServer(['```js\nfunction twice(n) {\n  return 2 * n;\n}\n```']);
    const { status } = await run(
      'solve',
      'twice.txt',
      '--template',
      'taught',
      '--set',
      'reader=a child',
      '--no-stress',
      ...server.args(),
    );
    await server.close();
    assert.equal(status, 0);
    assert.match(server.requests[0].prompt, /^Explain it to a child\./);
    assert.deepEqual(server.requests[0].tools, []);
  });
});
