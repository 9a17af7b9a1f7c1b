// What it takes to compare a program with another: a clock that stands still, chance that repeats, and stand-ins.
import { runInThisContext } from 'node:vm';
import type { Observing } from '../../common/harness/observing';
import type { Export } from '../../common/harness/protocol';
import { Refusal } from './errors';

export type Note = (path: string, args: unknown[]) => void;

/** The path of each stand-in. */
export const standIns = new WeakMap<object, string>();

/** Gives what starts chance anew, and says whether it had been drawn on. */
export function prepare({ seed, nowMs, setup }: Observing): () => boolean {
  if (nowMs !== undefined) stopClock(nowMs);
  if (setup) runInThisContext(`{${setup}\n}`);
  let state = seed + 1;
  // Mulberry32, as Python's harness has it, so that the usual ways of drawing give the same in both.
  Math.random = (): number => {
    let mixed = (state = (state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  return () => state !== (state = seed + 1);
}

function stopClock(nowMs: number): void {
  Date.now = (): number => nowMs;
  globalThis.Date = new Proxy(Date, {
    construct: (real, args, made) => Reflect.construct(real, args.length > 0 ? args : [nowMs], made) as Date,
    apply: (real) => new real(nowMs).toString(),
  });
}

export function exportsIn(exported: Record<string, unknown>): Export[] {
  return Object.entries(exported).map(([name, value]) => {
    if (typeof value !== 'function') return { name };
    if (Function.prototype.toString.call(value).startsWith('class'))
      return { name, isClass: true, members: [value, value.prototype].flatMap(namesOn) };
    const params = Array.from({ length: value.length }, (_, at) => `argument${at + 1}`);
    return { name, params, required: params.length };
  });
}

function namesOn(object: unknown): string[] {
  return object ? [...Object.getOwnPropertyNames(object), ...namesOn(Object.getPrototypeOf(object))] : [];
}

/** Takes any call, and notes it. Whatever is asked of it is another stand-in. */
export function standIn(path: string, note: Note): object {
  const members = new Map<string | symbol, unknown>();
  const made: object = new Proxy(() => {}, {
    get(_, name) {
      if (name === Symbol.toPrimitive || name === Symbol.iterator || name === 'length')
        throw new Refusal(
          'undrivable',
          `The code needs a real value for ${path}, where Assay has only a stand-in.`,
        );
      // With `then`, it would be taken for a promise that never settles.
      if (typeof name === 'symbol' || name === 'then') return undefined;
      if (!members.has(name)) members.set(name, standIn(`${path}.${name}`, note));
      return members.get(name);
    },
    set(_, name, value) {
      note(`${path}.${String(name)}=`, [value]);
      return members.set(name, value).has(name);
    },
    apply(_, __, args: unknown[]) {
      note(path, args);
      return standIn(`${path}()`, note);
    },
  });
  standIns.set(made, path);
  return made;
}
