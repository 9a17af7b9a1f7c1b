import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { accessSync, constants, cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import type { Command, Sandbox } from '../../../src/sandbox/types';
import { requires } from '../../support/requires';
import { scratchFolder } from '../../support/scratch';
import { eventually, finish, openWith, processesWith, remedies, systemBackends } from './backends';

const isWindows = process.platform === 'win32';

for (const backend of [...systemBackends, 'none']) {
  describe(`a program under ${backend}`, () => {
    const script = path.join(
      scratchFolder(),
      'a földer, "odd"'.replaceAll('"', isWindows ? '' : '"'),
      'program.cjs',
    );
    let sandbox: Sandbox;

    before(async function () {
      cpSync(path.join(__dirname, 'fixtures', 'program.cjs'), script);
      sandbox = (await openWith({ ASSAY_SANDBOX: backend }).catch(() => undefined))!;
      requires(this, sandbox, backend, remedies[backend]);
    });

    const start = (args: string[], more: Partial<Command> = {}) =>
      sandbox.start({
        argv: [process.execPath, script, ...args],
        readable: [process.execPath, script],
        limits: { memoryMb: 512 },
        ...more,
      });

    it('has its input, three outputs and its status', async () => {
      const child = start(['echo']);
      const { stdout, stderr, channel, code } = await finish(child, 'é');
      assert.deepEqual(
        [stdout, stderr, channel, code, child.isolation.name],
        ['1:é', '2:é', '3:é', 7, backend],
      );
    });

    it('sees only the environment that it is given, and its scratch folder goes with it', async () => {
      process.env.ASSAY_TEST_CANARY = 'canary';
      const env = JSON.parse((await finish(start(['environment'], { env: { GIVEN: 'a b' } }))).stdout);
      assert.deepEqual([env.GIVEN, env.ASSAY_TEST_CANARY], ['a b', undefined]);
      assert.ok(backend === 'bubblewrap' || !existsSync(env.HOME));
    });

    it('ends with a status when it cannot be started, and takes input that it never reads', async () => {
      const missing = start([], { argv: [path.join(path.dirname(script), 'missing')] });
      assert.equal((await finish(missing, 'x'.repeat(1e6))).code, backend === 'sandbox-exec' ? 71 : 127);
    });

    it('is ended for its memory, even after a long wait for input', async () => {
      const child = start(['hoard'], { limits: { memoryMb: 150 } });
      await sleep(700);
      assert.equal((await finish(child)).exceeded, 'memory');
    });

    it('cannot overfill its scratch folder', async () => {
      const { exceeded, stderr } = await finish(start(['fill'], { limits: { memoryMb: 512, scratchMb: 8 } }));
      assert.ok(exceeded === 'scratch' || stderr.includes('ENOSPC'), stderr);
    });

    it('may fill its output folder up to the limit, not counting what was there', async () => {
      const output = scratchFolder({ earlier: Buffer.alloc(2 ** 24) });
      await sleep(100);
      const fill = (scratchMb: number) =>
        finish(start(['fill', output], { output, limits: { memoryMb: 512, scratchMb } }));
      const { code, exceeded } = await fill(32);
      assert.deepEqual([code, exceeded, readdirSync(output).length], [0, undefined, 25]);
      assert.equal((await fill(8)).exceeded, 'scratch');
    });

    it('takes its children along when it is killed', async () => {
      const marker = randomUUID();
      const child = start(['family', marker]);
      await once(child.stdout, 'data');
      assert.ok(processesWith(`linger ${marker}`).length > 0);
      child.kill();
      await finish(child);
      assert.ok(await eventually(() => processesWith(marker).length === 0));
    });

    it('leaves nothing when it is killed at once', async () => {
      const marker = randomUUID();
      for (let delay = 0; delay < 8; delay++) {
        const child = start(['linger', marker]);
        if (delay > 0) await sleep(delay);
        child.kill();
        assert.notEqual((await finish(child)).code, 0);
      }
      assert.ok(await eventually(() => processesWith(marker).length === 0));
    });

    if (isWindows) return;

    it('reports the signal that it died of', async () => {
      const { code, signal } = await finish(start(['crash']));
      assert.deepEqual([code, signal], [null, 'SIGABRT']);
    });

    it('takes its children along when it ends', async () => {
      const marker = randomUUID();
      assert.equal((await finish(start(['abandon', marker]))).code, 0);
      assert.ok(await eventually(() => processesWith(marker).length === 0));
    });

    it(`${backend === 'none' ? 'can' : 'cannot'} get at a canary or a neighbour by side ways`, async () => {
      const folder = scratchFolder({ canary: '' });
      const [canary, socket] = [path.join(folder, 'canary'), path.join(folder, 'socket')];
      const listener = createServer((connection) => connection.destroy()).listen(socket);
      const neighbour = spawn('sleep', ['30'], { env: { PATH: process.env.PATH, SECRET: 'canary' } });
      const child = start(['meddle', JSON.stringify({ canary, socket, neighbour: neighbour.pid })]);
      const { stdout, code } = await finish(child);
      neighbour.kill();
      listener.close();

      // Under Landlock these two report success, so it is the file that tells.
      const { mode, mtimeMs } = statSync(canary);
      const changes = [mode & 0o200 ? [] : 'chmod', mtimeMs > 0 ? [] : 'touch'].flat();
      const done = [...(stdout.match(/^(?!chmod|touch)\w+/gm) ?? []), ...changes];
      const all = [
        'list',
        'link',
        'connect',
        existsSync('/proc') ? 'environment' : [],
        'signal',
        'chmod',
        'touch',
      ].flat();
      const declared = child.isolation.gaps.some((gap) => gap.includes('signals')) ? ['signal'] : [];
      assert.deepEqual([code, done], [0, backend === 'none' ? all : declared]);
    });

    it('can set the permissions and times of its own files', async () => {
      const { stdout, stderr, code } = await finish(start(['stamp']));
      assert.deepEqual([stdout, code], ['751 2000\n400 4000\n', 0], stderr);
    });

    it('can be a compiler, whose product runs', async function () {
      const compiler = which.sync('cc', { nothrow: true });
      requires(this, compiler, 'a C compiler', 'apt-get install gcc');
      const output = scratchFolder({ 'a.c': 'int main(void) { return 0; }' });
      const { code, stderr } = await finish(start([], { argv: [compiler!, 'a.c', '-o', 'a'], output }));
      assert.equal(code, 0, stderr);
      accessSync(path.join(output, 'a'), constants.X_OK);
    });
  });
}

describe('a killed editor', () => {
  for (const backend of [...systemBackends, 'embedded', 'none']) {
    it(`leaves no process under ${backend}, and no folder after the next start`, async function () {
      requires(
        this,
        await openWith({ ASSAY_SANDBOX: backend }).catch(() => undefined),
        backend,
        remedies[backend],
      );
      const marker = randomUUID();
      const temporary = scratchFolder();
      const env = { ASSAY_SANDBOX: backend, TMPDIR: temporary, TEMP: temporary, MARKER: marker };
      const editor = spawn(
        process.execPath,
        ['--import=tsx', path.join(__dirname, 'fixtures', 'editor.ts')],
        {
          env: { ...process.env, ...env },
        },
      );
      await once(editor.stdout, 'data');
      assert.ok(processesWith(marker).length > 0);

      editor.kill('SIGKILL');
      await once(editor, 'exit');
      assert.ok(await eventually(() => processesWith(marker).length === 0));
      await openWith(env);
      assert.deepEqual(
        readdirSync(temporary).filter((name) => name.startsWith('assay-')),
        [],
      );
    });
  }
});
