import { existsSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import path, { posix } from 'node:path';
import * as z from 'zod';
import { UserError } from '../errors';
import { go } from '../languages/go';
import { goSettings } from '../languages/go/command';
import { captured, filesAbove } from '../languages/common/projects/modules';
import type { Host } from '../languages/common/building/runtime';
import { runSetup } from '../languages/common/building/tools';
import {
  jsonLinesIn,
  type Session,
  type TestReport,
  type TestResult,
  type TestRunner,
  type Tools,
} from './runner';

const eventSchema = z.object({
  Action: z.string(),
  Package: z.string().default(''),
  ImportPath: z.string().default(''),
  FailedBuild: z.string().optional(),
  Test: z.string().optional(),
  Output: z.string().default(''),
  Elapsed: z.number().optional(),
});
const usualPackages = [
  'bufio',
  'encoding/json',
  'io',
  'log',
  'math/big',
  'math/rand',
  'os/exec',
  'regexp',
  'slices',
  'time',
];

export const goTest: TestRunner = {
  name: 'go test',
  languages: [go.id],
  tests: /_test\.go$/,
  folderFor: (test, snapshot) => posix.dirname(filesAbove(test, ['go.mod'], snapshot)[0] ?? '.'),
  tools: toolsOf,
  async run({ folder, files, isWhole }, session) {
    const tools = await toolsOf(files[0] ?? '.', session);
    const namesIn = (file: string): string[] =>
      captured(session.snapshot.read(file) ?? '', /^func ((?:Test|Example|Fuzz)[^\s(]*)\(/gm);
    const packageOf = (file: string): string => posix.relative(folder, posix.dirname(file));
    const selection = isWhole
      ? ['./...']
      : [`-run=^(${files.flatMap(namesIn).join('|')})$`, ...new Set(files.map((it) => `./${packageOf(it)}`))];
    const { stdout, stderr, isStopped } = await session.execute({
      ...tools,
      argv: [tools.go, 'test', '-json', '-timeout=0', ...selection],
      folder,
      testsBegin: /"Action":"start"/,
    });
    const nearestFirst = files.toSorted((a, b) => packageOf(b).length - packageOf(a).length);
    const report = readGoTests(stdout, stderr, (owner, test) =>
      nearestFirst.find(
        (it) => owner.endsWith(packageOf(it)) && (!test || namesIn(it).includes(test.split('/')[0] ?? '')),
      ),
    );
    if (!stdout && !isStopped) throw new UserError(`Go cannot start the tests.\n${stderr}`);
    return { ...report, isComplete: report.isComplete && !isStopped };
  },
};

async function toolsOf(
  file: string,
  { hostFor, mirror, snapshot }: Session,
): Promise<Tools & { go: string }> {
  const host = await hostFor(go.id);
  const { path: program = 'go', version } = (await host.toolchainOf(go.id)).about;
  const { env, readable } = goSettings(program);
  const GOCACHE = path.join(mirror.builds, 'go');
  // Tests can write to their cache, so each project has its own. It starts with Go's own packages compiled.
  if (!existsSync(GOCACHE))
    await cp(await compiledPackages(host, program, version), GOCACHE, { recursive: true });
  const hasModule = filesAbove(file, ['go.mod', 'go.work'], snapshot).length > 0;
  return {
    go: program,
    readable,
    programs: [path.dirname(program)],
    env: { ...env, GOCACHE, ...(!hasModule && { GO111MODULE: 'off' }) },
  };
}

function compiledPackages(host: Host, program: string, version: string): Promise<string> {
  return host.cache.entry({
    name: 'go-tests',
    title: "Go's testing packages",
    key: [version, program, ...usualPackages],
    async make(output) {
      const work = path.join(output, 'work');
      await mkdir(work);
      await writeFile(path.join(work, 'go.mod'), 'module warm\n\ngo 1.21\n');
      const imports = usualPackages.map((name) => `import _ "${name}"\n`).join('');
      await writeFile(
        path.join(work, 'warm_test.go'),
        `package warm\n${imports}import "testing"\nfunc TestWarm(*testing.T) {}\n`,
      );
      const { env, readable } = goSettings(program);
      await runSetup(host, {
        argv: [program, 'test'],
        readable,
        output,
        cwd: work,
        env: { ...env, GOCACHE: output },
      });
      await rm(work, { recursive: true });
    },
  })();
}

/** A test with subtests counts only for a failure that is its own. */
function readGoTests(
  events: string,
  buildLog: string,
  fileOf: (owner: string, test?: string) => string | undefined,
): TestReport {
  const said = new Map<string, string>();
  const running = new Map<string, TestResult>();
  const results: TestResult[] = [];
  /** By each test and package, whether any test inside it has failed. */
  const inner = new Map<string, boolean>();
  /** When the program exits during a test, Go gives that test the package's outcome, and no line of its own. */
  const ended = new Set<string>();
  let isComplete = true;
  for (const event of jsonLinesIn(events).flatMap((line) => eventSchema.safeParse(line).data ?? [])) {
    const { Action: action, Package: owner, Test: name, Output: output } = event;
    const key = name ? `${owner} ${name}` : owner || event.ImportPath;
    if (output && !/^\s*(=== [A-Z]+|--- (PASS|FAIL|SKIP):) /.test(output))
      said.set(key, (said.get(key) ?? '') + output.replace(/^ {4}/, ''));
    if (output.includes('--- PASS: ')) ended.add(key);
    if (action === 'run' && name)
      running.set(key, { name, file: fileOf(owner, name), outcome: 'unfinished' });
    if (!['pass', 'fail', 'skip'].includes(action)) continue;
    if (name && action === 'pass' && !ended.has(key)) {
      isComplete = false;
      continue;
    }

    const isFailed = action === 'fail';
    const text = said.get(event.FailedBuild ?? key) ?? '';
    if (!name) {
      const cut = [...running].filter(([other]) => other.startsWith(`${owner} `));
      for (const [other, test] of cut) test.message = (said.get(other) ?? '') + text;
      isComplete &&= cut.length === 0;
      const isUnbuilt = /\[(build|setup) failed\]/.test(said.get(key) ?? '');
      const message = (event.FailedBuild ? text : isUnbuilt ? buildLog : text).replace(
        /^(#|FAIL).*\n?/gm,
        '',
      );
      if (isFailed && !inner.get(owner) && cut.length === 0)
        results.push({
          name: owner,
          file: fileOf(owner),
          outcome: isUnbuilt ? 'unbuilt' : 'crashed',
          message,
        });
      continue;
    }
    const parts = name.split('/');
    for (const outer of [
      owner,
      ...parts.slice(1).map((_, at) => `${owner} ${parts.slice(0, at + 1).join('/')}`),
    ])
      inner.set(outer, (inner.get(outer) ?? false) || isFailed);
    const file = running.get(key)?.file;
    running.delete(key);
    const hasPanicked = /^panic: /m.test(text);
    if (inner.has(key) && !(isFailed && (hasPanicked || !inner.get(key)))) continue;
    const outcome = isFailed
      ? hasPanicked
        ? 'crashed'
        : 'failed'
      : action === 'pass'
        ? 'passed'
        : 'skipped';
    results.push({
      name,
      file,
      outcome,
      [isFailed ? 'message' : 'printed']: text,
      timeMs: (event.Elapsed ?? 0) * 1000,
    });
  }
  const innermost = [...running].filter(
    ([key]) => ![...running.keys()].some((it) => it.startsWith(`${key}/`)),
  );
  return { results: [...results, ...innermost.map(([, test]) => test)], isComplete };
}
