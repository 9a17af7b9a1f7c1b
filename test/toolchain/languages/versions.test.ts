import assert from 'node:assert/strict';
import { chmodSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { Toolchains } from '../../../src/execution/toolchains';
import { findSdk } from '../../../src/languages/csharp/sdk';
import { pythonFor } from '../../../src/languages/python/environments';
import { languageNamed } from '../../../src/languages/registry';
import { locateProject } from '../../../src/workspace/locate';
import { assertVerdict, fn, needs, problemWith, workbenchFor } from '../../support/judging';
import { scratchFolder } from '../../support/scratch';
import { requireToolchain } from '../../support/toolchains';

describe('code that versions of a toolchain treat differently', () => {
  const workbench = workbenchFor({ timeMs: 30_000 });
  const doubling = problemWith([['21', '42']], { signature: { shape: 'stdin' } });

  for (const decorator of ['cache', 'lru_cache(None)', 'lru_cache(maxsize=500)', 'lru_cache(None, True)']) {
    it(`python3: recurses deeply under @${decorator}, which still remembers and forgets`, async () => {
      const code = `
@${decorator}
def depth(n, step=1):
    return n and step + depth(n - 1, step=step)
class Solution:
    def f(self, n):
        result = depth(n)
        depth(n)
        assert depth.cache_info()[:2] == (1, n + 1) and depth(1, step=5) == 5
        depth.cache_clear()
        return result + depth.cache_info().currsize`;
      const problem = problemWith([['50000', '50000']], { signature: fn('f', ['integer'], 'integer') });
      assertVerdict(await workbench.judge(problem, { language: 'python3', code }), 'passed');
    });
  }

  it('c: takes older code, and still refuses what was never right', async function () {
    await needs(this, workbench, 'c');
    const code = `#include <stdio.h>
#include <stdlib.h>
typedef enum { false, true } bool;
int order(int *a, int *b) { return *a - *b; }
int main() { int n[2] = {99}; scanf("%d", n + 1); qsort(n, 2, sizeof(int), order); printf("%d", 2 * n[0]); }`;
    assertVerdict(await workbench.judge(doubling, { language: 'c', code }), 'passed');
    const broken = code.replace('n[0]', 'm[0]');
    assertVerdict(await workbench.judge(doubling, { language: 'c', code: broken }), 'compile-error');
  });

  it("java: starts at an instance's main method only where Java does", async function () {
    await needs(this, workbench, 'java');
    const { version } = (await workbench.toolchains()).find(({ language }) => language === 'java')!;
    const isNew = Number(/\d+/.exec(version!)![0]) >= 25;
    const body = 'System.out.println(2 * new java.util.Scanner(System.in).nextInt());';
    const inClass = { language: 'java', code: `public class Main { void main() { ${body} } }` };
    assertVerdict(await workbench.judge(doubling, inClass), isNew ? 'passed' : 'runtime-error');
    const bare = { language: 'java', code: 'void main() { IO.println(2 * Integer.parseInt(IO.readln())); }' };
    assertVerdict(
      await workbench.judge(problemWith([['21', '42']]), bare),
      isNew ? 'passed' : 'compile-error',
    );
  });
});

describe("a toolchain in Homebrew's layout", () => {
  const hostFor = (language: string, executable = '') =>
    new Toolchains({ toolchains: { [language]: executable } }).hostFor(languageNamed(language));

  it('is found for .NET, behind its script', async function () {
    await requireToolchain(this, 'csharp');
    const { home, version } = await findSdk(await hostFor('csharp'));
    const brew = realpathSync(scratchFolder({ 'bin/dotnet': '#!/bin/sh\n' }));
    chmodSync(path.join(brew, 'bin', 'dotnet'), 0o755);
    symlinkSync(home, path.join(brew, 'libexec'));
    assert.equal((await findSdk(await hostFor('csharp', path.join(brew, 'bin', 'dotnet')))).version, version);
  });

  it('is the Python that was chosen, with its own packages alone, though the editor quotes its path', async () => {
    const files = ['3.12', '3.14'].flatMap((it) => [
      `my brew/bin/python${it}`,
      `my brew/lib/python${it}/os.py`,
      `my brew/lib/python${it}/site-packages/six.py`,
    ]);
    const brew = path.join(
      realpathSync(scratchFolder(Object.fromEntries(files.map((it) => [it, ''])))),
      'my brew',
    );
    symlinkSync('python3.14', path.join(brew, 'bin', 'python3'));
    const chosen = path.join(brew, 'bin', 'python3.12');
    const project = locateProject({ root: scratchFolder(), interpreter: `"${chosen}"` });
    const { executable, libraries } = await pythonFor(await hostFor('python3'), project, 'main.py');
    assert.deepEqual([executable, libraries], [chosen, [path.join(brew, 'lib/python3.12/site-packages')]]);
  });
});
