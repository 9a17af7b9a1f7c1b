import { standIn } from '../../languages/common/harness/protocol';
import { isRecord, type Value } from '../../problem/values';

/** A value within an input. */
export interface InputPart {
  value: Value;
  /** The argument that it is in, and the fields that lead to it. The items of a list share one. */
  path: string;
  replaced: (value: Value) => Value[];
}

const mostParts = 100;

/** Each value at this depth of an input or below, the shallowest first. At that depth lie the arguments. */
export function partsIn(input: Value[], depth: number): InputPart[] {
  const parts: InputPart[] = [];
  let level: InputPart[] = [{ value: input, path: '', replaced: (whole) => whole as Value[] }];
  for (let at = 1; level.length > 0 && parts.length < mostParts; at++) {
    level = level.flatMap(({ value, path, replaced }): InputPart[] => {
      if (Array.isArray(value))
        return value.map((item, index) => ({
          value: item,
          path: at === depth ? String(index) : `${path}[]`,
          replaced: (it) => replaced(value.with(index, it)),
        }));
      return Object.entries(isRecord(value) ? value : {}).map(([key, item]) => ({
        value: item,
        path: `${path}.${key}`,
        replaced: (it) => replaced({ ...(value as object), [key]: it }),
      }));
    });
    if (at >= depth) parts.push(...level.filter(({ value }) => value !== standIn));
  }
  return parts;
}
