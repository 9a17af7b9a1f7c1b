import type { Raised } from '../../../problem/raised';
import type { HarnessReply } from '../../common/harness/protocol';

/** An error that is not an ordinary runtime error. */
export class Refusal extends Error {
  constructor(
    readonly kind: HarnessReply['kind'],
    message: string,
  ) {
    super(message);
  }
}

const shownFrames = 8;
const mostCharacters = 2000;
/** What the engine says of a slip in the code, which never counts as the error that a case expects. */
const slips =
  /^Maximum call stack|^The result contains itself|^Cannot (read|set) properties of|^Assignment to constant|is not (a function|a constructor|iterable)$/;

export function describe(error: unknown): HarnessReply {
  if (error instanceof Refusal) return { error: error.message, kind: error.kind };
  if (!(error instanceof Error)) return { error: `Uncaught ${String(error)}` };
  const frames = (error.stack ?? '').split('\n').filter((line) => /^\s+at .*\bsolution\.[jt]s:/.test(line));
  const text = [
    `${error.name}: ${error.message}`.slice(0, mostCharacters),
    ...(error.cause instanceof Error ? [`Caused by ${String(error.cause)}`.slice(0, mostCharacters)] : []),
    ...[...new Set(frames)].slice(0, shownFrames),
  ].join('\n');
  return { error: text, ...(error.message === 'Array buffer allocation failed' && { kind: 'memory' }) };
}

export function raisedBy(error: unknown): Raised | undefined {
  if (!(error instanceof Error)) return { types: [typeof error], message: String(error) };
  if (error instanceof Refusal || error instanceof ReferenceError || slips.test(error.message))
    return undefined;
  const types = [error.constructor.name, error.name];
  for (
    let kind: unknown = error.constructor;
    kind instanceof Function && kind.name;
    kind = Object.getPrototypeOf(kind)
  )
    types.push(kind.name);
  return { types: [...new Set(types)], message: error.message.slice(0, mostCharacters) };
}
