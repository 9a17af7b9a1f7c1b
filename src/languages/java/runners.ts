import type { Confined } from '../../sandbox/types';
import { variablesFor, type WorkingFolder } from '../common/harness/observing';
import { programMessage } from '../common/harness/protocol';
import type { Build, BuildSource, EntryPoint } from '../common/building/runtime';
import { Spare } from '../common/building/spare';
import { replyingOnStdout } from '../common/building/tools';
import { environmentOf } from '../common/harness/whole-program';
import type { Jvm } from './jvm';

/** An entry as the class files have it. */
export interface JvmEntry extends Pick<EntryPoint, 'kind' | 'name' | 'owner' | 'arity'> {
  /** The simple names of its parameters' classes, which tell overloads apart. */
  types?: string[];
  isProperty?: boolean;
  adopts?: boolean;
  chains?: boolean;
}

/** Where the compiler has put a class of this name: in a package, or inside another class. */
export function binaryNameOf(simple: string, classes: string[]): string | undefined {
  return (
    classes.find((it) => `.${it}`.endsWith(`.${simple}`)) ?? classes.find((it) => it.endsWith(`$${simple}`))
  );
}

const flags = [
  '-XX:-OmitStackTraceInFastThrow',
  // With reserved pages, a stack overflow has the JVM inspect every frame, which takes seconds and gigabytes.
  '-XX:StackReservedPages=0',
  // Generating a class for each method that reflection calls costs more than it saves.
  '-Dsun.reflect.inflationThreshold=100000',
];

/** Starts the JVMs that run compiled programs, one of them ahead of need. */
export class Runners {
  readonly spare: Spare;

  /** @param classPath The language's own library. */
  constructor(
    private readonly jvm: Jvm,
    closing: AbortSignal,
    private readonly classPath: string[] = [],
  ) {
    this.spare = new Spare((memoryMb) => this.launch(memoryMb), closing);
  }

  buildOf(source: BuildSource, classes: Record<string, string>, entries: JvmEntry[]): Build {
    const { mode, memoryMb, whole } = source;
    const fields = source.nodeClasses.flatMap((node) => node.fields.map(({ name }) => name));
    return {
      start: async (folder) => {
        // A JVM cannot change its environment, so the one that was started ahead serves only code that reads none.
        const child = await (folder || (whole && source.code.includes('getenv'))
          ? this.launch(memoryMb, { ...environmentOf(whole), ...variablesFor(source.observing) }, folder)
          : this.spare.take(memoryMb));
        child.stdin.write(
          programMessage({
            mode,
            classes,
            entries,
            fields,
            whole: whole && { ...whole, args: folder?.args },
          }),
        );
        return mode === 'stdin' ? child : replyingOnStdout(child);
      },
      explain: (text) => ({ text, outOfMemory: text.includes('java.lang.OutOfMemoryError') }),
    };
  }

  private launch(
    heapMb: number,
    variables?: Record<string, string>,
    folder?: WorkingFolder,
  ): Promise<Confined> {
    return this.jvm.launch({
      main: 'Runner',
      heapMb,
      flags: [...flags, ...(variables?.ASSAY_OBSERVED ? ['-ea'] : [])],
      classPath: this.classPath,
      variables,
      folder,
    });
  }
}
