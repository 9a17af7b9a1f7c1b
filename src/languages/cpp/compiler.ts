import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../common/building/runtime';
import { ask, findTool, stackFlags, type Tool } from '../common/building/tools';

export interface Compiler {
  file: string;
  version: string;
  isClang: boolean;
  major: number;
  /** Whether `long` has 32 bits, as on Windows. */
  hasShortLong: boolean;
  /** What it needs to read: its installation, and on macOS the SDK. */
  folders: string[];
  /** For every compilation, and for linking. */
  flags: string[];
  sanitizers: string[];
  linkFlags: string[];
}

const tool: Tool = {
  title: 'a C++20 compiler',
  candidates: ['g++', 'clang++', 'c++'],
  remedy: 'Install g++ or clang++ (on macOS, run xcode-select --install; on Windows, get MinGW-w64).',
};
const sanitizerFlags = [
  '-fsanitize=address,undefined,float-cast-overflow',
  '-fno-sanitize=vptr',
  '-fno-sanitize-recover=all',
];

export function findCompiler(host: Host): Promise<Compiler> {
  return findTool(host, tool, describe);
}

async function describe(found: string): Promise<Compiler> {
  const [banner, target, runtime, hasGold] = await Promise.all([
    ask(found, '--version'),
    ask(found, '-dumpmachine'),
    ask(found, '-print-file-name=libasan.so'),
    // Gold links sooner, but some compilers pass flags that it refuses.
    process.platform === 'linux' && ask(found, '-fuse-ld=gold', '-Wl,--version').then(Boolean, () => false),
  ]);
  const isClang = /clang/i.test(banner);
  const installed = /^InstalledDir: (.*)/m.exec(banner)?.[1];
  const file = process.platform === 'darwin' && installed ? path.join(installed, 'clang++') : found;
  const sdk = process.platform === 'darwin' ? await ask('/usr/bin/xcrun', '--show-sdk-path') : undefined;
  // Not -print-runtime-dir, which names a folder that Debian does not use.
  const resources =
    isClang && process.platform === 'linux'
      ? await ask(found, '-print-resource-dir').catch(() => '')
      : undefined;
  const hasSanitizers = isClang
    ? process.platform === 'darwin' || holdsAsan(resources)
    : path.isAbsolute(runtime);
  const major = Number(/\b(\d+)\.\d+\.\d+/.exec(banner.replace(/\([^()]*\)/, ''))?.[1]);
  return {
    file,
    version: banner.split('\n')[0]?.trim() ?? '',
    isClang,
    major,
    hasShortLong: process.platform === 'win32',
    folders: [
      ...[file, realpathSync(file)]
        .map((it) => path.dirname(path.dirname(it)))
        .filter((it) => !['/', '/usr'].includes(it)),
      ...(sdk ? [sdk] : []),
    ],
    flags: [
      major >= (isClang ? 17 : 11) ? '-std=c++2b' : '-std=c++2a',
      // -O1 runs solutions about as fast as LeetCode's -O2, and compiles them sooner.
      ...['-O1', '-g1', '-pipe', '-pthread', '-fsigned-char'],
      ...(isClang ? ['-Xclang', '-fno-pch-timestamp'] : []),
      ...(sdk ? ['-isysroot', sdk] : []),
    ],
    sanitizers: hasSanitizers ? sanitizerFlags : [],
    linkFlags: [
      ...(hasGold ? ['-fuse-ld=gold'] : []),
      ...(process.platform === 'linux' ? ['-ldl'] : []),
      ...(process.platform === 'win32' ? ['-static'] : []),
      ...stackFlags(target),
    ],
  };
}

function holdsAsan(resources: string | undefined): boolean {
  const folder = resources && path.join(resources, 'lib');
  if (!folder || !existsSync(folder)) return false;
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).some((name) =>
    name.includes('clang_rt.asan'),
  );
}
