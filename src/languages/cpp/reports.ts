import { UserError } from '../../errors';
import { refuseRedefinitions } from '../common/building/redefinitions';
import { CompileError, type BuildSource, type Crash } from '../common/building/runtime';
import { rejectedEntriesIn } from '../common/building/tools';
import type { Compiler } from './compiler';
import { isConditional } from './conditionals';

const shownFrames = 6;
const mostErrors = 10;
const missingHeader = /^.*fatal error: .*(No such file|file not found).*/m;
/** Among them explicit object parameters (`this auto&&`), which came with GCC 14. */
const gccLimits = /^.*(sorry, unimplemented|internal compiler error|expected identifier before 'this').*/m;
/** Parts of GCC's library that clang's lacks, and that harness/compat does not supply. */
const gnuExtensions =
  /^.*('(ext|bits|tr1|tr2)\/[^']*' file not found|no member named '_Find_(first|next)'|'__gnu_(pbds|cxx)').*/m;
/** clang's library got these over several releases, up to 17. */
const lateRanges = /^.*(in namespace 'std::ranges|(identifier|named) '(ranges|views)').*/m;

/** Keeps the errors, and the lines of the solution that led into the library, out of pages of template notes. */
export function compileErrorOf(log: string): CompileError {
  const lines = log.replace(/^\.[\\/]/gm, '').split('\n');
  const kept: string[] = [];
  let errors = 0;
  lines.forEach((line, index) => {
    const isError = /\berror: |undefined (reference|symbol)/.test(line);
    const isOwn = line.startsWith('solution.cpp:');
    if (errors >= mostErrors || !(isError || (isOwn && /required from|requested here/.test(line)))) return;
    errors += Number(isError);
    kept.push(
      line.slice(0, 500),
      ...(isOwn ? lines.slice(index + 1, index + 3).filter((next) => /^(?:\s*\d+)?\s+\|/.test(next)) : []),
    );
  });
  return new CompileError(kept.join('\n') || log, rejectedEntriesIn(log, 'cpp'));
}

/** Throws where a failed compilation is the fault of this machine's compiler, and not of the code. */
export function excuseCompiler(
  log: string,
  { isClang, major }: Compiler,
  { conventions: { standalone } }: BuildSource,
): void {
  const excuse = (sign: RegExp, message: string): void => {
    const [line] = sign.exec(log) ?? [];
    if (line) throw new UserError(`${message}\n${line}`);
  };
  if (standalone) excuse(missingHeader, 'The code needs a header that is not here.');
  if (isClang)
    excuse(
      gnuExtensions,
      "The code uses a part of GCC's library that clang's lacks. Choose g++ as the compiler.",
    );
  if (isClang && major < 17)
    excuse(lateRanges, "This clang's library has only a part of C++20's ranges. Update it.");
  excuse(
    gccLimits,
    "GCC cannot compile this code, though LeetCode's clang may. Choose clang++ as the compiler.",
  );
}

export function refuseAsLeetCode({ code, definitions, suppliedNodes = [] }: BuildSource): void {
  const unconditional = definitions.filter(({ range }) => !isConditional(code, range.start));
  refuseRedefinitions('solution.cpp', code, unconditional, ['main', ...suppliedNodes]);
}

/** Keeps a sanitizer's finding and the solution's own frames. */
export function explainCrash(report: string): Crash {
  const finding =
    /terminate called.*(\n\s+what\(\).*)?|terminating (due to|with) .*|Assertion .*/.exec(report)?.[0] ??
    /runtime error: .*/.exec(report)?.[0] ??
    /AddressSanitizer:? [\w-]+( on unknown address)?/.exec(report)?.[0];
  if (!finding) return { text: report };
  const [firstTrace = ''] = report.slice(report.indexOf(finding)).split(/\n\s*\n(?!.*DEADLYSIGNAL)/);
  const frames = [
    ...firstTrace.matchAll(/^ +#\d+ \S+ in ([^(\n]*?)(?:\(.*)? (?:\S.*[\\/])?(solution\.cpp:\d+)/gm),
  ].map(([, name, place]) => `  at ${name} (${place})`);
  const place = /(solution\.cpp:\d+)(?::\d+)?: runtime error/.exec(report)?.[1];
  const trace =
    frames.length > 0 ? [...new Set(frames)].slice(0, shownFrames) : place ? [`  at ${place}`] : [];
  const [, thrown, message = ''] =
    /instance of '(?:\w+::)*(\w+)'(?:\n\s+what\(\):\s*(.*))?/.exec(finding) ??
    /exception of type (?:\w+::)*(\w+)(?:: (.*))?/.exec(finding) ??
    [];
  return {
    ...(thrown && { raised: { types: [thrown, 'exception'], message } }),
    text: [finding, ...trace].join('\n'),
    outOfMemory: /out.of.memory|allocator is out|bad_alloc/.test(report),
  };
}
