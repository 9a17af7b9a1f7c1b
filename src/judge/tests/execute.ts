import { totalmem } from 'node:os';
import path from 'node:path';
import { UserError } from '../../errors';
import { Capture } from '../../execution/capture';
import { overrunFailure, RunFailure } from '../../execution/run-result';
import type { Execution, TestCommand } from '../../runners/runner';
import { TimeLimit } from '../../sandbox/time-limit';
import type { Sandbox } from '../../sandbox/types';
import type { Mirror } from '../../workspace/mirror';
import { statsOf } from '../../workspace/paths';

export interface TestEnvironment {
  sandbox: Sandbox;
  mirror: Mirror;
  scratch: string;
  /** How long one test may take. */
  testMs: number;
  signal: AbortSignal;
}

const buildMs = 900_000;
/** Tests that go on printing are not seen to hang. */
const wholeRunMs = 3_600_000;
const progressEveryMs = 250;
const mostOutputMb = 256;
const systemPrograms = ['/usr/bin', '/bin', '/usr/local/bin'];
/** What libraries look up about the machine. None holds a secret. */
const systemFiles = [
  'passwd',
  'group',
  'localtime',
  'timezone',
  'mime.types',
  'services',
  'protocols',
  'os-release',
  'ssl/certs',
];
/** The variables of the user's shell that change how tests behave. Any other may hold a secret. */
const passedOn =
  /^(LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|TERM|CI|NO_COLOR|NODE_ENV|DJANGO_SETTINGS_MODULE|PYTEST_ADDOPTS|GOFLAGS|GOEXPERIMENT|GOTOOLCHAIN|CGO_ENABLED|RUSTFLAGS|RUSTUP_TOOLCHAIN)$/;

/** Runs one command of a test runner to its end, or until it goes over the limit that `stop` then gives. */
export async function execute(
  { argv, readable, programs, env, folder, journal, testsBegin }: TestCommand,
  { sandbox, mirror, scratch, testMs, signal }: TestEnvironment,
): Promise<Execution & { stop?: RunFailure }> {
  signal.throwIfAborted();
  const child = sandbox.start({
    argv,
    // Landlock shows the machine's own list of hosts, where bubblewrap has one for its loopback.
    readable: [
      ...readable,
      ...mirror.packages,
      ...[...systemFiles, ...(sandbox.native?.name === 'bubblewrap' ? [] : ['hosts'])].map(
        (it) => `/etc/${it}`,
      ),
    ],
    output: scratch,
    writable: [mirror.top, mirror.builds],
    sharesMemory: true,
    cwd: path.join(mirror.root, folder),
    env: {
      LANG: 'C.UTF-8',
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => passedOn.test(name))),
      PATH: [...programs, ...systemPrograms].join(path.delimiter),
      ...env,
    },
    limits: { memoryMb: Math.round(Math.max(2048, totalmem() / 2 ** 21)), scratchMb: 4096, processes: 4096 },
  });
  let stop: RunFailure | undefined;
  const end = (reason?: RunFailure): void => {
    stop ??= reason;
    child.kill();
  };
  const checkOutput = (): void => {
    if (stdout.bytes + stderr.bytes > mostOutputMb * 2 ** 20)
      end(new RunFailure('output-limit', `The tests printed more than ${mostOutputMb} MB.`));
  };
  const stdout = new Capture(child.stdout, mostOutputMb * 2 ** 20, checkOutput);
  const stderr = new Capture(child.stderr, 8 * 2 ** 20, checkOutput);

  let isBuilding = testsBegin !== undefined;
  const newLimit = (): TimeLimit =>
    isBuilding
      ? new TimeLimit(child, buildMs, () =>
          end(new RunFailure('unchecked', `The build took more than ${buildMs / 60_000} minutes.`)),
        )
      : new TimeLimit(child, testMs, (overrun) => end(overrunFailure(overrun, 'A test', testMs)));
  let [limit, progress] = [newLimit(), 0];
  // The limit is for each test, so it starts again at each sign of progress.
  const watch = setInterval(() => {
    const now = (journal && statsOf(journal)?.size) || stdout.bytes + stderr.bytes;
    if (now === progress) return;
    isBuilding &&= !testsBegin?.test(stdout.text);
    limit.end();
    [limit, progress] = [newLimit(), now];
  }, progressEveryMs);
  const deadline = setTimeout(
    () => end(new RunFailure('unchecked', 'The tests took more than an hour.')),
    wholeRunMs,
  );
  const abort = (): void => end();
  signal.addEventListener('abort', abort);
  child.channel.resume();
  child.stdin.end();
  const exit = await child.exited;
  clearInterval(watch);
  clearTimeout(deadline);
  limit.end();
  signal.removeEventListener('abort', abort);
  signal.throwIfAborted();

  if (exit.exceeded === 'memory') stop ??= new RunFailure('memory-limit', 'The tests ran out of memory.');
  if (exit.exceeded)
    stop ??= new RunFailure(
      'unchecked',
      'The tests were stopped, because they filled the disk or started too many processes.',
    );
  if (/^(bwrap|prlimit|launcher|sandbox-exec): /.test(stderr.text))
    throw new UserError(`The sandbox could not start the tests. ${stderr.text}`);
  return {
    ...exit,
    stdout: stdout.text,
    stderr: stderr.text,
    log: stdout.text + stderr.text,
    isStopped: stop !== undefined,
    stop,
  };
}
