// Follows probes.cjs in a copy of the code whose calls are recorded. common/writing/probes.ts describes a record.
/* global assayProbes */
/* eslint-disable @typescript-eslint/no-unused-vars */
const assayRecorder = {
  depth: 0,
  /** @type {Record<string, number>} */
  counts: {},
  /** @type {Record<string, boolean>} */
  seen: {},

  /**
   * Runs none of the value's own code, which could change it.
   *
   * @type {(value: any, room?: number[], depth?: number) => unknown}
   */
  describe(value, room = [400], depth = 0) {
    const { Array, Object, Number, String } = globalThis;
    if (value === undefined || value === null || typeof value === 'boolean') return value ?? null;
    if (typeof value === 'number') return Number.isFinite(value) ? value : { $class: String(value) };
    if (typeof value === 'string' && value.length < 5000) return value;
    if (typeof value !== 'object') return { $class: typeof value };
    if (room[0]-- < 0 || depth > 5) return { $class: '...' };
    /** @type {(item: unknown) => unknown} */
    const inner = (item) => this.describe(item, room, depth + 1);
    const tag = Object.prototype.toString.call(value).slice(8, -1);
    if (tag === 'Date') return value.toJSON();
    if (tag === 'Error') return { $class: value.name, message: String(value.message) };
    if (['Array', 'Set', 'Map', 'Uint8Array'].includes(tag))
      return (value.length ?? value.size) < 300 ? Array.from(value, inner) : { $class: tag };
    const parent = Object.getPrototypeOf(value);
    const isPlain = parent === null || Object.getPrototypeOf(parent) === null;
    const fields = Object.entries(Object.getOwnPropertyDescriptors(value))
      .filter(([name, it]) => it.enumerable && it.value !== undefined && (isPlain || name[0] !== '_'))
      .slice(0, 100)
      .map(([name, it]) => [name, inner(it.value)]);
    // A socket or a stream holds much that changes by itself.
    const shown = isPlain || !('pipe' in value) ? Object.fromEntries(fields) : {};
    return isPlain ? shown : { $class: String(parent.constructor?.name), ...shown };
  },

  /** @type {(record: () => object) => void} */
  note(record) {
    try {
      const line = globalThis.JSON.stringify(record());
      if (!this.seen[line]) assayProbes.note(line);
      this.seen[line] = true;
    } catch {
      // A value that cannot be described leaves its call unrecorded.
    }
  },

  /** @type {(name: string, self: unknown, given: ArrayLike<unknown>, isAsync?: boolean) => any} */
  enter(name, self, given, isAsync) {
    const isInner = this.depth > 0;
    const count = (this.counts[`${isInner}${name}`] = (this.counts[`${isInner}${name}`] ?? 0) + 1);
    const args = [].slice.call(given);
    while (args.length > 0 && args[args.length - 1] === undefined) args.pop();
    const state = () => ({ self: this.describe(self), args: args.map((it) => this.describe(it)) });
    /** @type {object | undefined} */
    let before;
    if (count <= (isInner ? 200 : 1000))
      try {
        before = state();
      } catch {
        // As in `note`.
      }
    let [key, outcome] = ['result', /** @type {unknown} */ (undefined)];
    // Other calls come and go while an asynchronous one waits.
    if (!isAsync) this.depth++;
    return {
      returns: (/** @type {unknown} */ value) => (outcome = value),
      raises: (/** @type {unknown} */ error) => ((key = 'raised'), (outcome = error)),
      leave: () => {
        if (!isAsync) this.depth--;
        if (before)
          this.note(() => ({
            name,
            isInner,
            ...before,
            outcome: { [key]: this.describe(outcome), ...state() },
          }));
      },
    };
  },

  /** @type {<T>(name: string, value: T) => T} */
  wrap(name, value) {
    if (typeof value !== 'function') return value;
    if (!value.name) globalThis.Object.defineProperty(value, 'name', { value: name });
    return new globalThis.Proxy(value, {
      apply: (target, self, args) => {
        const call = this.enter(name, undefined, args);
        try {
          return call.returns(globalThis.Reflect.apply(target, self, args));
        } catch (error) {
          throw call.raises(error);
        } finally {
          call.leave();
        }
      },
    });
  },
};
