import { standIn } from '../../languages/common/harness/protocol';
import { isRecord, type Value } from '../../problem/values';

/** A value within an input. */
export interface Place {
  value: Value;
  /** The argument that it is in, and the fields that lead to it. The items of a list share one. */
  part: string;
  replaced: (value: Value) => Value[];
}

const mostPlaces = 100;

/** Each value at this depth of an input or below, the shallowest first. At that depth lie the arguments. */
export function placesIn(input: Value[], depth: number): Place[] {
  const places: Place[] = [];
  let level: Place[] = [{ value: input, part: '', replaced: (whole) => whole as Value[] }];
  for (let at = 1; level.length > 0 && places.length < mostPlaces; at++) {
    level = level.flatMap(({ value, part, replaced }): Place[] => {
      if (Array.isArray(value))
        return value.map((item, index) => ({
          value: item,
          part: at === depth ? String(index) : `${part}[]`,
          replaced: (it) => replaced(value.with(index, it)),
        }));
      return Object.entries(isRecord(value) ? value : {}).map(([key, item]) => ({
        value: item,
        part: `${part}.${key}`,
        replaced: (it) => replaced({ ...(value as object), [key]: it }),
      }));
    });
    if (at >= depth) places.push(...level.filter(({ value }) => value !== standIn));
  }
  return places;
}
