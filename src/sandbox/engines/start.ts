import { realpathSync } from 'node:fs';
import path from 'node:path';
import { assetPath } from '../../paths';
import type { Backend } from '../backends/backend';
import { pathsToExpose } from '../exposure';
import { defaultLimits, supervise } from '../supervise';
import type { Confined, EngineCommand } from '../types';
import { outOfMemoryStatus, type EngineRequest } from './request';
import { pythonSnapshot } from './snapshot';

const pythonOwnHeapMb = 128;
const wasmPagesPerMb = 16;
const engines = {
  node: { stackMb: 200, overheadMb: 0, flags: (): string[] => ['--experimental-vm-modules'] },
  // A call through C takes kilobytes of stack in WebAssembly. The script pays for its heap, not for that.
  python: {
    stackMb: 640,
    overheadMb: 850,
    flags: (memoryMb: number): string[] => [
      `--wasm-max-mem-pages=${Math.min((memoryMb + pythonOwnHeapMb) * wasmPagesPerMb, 65_536)}`,
      '--disallow-code-generation-from-strings',
    ],
  },
};

export async function startEngine(backend: Backend, command: EngineCommand): Promise<Confined> {
  if (command.engine === 'node') return launchEngine(backend, command);
  const snapshot = await pythonSnapshot(() =>
    launchEngine(backend, { engine: 'python', readable: [], limits: { memoryMb: 512 } }),
  );
  return launchEngine(backend, { ...command, snapshot });
}

export function launchEngine(
  backend: Backend,
  command: Omit<EngineCommand, 'script'> & Pick<EngineRequest, 'script' | 'snapshot'>,
): Confined {
  const { engine, script, snapshot, args = [], limits, output } = command;
  const { processes, scratchMb = defaultLimits.scratchMb } = limits;
  const stackMb = Math.max(limits.stackMb ?? 0, engines[engine].stackMb);
  const memoryMb = limits.memoryMb + engines[engine].overheadMb;
  const restrained = backend.isolation.name === 'embedded';
  const reportsCpuTime = process.platform === 'win32';
  const readable = pathsToExpose([...command.readable, ...(script ? [script] : [])]);
  const request: EngineRequest = {
    script,
    args,
    readable,
    snapshot,
    memoryMb,
    stackMb,
    scratchMb,
    restrained,
    reportsCpuTime,
  };

  const node = realpathSync(process.execPath);
  const folder = realpathSync(assetPath('sandbox', 'engines'));
  const files = [folder, ...readable, ...(snapshot ? [snapshot] : [])];
  const entry = path.join(folder, `${engine}.child.cjs`);
  const flags = [
    ...engines[engine].flags(Math.ceil(limits.memoryMb)),
    ...(command.v8Flags ?? []),
    ...(restrained ? permissions([...files, ...(output ? [output] : [])]) : []),
  ];
  const confined = supervise(backend, {
    argv: [node, '--no-warnings', ...flags, entry, JSON.stringify(request)],
    readable: [...installationOf(node, 'electron' in process.versions), ...files],
    // Node stops if OpenSSL's settings exist and cannot be read, wherever this build keeps them.
    env: { ELECTRON_RUN_AS_NODE: '1', OPENSSL_CONF: '/dev/null', TZ: 'UTC' },
    output,
    reportsCpuTime,
    limits: { memoryMb, processes, scratchMb },
  });
  return {
    ...confined,
    exited: confined.exited.then((exit) =>
      exit.code === outOfMemoryStatus ? { ...exit, exceeded: 'memory' } : exit,
    ),
  };
}

/** What the executable needs in order to start: Electron's whole application, or a shared build's libraries. */
export function installationOf(executable: string, isElectron: boolean): string[] {
  const folder = path.dirname(executable);
  if (isElectron) return [/^.*?\.app(?=\/)/.exec(executable)?.[0] ?? folder];
  const isShared = 'node_shared' in process.config.variables && process.config.variables.node_shared;
  return isShared ? [executable, path.join(folder, '..', 'lib')] : [executable];
}

/** Node's permission model: read these, and neither write nor start a program. */
function permissions(readable: string[]): string[] {
  const isStable = process.allowedNodeEnvironmentFlags.has('--permission');
  return [
    isStable ? '--permission' : '--experimental-permission',
    '--allow-worker',
    // Node aborts at a path that is given twice.
    ...[...new Set(readable)].map((entry) => `--allow-fs-read=${entry}`),
  ];
}
