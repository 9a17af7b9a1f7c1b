import { CompileServer, type Compiled } from '../common/building/compile-server';
import type { BuildSource, EntryPoint, Host, Toolchain } from '../common/building/runtime';
import { nativeIsolation } from '../common/building/tools';
import { Jvm } from './jvm';
import { sourcePathOf } from './modules';
import { failureOf, refuseAsLeetCode } from './reports';
import { binaryNameOf, Runners, type JvmEntry } from './runners';
import { sourcesOf } from './sources';

/** javac is a Java program, and runs several times faster once the JIT has seen it work. */
const rehearsals = 8;
const rehearsal =
  'class Solution { int f(int[] a) { Map<Integer, List<String>> m = new HashMap<>(); for (int x : a) m.computeIfAbsent(x, k -> new ArrayList<>()).add("" + x); return m.size(); } }';
const proofs = {
  function: 'class Solution { public int twice(int n) { return 2 * n; } }',
  stdin:
    'public class Main { public static void main(String[] args) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }',
};

export async function openJava(host: Host): Promise<Toolchain> {
  const isolation = nativeIsolation(host.sandbox, 'Java');
  const jvm = await Jvm.find(host);
  const { version, java } = jvm.jdk;
  const compiler = new CompileServer('Java', () =>
    jvm.launch({ main: 'Compiler', heapMb: 512, flags: ['-XX:TieredStopAtLevel=1', '-Xss16m'] }),
  );
  const runners = new Runners(jvm, host.closing);
  let builds = 0;

  /** Most programs need no other file, and are spared the reading of them all. */
  async function compile(source: BuildSource, signal: AbortSignal): Promise<Compiled> {
    const sources = await sourcesOf(source);
    const alone = await compiler.compile(sources, signal);
    if (alone.errors.length === 0 || !source.project) return alone;
    return compiler.compile({ ...sources, ...sourcePathOf(source.project) }, signal);
  }

  return {
    about: { version, path: java },
    isolation,
    proofs,
    slowdown: 2,
    async warm(memoryMb) {
      await runners.spare.warm(memoryMb);
      const sources = { 'Solution.java': `import java.util.*; ${rehearsal}` };
      for (const seen = builds; builds === seen && compiler.experience < rehearsals;)
        await compiler.compile(sources, host.closing);
    },
    async build(source, signal) {
      if (source.conventions.refusesAsLeetCode) refuseAsLeetCode(source);
      builds++;
      const [{ outputs, errors }] = await Promise.all([
        compile(source, signal),
        source.mode === 'check' || source.observing || runners.spare.warm(source.memoryMb),
      ]);
      if (errors.length > 0) throw failureOf(errors, source, version);
      const entries = source.entries.map((entry) => jvmEntryOf(entry, Object.keys(outputs)));
      return runners.buildOf(source, outputs, entries);
    },
    async close() {
      await Promise.all([compiler.close(), runners.spare.close()]);
    },
  };
}

function jvmEntryOf({ kind, name, owner = '', arity, definition }: EntryPoint, classes: string[]): JvmEntry {
  const holder = binaryNameOf(owner, classes) ?? owner;
  return {
    kind,
    name: kind === 'constructor' ? holder : name,
    owner: holder,
    arity,
    types: definition?.declared.params.map(erased),
    isProperty: definition?.access && true,
    adopts: definition?.adopts,
    chains: definition?.chains,
  };
}

/** As `Class.getSimpleName` gives it. */
function erased(type: string): string {
  return type.replace(/^([^<]*)<.*>/s, '$1').replace(/\b\w+\.|\s/g, '');
}
