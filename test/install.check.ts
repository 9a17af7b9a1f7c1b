// Outside `npm test`, because each install fetches the model runtime again.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { formatProblem } from '../src/store/problem-file';
import { cleanEnv } from './support/cli';
import { buggyProject, callsThatFindBugs, startAgent, withBuggyChange } from './support/mcp';
import { startModelServer } from './support/model-server';
import { scratchFolder } from './support/scratch';
import { reply, right, streak, wrong } from './support/streak';

const env = Object.fromEntries(Object.entries(cleanEnv).filter(([name]) => !name.startsWith('npm_')));
const run = (file, args, cwd, more = {}) =>
  promisify(execFile)(file, args, { cwd, env: { ...env, ...more }, maxBuffer: 1e8 });

const sources = {
  async "npm pack's file"(checkout, cwd) {
    await run('npm', ['pack', '--pack-destination', cwd], checkout);
    return [
      path.join(
        cwd,
        readdirSync(cwd).find((name) => name.endsWith('.tgz'))!,
      ),
    ];
  },
  'a git URL': (checkout) => ['--install-links', `git+${pathToFileURL(checkout)}`],
};

describe('the installed command line', function () {
  this.timeout(900_000);

  for (const [name, argumentsFor] of Object.entries(sources)) {
    it(`solves a problem, and answers an agent, when installed from ${name}, with the checkout gone`, async () => {
      const cwd = scratchFolder({ 'p.assay.json': formatProblem(streak()) });
      const checkout = path.join(cwd, 'checkout');
      await run('git', ['clone', '--quiet', path.resolve(__dirname, '..'), checkout], cwd);
      await run('npm', ['install', '--global', '--prefix', cwd, ...(await argumentsFor(checkout, cwd))], cwd);
      rmSync(checkout, { recursive: true });

      const server = await startModelServer([wrong.javascript, right.javascript].map(reply));
      const args = ['solve', 'p.assay.json', '--language', 'js', '--no-stress', ...server.args('openai')];
      const { stdout } = await run(path.join(cwd, 'bin/assay'), args, cwd, {
        ...server.env,
        ASSAY_DATA_DIR: cwd,
      });
      await server.close();
      assert.equal(stdout, right.javascript);

      const agent = await startAgent({
        cwd: withBuggyChange(scratchFolder(buggyProject)),
        command: [path.join(cwd, 'bin/assay')],
      });
      const { tools } = await agent.client.listTools();
      const results = await Promise.all(
        tools.map(({ name }) => agent.call(name, callsThatFindBugs[name])),
      ).finally(agent.close);
      assert.deepEqual(
        results.map(({ verdict }) => verdict),
        Object.keys(callsThatFindBugs).map(() => 'wrong-answer'),
      );
    });
  }
});
