import assert from 'node:assert/strict';
import { chmodSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { Workbench, type WorkbenchOptions } from '../../../src/judge/workbench';
import { opensInstaller } from '../../../src/languages/common/building/apple-stubs';
import { BuildCache } from '../../../src/languages/common/building/cache';
import { languageNamed, setUserLanguages } from '../../../src/languages/registry';
import { openSandbox } from '../../../src/sandbox/open';
import type { Command, Sandbox } from '../../../src/sandbox/types';
import { assertVerdict, fn, needs, problemWith } from '../../support/judging';
import { scratchFolder } from '../../support/scratch';

const problem = problemWith([['2', '3']], { signature: fn('next', ['integer'], 'integer') });
const whole = problemWith([['2', '3']], { signature: { shape: 'stdin' } });
const programs = {
  rust: { language: 'rust', code: 'impl Solution { pub fn next(n: i32) -> i32 { n + 1 } }' },
  java: {
    language: 'java',
    code: 'class Solution { int next(int n) { return new Pair<>(n, 1).getKey() + 1; } }',
  },
  cpp: { language: 'cpp', code: 'struct Solution { int next(int n) { return n + 1; } };' },
  python: {
    language: 'python3',
    code: 'class Solution:\n  def next(self, n): return sum(1 for _ in pairwise(range(n))) + n',
  },
};

describe("a toolchain's faults", function () {
  if (process.platform === 'win32') return;
  const original = { ...process.env };
  const opened: Workbench[] = [];
  let cache: string;
  beforeEach(() => (process.env.ASSAY_CACHE_DIR = cache = scratchFolder()));
  afterEach(async () => {
    await Promise.all(opened.splice(0).map((workbench) => workbench.close()));
    delete process.env.ASSAY_CACHE_DIR;
    Object.assign(process.env, original);
    setUserLanguages([], 'The test');
  });

  /** Each stands for a new process of Assay. */
  const open = (options?: WorkbenchOptions) => opened[opened.push(new Workbench(options)) - 1];
  const cached = (name: string) =>
    glob.sync(`toolchains/*/**/${name}`, { cwd: cache, absolute: true, dot: true })[0];
  const scriptIn = (name: string, body: string) => {
    const file = path.join(scratchFolder({ [`bin/${name}`]: `#!/bin/sh\n${body}\n` }), 'bin', name);
    chmodSync(file, 0o755);
    return file;
  };
  /** The real sandbox, which changes each command first. */
  async function sandboxWith(change: (command: Command) => Command): Promise<Sandbox> {
    const real = await openSandbox();
    return { ...real, start: (command) => real.start(change(command)) };
  }
  const crashing = (command: Command) => ({
    ...command,
    argv: ['/bin/sh', '-c', 'echo no such library >&2; exit 1'],
  });

  it('mends a cache whose files are missing or overwritten', async function () {
    const workbench = open();
    await needs(this, workbench, 'rust');
    rmSync(cached('libassay.rlib'));
    assertVerdict(await workbench.judge(problem, programs.rust), 'passed');

    // As after a power cut: the size and the date are right, and the content is lost.
    const library = cached('libassay.rlib');
    const { size } = statSync(library);
    truncateSync(library);
    truncateSync(library, size);
    utimesSync(library, 1, 1);
    writeFileSync(cached('.manifest'), JSON.stringify([['libassay.rlib', size, 1000]]));
    assertVerdict(await open().judge(problem, programs.rust), 'passed');
  });

  it('restarts a waiting compiler whose folder was replaced', async function () {
    const workbench = open();
    await needs(this, workbench, 'java');
    truncateSync(cached('Pair.class'));
    assertVerdict(await open().judge(problem, programs.java), 'passed');
    assertVerdict(await workbench.judge(problem, programs.java), 'passed');
  });

  it('links Rust statically where its shared library cannot be found, and remembers that', async function () {
    await needs(this, open(), 'rust');
    let builds = 0;
    const sandbox = await sandboxWith((command) => {
      builds += Number(command.argv.includes('solution.rs'));
      return { ...command, env: { ...command.env, LD_LIBRARY_PATH: '' } };
    });
    assertVerdict(await open({ sandbox }).judge(problem, programs.rust), 'passed');
    builds = 0;
    assertVerdict(await open({ sandbox }).judge(problem, programs.rust), 'passed');
    assert.equal(builds, 1);
  });

  it('does without the sanitizers where they keep a program from starting', async function () {
    const sanitized = new Set<string>();
    const sandbox = await sandboxWith((command) => {
      const { argv, output = '' } = command;
      // The precompiled header only saves time, and making it twice would take most of this suite's.
      if (argv.includes('c++-header')) return { ...command, argv: ['/bin/sh', '-c', ':'] };
      if (argv.some((it) => it.startsWith('-fsanitize'))) sanitized.add(path.join(output, 'program'));
      return sanitized.has(argv[0]) ? crashing(command) : command;
    });
    const workbench = open({ sandbox });
    await needs(this, workbench, 'cpp');
    assertVerdict(await workbench.judge(problem, programs.cpp), 'passed');
    assert.ok(sanitized.size > 0);
  });

  describe('in Python', () => {
    const usualCache = original.ASSAY_CACHE_DIR;
    const pythonSaying = (version: string) =>
      scriptIn(
        'python3',
        `echo '{"version":"${version}","executable":"/bin/false","prefix":"/usr","libraries":[]}'`,
      );
    // The engine's snapshot is slow to make, and these Pythons' records are their own.
    beforeEach(() =>
      usualCache ? (process.env.ASSAY_CACHE_DIR = usualCache) : delete process.env.ASSAY_CACHE_DIR,
    );

    for (const [what, version] of [
      ['does not run', '3.12.1'],
      ["is a Mac's 3.9", '3.9.6'],
    ]) {
      it(`uses the embedded one where the installed one ${what}`, async () => {
        const sandbox = await openSandbox();
        process.env.PATH = path.dirname(pythonSaying(version));
        const workbench = open({ sandbox });
        const found = (await workbench.toolchains()).find(({ language }) => language === 'python3');
        assert.equal(found?.version, version === '3.9.6' ? 'Pyodide' : version);
        assertVerdict(await workbench.judge(problem, programs.python), 'passed');
      });
    }

    it('keeps to one that the user chose, and says that it is broken', async () => {
      const judgement = await open({ toolchains: { python3: pythonSaying('3.12.1') } }).judge(
        problem,
        programs.python,
      );
      assertVerdict(judgement, 'unchecked');
      assert.match(judgement.reason!, /^\/bin\/false fails Assay's own test/);
    });
  });

  describe('when it breaks after its proof', () => {
    const program = { language: 'tiny', code: 'read n; echo $((n + 1))' };
    function rowWith(tool: string) {
      const commands = { version: [], check: ['${tool}', '-n', '${source}'], run: ['${tool}', '${source}'] };
      return {
        id: 'tiny',
        name: 'Tiny',
        extensions: ['tiny'],
        tools: [tool],
        proof: 'read n; echo $((2 * n))',
        ...commands,
      };
    }

    for (const [step, test] of [
      ['compiling', '"$1" = -n'],
      ['running', '"$1" != -n'],
    ]) {
      it(`is no verdict while ${step}, shows in doctor, and is forgotten once mended`, async () => {
        const tool = scriptIn(
          'tiny',
          `[ ${test} -a -e "\${0%/*}/broken" ] && { echo lost a library >&2; exit 1; }\nexec /bin/sh "$@"`,
        );
        const mark = path.join(tool, '..', 'broken');
        setUserLanguages([rowWith(tool)], 'The test');
        const workbench = open();
        assertVerdict(await workbench.judge(whole, program), 'passed');
        assertVerdict(await workbench.judge(whole, { ...program, code: 'exit 3' }), 'runtime-error');

        writeFileSync(mark, '');
        const doctor = (await open().provenToolchains([languageNamed('tiny')]))[0];
        assert.match(doctor.remedy!, /own test of Tiny[^]*lost a library/);
        const judgement = await workbench.judge(whole, program);
        assertVerdict(judgement, 'unchecked');
        assert.deepEqual(judgement.checks, []);
        assert.match(judgement.reason!, /lost a library/);

        rmSync(mark);
        assertVerdict(await workbench.judge(whole, program), 'passed');
      });
    }
  });

  it('says what it is preparing when that is slow', async () => {
    let told: (activity: string) => void = () => {};
    const notice = new Promise<string>((resolve) => (told = resolve));
    await new BuildCache(told).entry({
      name: 'slow',
      title: "Go's standard packages",
      key: [],
      make: () => notice,
    })();
    assert.match(await notice, /^Preparing Go's standard packages, which is done once/);
  });

  it("leaves alone Apple's programs that would only open an installer", async () => {
    const onMac = (file: string, answer: string) =>
      opensInstaller(file, { platform: 'darwin', xcodeSelect: scriptIn('xcode-select', answer) });
    assert.equal(await onMac('/usr/bin/python3', 'exit 2'), true);
    assert.equal(await onMac('/usr/bin/g++', 'echo /removed/by/an/update'), true);
    assert.equal(await onMac('/usr/bin/g++', 'echo /usr'), false);
    assert.equal(await onMac('/opt/homebrew/bin/python3', 'exit 2'), false);
  });
});
