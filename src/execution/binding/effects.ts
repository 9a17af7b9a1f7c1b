import type { HarnessReply, Wire } from '../../languages/common/harness/protocol';
import type { Parameter, ValueType } from '../../problem/signature';
import type { Value } from '../../problem/values';
import { RunFailure, type Returned } from '../run-result';
import { anyValue } from './decode';
import { observedType } from './observed-type';
import { Heap } from './structures';

type Seen = Omit<Returned, 'effects'>;

const unknown: ValueType = { kind: 'unknown' };

/** What a harness has told of the last call's arguments, and of stand-ins. */
export function effectsIn(
  reply: HarnessReply,
  params: Parameter[],
  inputs: Value[],
): Pick<Returned, 'effects'> {
  if (!reply.arguments) return {};
  const heap = new Heap(reply.nodes);
  const read = (wire: Wire | undefined, type = unknown): Seen | undefined => {
    try {
      return wire === null || wire === undefined
        ? undefined
        : { output: anyValue(wire, type, heap), type: observedType(wire, type) };
    } catch (error) {
      if (error instanceof RunFailure) return undefined;
      throw error;
    }
  };
  const args = reply.arguments.map((wire, at) => {
    const left = read(wire, params[at]?.type);
    const given = reply.given ? read(reply.given[at], params[at]?.type) : { output: inputs[at] ?? null };
    return left && given && { ...left, given: given.output };
  });
  const collaborations = (reply.collaborations ?? []).map(([path, wires]): [string, Value[]] => [
    path,
    wires.map((wire) => read(wire)?.output ?? null),
  ]);
  return { effects: { arguments: args, collaborations, hasDrawn: reply.hasDrawn, printed: '' } };
}
