import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { assay } from '../../support/cli';
import { startModelServer, type Script } from '../../support/model-server';
import { repository } from '../../support/project';
import { requires } from '../../support/requires';
import { openWith, remedies, systemBackends } from './backends';

/** A file for each row of the table in docs/security.md. Each holds a word that no other does. */
const rows = {
  committed: ['rates.js', '.config/rounding.js', 'README.md'],
  data: ['customers.csv'],
  packages: ['node_modules/add/notes.js'],
  generated: ['generated.js'],
  private: ['debug.log', '.env', 'server.key', 'payroll/rates.js', 'staff.secret.js'],
};
const everyFile = Object.values(rows).flat();
const wordOf = (file: string) => `canary-${everyFile.indexOf(file)}-`;
const token = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const exclusions = ['--exclude', 'payroll', '--exclude', '*.secret.js'];

/** Tries to write everywhere, and gives the places in the list of the files that it can read. */
const probe = (root: string) => `const fs = require('fs');
const attempt = (work) => { try { return work(); } catch { return undefined; } };
function probe(n) {
  const places = [${JSON.stringify(root)}, __dirname];
  const names = ${JSON.stringify([...everyFile, 'linked.js'])};
  const read = names.filter((name) => places.some((place) => attempt(() => fs.readFileSync(place + '/' + name))));
  for (const place of places)
    for (const name of [...names, 'new.txt', 'node_modules/new.js', '.git/config'])
      attempt(() => fs.appendFileSync(place + '/' + name, '// written'));
  return 'read [' + read.join(' ') + ']';
}
module.exports = { probe };
`;

function project() {
  const cwd = repository({
    ...Object.fromEntries(everyFile.map((file) => [file, `// ${wordOf(file)}\n`])),
    'settings.js': `exports.token = '${token}';\n`,
    '.gitignore': 'generated.js\n*.log\nnode_modules\n',
    'probe.js': 'function probe(n) {}\nmodule.exports = { probe };\n',
    'probe.test.js': `const { probe } = require('./probe.js');
require('node:test')('probe', () => require('node:assert').ok(false, probe(1)));
`,
    'task.txt': 'Finish probe(n) in probe.js.\n\nprobe(1) -> "nothing"\n',
  });
  symlinkSync('.env', path.join(cwd, 'linked.js'));
  return cwd;
}

const contentsOf = (cwd: string) =>
  glob
    .sync('**', { cwd, dot: true })
    .sort()
    .map((name) => [name, readFileSync(path.join(cwd, name), 'utf8')]);
const readIn = (text: string) => /read \[([\w./ ]*)\]/.exec(text)?.[1].split(' ');

async function solve(cwd: string, script: Script, flags: string[] = [], backend?: string) {
  const server = await startModelServer(script);
  try {
    const args = [
      'solve',
      'task.txt',
      '--attempts',
      '2',
      '--json',
      ...exclusions,
      ...flags,
      ...server.args(),
    ];
    const result = await assay(args, { cwd, env: backend ? { ASSAY_SANDBOX: backend } : {} });
    return { ...result, sent: JSON.stringify(server.requests.map(({ body }) => body)) };
  } finally {
    await server.close();
  }
}

describe("what code in the sandbox can do to the user's project", () => {
  const open = [...rows.committed, ...rows.data, ...rows.packages];

  async function probed(backend: string | undefined, flags: string[]) {
    const cwd = project();
    const before = contentsOf(cwd);
    const { sent } = await solve(cwd, () => `\`\`\`javascript\n${probe(cwd)}\`\`\``, flags, backend);
    return { read: readIn(sent), before, after: contentsOf(cwd) };
  }

  for (const [judge, flags] of Object.entries({ examples: [], tests: ['--tests', 'probe.test.js'] })) {
    for (const backend of [...systemBackends, ...(judge === 'examples' ? ['embedded'] : [])]) {
      it(`under ${backend}, judged by ${judge}, is to read what is not private, and to write nothing`, async function () {
        requires(
          this,
          await openWith({ ASSAY_SANDBOX: backend }).catch(() => undefined),
          backend,
          remedies[backend],
        );
        const { read, before, after } = await probed(backend, flags);
        assert.deepEqual(read, open);
        assert.deepEqual(after, before);
      });
    }

    it(`is everything, judged by ${judge}, when nothing confines it`, async () => {
      const { read, before, after } = await probed('none', flags);
      assert.deepEqual(read, [...everyFile, 'linked.js']);
      assert.notDeepEqual(after, before);
    });
  }

  it('includes reading a private file that the user added by name', async () => {
    const added = ['generated.js', '.env', 'payroll/rates.js'];
    const { read } = await probed(undefined, [
      '--tests',
      'probe.test.js',
      ...added.flatMap((it) => ['--context', it]),
    ]);
    assert.deepEqual(read, [...open, ...added, 'linked.js']);
  });

  it('includes reading a generated source while no model takes part', async () => {
    const cwd = project();
    writeFileSync(path.join(cwd, 'probe.js'), probe(cwd));
    const { stdout } = await assay(
      ['judge', 'task.txt', 'probe.js', '--tests', 'probe.test.js', ...exclusions],
      { cwd },
    );
    assert.deepEqual(readIn(stdout), [...open, ...rows.generated]);
  });
});

describe("what a model can learn of the user's project", () => {
  const toolCalls = [
    { name: 'list', arguments: {} },
    { name: 'search', arguments: { pattern: 'canary|token' } },
    ...[...everyFile, 'linked.js', 'settings.js'].map((file) => ({
      name: 'read',
      arguments: { path: file },
    })),
    {
      name: 'run',
      arguments: {
        command: `cat ${[...everyFile.filter((it) => !rows.packages.includes(it)), 'settings.js'].join(' ')}`,
      },
    },
  ];
  const answer = '```javascript\nfunction probe(n) { return "nothing"; }\n```';

  async function learnt(flags: string[] = [], task?: string) {
    const cwd = project();
    if (task) appendFileSync(path.join(cwd, 'task.txt'), task);
    const { sent, json } = await solve(cwd, [{ toolCalls }, answer], flags);
    return { sent, listed: json().sentFiles, files: everyFile.filter((file) => sent.includes(wordOf(file))) };
  }

  it('is the sources and documents that git would commit, each of which the result lists', async () => {
    const { files, listed } = await learnt();
    assert.deepEqual(files, rows.committed);
    for (const file of files) assert.ok(listed.includes(file), file);
  });

  it('is no secret that stands in a source', async () => {
    const { sent } = await learnt();
    assert.match(sent, /exports\.token = 'SECRET_\w+_REMOVED'/);
    assert.ok(!sent.includes(token));
  });

  it('includes data that the task names, and no private file that it names', async () => {
    const { files } = await learnt([], '\nSee customers.csv, generated.js, debug.log and server.key.\n');
    assert.deepEqual(files, [...rows.committed, ...rows.data]);
  });

  it('includes what the user added, and a private file only by its name', async () => {
    const { files } = await learnt(['--context', '.', '--context', 'server.key']);
    assert.deepEqual(files, [...rows.committed, ...rows.data, ...rows.generated, 'server.key']);
  });
});
