import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import { shortened } from '../../wording';
import { buildInFolder } from '../common/building/build-folder';
import { startingWith } from '../common/harness/observing';
import type { BuildSource, Host, Toolchain } from '../common/building/runtime';
import {
  nativeIsolation,
  nativeStackMb,
  programName,
  runCompiler,
  runSetup,
  unlessAborted,
  type CompilerResult,
} from '../common/building/tools';
import { canFork } from '../common/harness/whole-program';
import { findCompiler, type Compiler } from './compiler';
import { mainSource } from './driver';
import { userArguments } from './flags';
import { includeFlags, unitsFor } from './modules';
import { compileErrorOf, excuseCompiler, explainCrash, refuseAsLeetCode } from './reports';
import { commandFor, forksFor } from './whole-program';
import { withWideLong } from './wide-long';

const proofs = {
  function: 'class Solution { public: int twice(int n) { return vector<int>(2 * n).size(); } };',
  stdin:
    '#include <bits/stdc++.h>\nusing namespace std;\nint main() { int n; cin >> n; cout << 2 * n << endl; }',
};
const addressOptions =
  'detect_leaks=0:detect_stack_use_after_return=0:handle_abort=1:quarantine_size_mb=32:malloc_context_size=0';
const nameClash =
  /solution\.cpp:.*error: .*(different kind of|ambigu|redefinition of|conflict|be overloaded).*/;
/** C++20 dropped `cin >> s + 1`, which contest programs are full of. The sites still offer C++17. */
const readsIntoPointer = /error: .*stream.* and 'char ?[*[]/;
const lacksDefinition = /undefined (reference|symbol)/i;
const addr2line = '/usr/bin/addr2line';

export async function openCpp(host: Host): Promise<Toolchain> {
  nativeIsolation(host.sandbox, 'C++');
  return toolchainOf(host, await findCompiler(host));
}

function toolchainOf(host: Host, compiler: Compiler): Toolchain {
  const { sandbox } = host;
  const sources = assetPath('languages', 'cpp', 'harness');
  const { file, folders, sanitizers } = compiler;
  const support = host.cache.entry({
    name: 'cpp',
    title: "C++'s standard headers",
    key: [JSON.stringify(compiler)],
    sources,
    make: (output) => makeSupport(host, compiler, sources, output),
  });

  return {
    about: {
      version: sanitizers.length > 0 ? compiler.version : `${compiler.version}, without sanitizers`,
      path: file,
    },
    isolation: nativeIsolation(sandbox, 'C++'),
    proofs,
    ...(sanitizers.length > 0 && { fallback: () => toolchainOf(host, { ...compiler, sanitizers: [] }) }),
    slowdown: sanitizers.length > 0 ? 3 : 1,
    warm: async () => void (await support()),
    async build(source, signal) {
      if (source.conventions.refusesAsLeetCode) refuseAsLeetCode(source);
      const prebuilt = await unlessAborted(support(), signal);
      const asOnSite =
        compiler.hasShortLong && source.conventions.implicitImports ? withWideLong : (code: string) => code;
      return buildInFolder(
        {
          'solution.cpp': `${asOnSite(source.code)}\n`,
          'main.cpp': asOnSite(mainSource(source)),
          'empty.cpp': 'int main() {}\n',
        },
        async (output) => {
          const forks = forksFor(source.whole);
          const harness = source.mode === 'calls' ? [path.join(prebuilt, 'harness.o')] : [];
          const defines = source.whole?.isOnlineJudge ? ['-DONLINE_JUDGE'] : [];
          let units: string[] = [];
          const user = userArguments(host.flags, source);
          const compile = (...args: string[]): Promise<CompilerResult> =>
            runCompiler(
              sandbox,
              {
                argv: [
                  file,
                  ...compiler.flags,
                  ...defines,
                  ...includeFlags(source.project),
                  '-idirafter',
                  path.join(sources, 'compat'),
                  ...args,
                  ...user.flags,
                ],
                readable: [
                  ...folders,
                  sources,
                  prebuilt,
                  ...user.readable,
                  ...(source.project?.readable ?? []),
                ],
                output,
              },
              signal,
            );
          const link = (...included: string[]): Promise<CompilerResult> =>
            compile(
              ...sanitizers,
              ...included,
              ...(source.conventions.standalone ? [] : ['-Werror=return-type']),
              ...(forks ? [path.join(prebuilt, 'forking.o')] : []),
              'main.cpp',
              ...(source.mode === 'check'
                ? ['-fsyntax-only']
                : [...units, ...harness, ...compiler.linkFlags, '-o', programName]),
            );
          const prelude = user.breaksPrelude ? [] : ['-include', path.join(prebuilt, 'prelude.hpp')];
          const gnu = compiler.isClang ? ['-include', path.join(sources, 'compat', 'gnu.h')] : [];
          const [built, alone] = await Promise.all([
            link(...prelude),
            mayLackHeaders(source) ? compile(...gnu, '-fsyntax-only', 'solution.cpp') : undefined,
          ]);
          // Code that does not include <map> is free to call an array `map`, but the prelude includes everything.
          const clashes = alone?.ok === true && !built.ok && nameClash.test(built.log);
          if (clashes && source.mode === 'calls')
            throw new UserError(
              `Assay calls the code with all the standard headers included, and one of them has a name that the code uses too. Rename it.\n${nameClash.exec(built.log)?.[0]}`,
            );
          let { ok, log } = clashes ? await link(...gnu) : alone?.ok === false ? alone : built;
          while (!ok && source.project && lacksDefinition.test(log)) {
            const found = unitsFor((await compile('-M', 'solution.cpp', ...units)).log, source.project);
            if (found.length <= units.length) break;
            units = found;
            ({ ok, log } = await link(...(clashes ? gnu : prelude)));
          }
          if (!ok && source.mode === 'stdin' && readsIntoPointer.test(log))
            ({ ok, log } = await link(...gnu, '-std=c++17'));
          if (!ok) excuseCompiler(log, compiler, source);
          const empty = !ok && user.breaksPrelude ? await compile(...sanitizers, 'empty.cpp') : undefined;
          if (empty?.ok === false)
            throw new UserError(
              `The compiler refuses your flags for C++. Correct them.\n${shortened(empty.log.trim(), 500)}`,
            );
          if (!ok) throw compileErrorOf(log);
          // The address sanitizer's shadow and red zones are not the solution's memory.
          const limits = {
            memoryMb: source.memoryMb * (sanitizers.length > 0 ? 1.5 : 1) + 128,
            stackMb: nativeStackMb,
          };
          const command = {
            argv: [path.join(output, programName)],
            readable: [output, ...folders],
            // Symbols are then looked up once, and not again in each copy of the process.
            env: { ...sanitizerSettings(compiler), ...(forks && { LD_BIND_NOW: '1' }) },
            limits,
          };
          return {
            start: (folder) =>
              Promise.resolve(sandbox.start(startingWith(folder, commandFor(command, source.whole)))),
            forks,
            greetsAlways: forks,
            explain: explainCrash,
          };
        },
      );
    },
  };
}

function sanitizerSettings({ isClang }: Compiler): Record<string, string> {
  // On Linux, clang finds a crash's line with llvm-symbolizer, which is often not installed with it.
  const symbolizer =
    isClang && existsSync(addr2line) ? `:allow_addr2line=1:external_symbolizer_path=${addr2line}` : '';
  return { ASAN_OPTIONS: addressOptions + symbolizer, UBSAN_OPTIONS: `print_stacktrace=1${symbolizer}` };
}

/** The precompiled prelude would hide a missing `#include` or `std::`, so such code is also compiled without it. */
function mayLackHeaders({ code, conventions }: BuildSource): boolean {
  return (
    !conventions.implicitImports && !(code.includes('bits/stdc++.h') && /using\s+namespace\s+std/.test(code))
  );
}

/** Precompiles the standard library's headers and the harness, which take most of a plain compilation. */
async function makeSupport(host: Host, compiler: Compiler, sources: string, output: string): Promise<void> {
  const step = (...args: string[]): Promise<string> =>
    runSetup(host, {
      argv: [compiler.file, ...compiler.flags, '-idirafter', path.join(sources, 'compat'), ...args],
      readable: [...compiler.folders, sources],
      output,
    });
  const header = path.join(sources, 'prelude.hpp');
  // The compiler falls back to this copy should it refuse the precompiled one.
  await copyFile(header, path.join(output, 'prelude.hpp'));
  await Promise.all([
    step(...compiler.sanitizers, '-x', 'c++-header', header, '-o', 'prelude.hpp.gch'),
    step('-g0', '-c', path.join(sources, 'harness.cpp'), '-o', 'harness.o'),
    canFork && step('-g0', '-c', path.join(sources, 'forking.cpp'), '-o', 'forking.o'),
  ]);
}
