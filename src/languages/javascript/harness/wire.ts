import sumBy from 'lodash/sumBy';
import type { NodeClass } from '../../common/harness/node-classes';
import type { Wire, WireNode } from '../../common/harness/protocol';
import { standIns } from './observing';

type Fields = Record<string, unknown>;
export type Constructor = new (...args: unknown[]) => Fields;

interface Tagged {
  $node?: number;
  $float?: string;
  $bigint?: string;
  $tuple?: Wire[];
  $set?: Wire[];
  $map?: [Wire, Wire][];
  plain?: boolean;
  $record?: [string, Wire][];
  $enum?: string;
  $date?: string;
  $bytes?: number[];
  $table?: Wire[][];
  $callback?: Wire[];
  $omitted?: true;
  $standIn?: true;
  arity?: number;
  class?: string;
  value?: Wire;
  ms?: number;
  headers?: string[];
}

const mostDepth = 200;

export class Decoder {
  readonly nodes: Fields[];
  standIn?: () => object;

  /** @param parameters By class, the names that its constructor takes. */
  constructor(
    listed: WireNode[],
    private readonly classes: Record<string, unknown>,
    private readonly parameters: Record<string, string[]>,
  ) {
    this.nodes = listed.map(({ $class, val }) => new (classes[$class as string] as Constructor)(val));
    this.nodes.forEach((node, index) => {
      for (const [name, value] of Object.entries(listed[index] ?? {})) {
        if (name !== '$class') node[name] = this.decode(value);
      }
    });
  }

  decode(wire: Wire): unknown {
    if (!isObject(wire)) return wire;
    if (Array.isArray(wire)) return wire.some(isObject) ? wire.map((item) => this.decode(item)) : wire;
    const { $node, $float, $bigint, $tuple, $set, $map, plain } = wire as Tagged;
    if ($node !== undefined) return this.nodes[$node];
    if ($float) return Number($float);
    if ($bigint) return BigInt($bigint);
    if ($tuple) return this.decode($tuple);
    if ($set) return new Set($set.map((item) => this.decode(item)));
    if (!$map) return this.decodeRich(wire);
    const entries = $map.map(([key, item]) => [this.decode(key), this.decode(item)] as const);
    return plain ? Object.fromEntries(entries) : new Map(entries);
  }

  private decodeRich({ $record, $enum, $date, $bytes, $table, $callback, ...parts }: Tagged): unknown {
    if (parts.$standIn) return this.standIn?.();
    if ($date) return new Date(parts.ms ?? NaN);
    if ($bytes) return Buffer.from($bytes);
    if ($callback)
      return (...args: unknown[]) =>
        this.decode($callback[sumBy(args.slice(0, parts.arity), weightOf) % $callback.length] ?? null);
    if ($enum) return parts.value ?? $enum;
    const objectOf = (pairs: [string, Wire][]): Fields =>
      Object.fromEntries(pairs.map(([name, item]) => [name, this.decode(item)]));
    if ($table)
      return $table.map((row) => objectOf(row.map((cell, at) => [parts.headers?.[at] ?? '', cell])));
    return $record && this.instanceOf(parts.class ?? '', objectOf($record));
  }

  /** Where the code has no class of that name, a record is a plain object. */
  private instanceOf(name: string, fields: Fields): Fields {
    const params = this.parameters[name];
    if (!params) return fields;
    const Class = this.classes[name] as Constructor;
    if (params.length === 0) return Object.assign(new Class(), fields);
    const takesEach = Object.keys(fields).every((field) => params.includes(field));
    return takesEach ? new Class(...params.map((param) => fields[param])) : new Class(fields);
  }
}

/** Writes JSON itself, since `JSON.stringify` refuses a bigint, and obeys what a solution adds to prototypes. */
export class Encoder {
  readonly nodes: string[] = [];
  tooDeep = (message: string): Error => new RangeError(message);
  private readonly given: Map<unknown, number>;
  private readonly fields: string[];
  private indexes = new Map<Fields, number>();

  constructor(classes: NodeClass[], given: Fields[]) {
    this.given = new Map(given.map((node, index) => [node, index]));
    this.fields = [...new Set(classes.flatMap(({ fields }) => fields.map(({ name }) => name)))];
  }

  /** Takes a snapshot, so that a later call cannot change an earlier result. */
  encode(value: unknown): string {
    this.indexes = new Map();
    const json = this.visit(value, 0);
    for (const [node, index] of this.indexes) {
      const members = this.fields
        .filter((name) => name in node)
        .map((name) => `"${name}":${this.visit(node[name], 0)}`);
      if (this.given.has(node)) members.push(`"$was":${this.given.get(node)}`);
      this.nodes[index] = `{${members.join()}}`;
    }
    return json;
  }

  private visit(value: unknown, depth: number): string {
    if (value === undefined || value === null) return 'null';
    if (typeof value === 'number') return Number.isFinite(value) ? String(value) : `{"$float":"${value}"}`;
    if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
    if (typeof value === 'string' || value instanceof String) return JSON.stringify(String(value));
    if (standIns.has(value)) return `"<${standIns.get(value)}>"`;
    if (!isObject(value)) return `{"$opaque":"${typeof value}"}`;
    if (depth > mostDepth) throw this.tooDeep('The result contains itself, or is nested too deeply.');

    const list = (items: Iterable<unknown>): string =>
      `[${Array.from(items, (item) => this.visit(item, depth + 1)).join()}]`;
    if (value instanceof Date)
      return Number.isNaN(value.getTime()) ? '"Invalid Date"' : `{"$date":"${value.toISOString()}"}`;
    if (value instanceof Uint8Array) return `{"$bytes":[${value.join()}]}`;
    if (value instanceof Promise || value instanceof RegExp) return `{"$opaque":"${value.constructor.name}"}`;
    if (value instanceof Map) return `{"$map":${list(value)}}`;
    if (value instanceof Set) return `{"$set":${list(value)}}`;
    if (Symbol.iterator in value) return list(value as Iterable<unknown>);
    if (this.isNode(value)) return this.referTo(value);
    if (isPlain(value))
      return `{"$map":${list(Object.entries(value).filter(([, item]) => item !== undefined))}}`;
    const fields = shownFields(value);
    return fields.length > 0
      ? `{"$record":${list(fields)}}`
      : `{"$opaque":${JSON.stringify(value.constructor.name)}}`;
  }

  /** Solutions also make nodes as object literals, sometimes with nothing but a value. */
  private isNode(value: object): value is Fields {
    return (
      'val' in value && (this.indexes.size > 0 || this.fields.some((name) => name !== 'val' && name in value))
    );
  }

  private referTo(node: Fields): string {
    if (!this.indexes.has(node)) this.indexes.set(node, this.nodes.push('') - 1);
    return `{"$node":${this.indexes.get(node)}}`;
  }
}

/** What an argument adds to the sum that picks a callback's result. */
function weightOf(value: unknown): number {
  if (typeof value === 'string') return sumBy([...value], (letter) => letter.codePointAt(0) ?? 0);
  return typeof value === 'number' || typeof value === 'bigint' ? Math.trunc(Math.abs(Number(value))) : 0;
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}

/** An instance's public fields and the private ones that a getter reads, or else all that its getters give. */
function shownFields(instance: object): [string, unknown][] {
  const members = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(instance) as object);
  const getters = Object.keys(members).filter((name) => 'get' in (members[name] ?? {}));
  const own = Object.keys(instance).flatMap((name) =>
    !name.startsWith('_') ? [name] : getters.filter((getter) => `_${getter}` === name),
  );
  return (own.length > 0 ? own : getters)
    .map((name): [string, unknown] => [name, (instance as Fields)[name]])
    .filter(([, value]) => typeof value !== 'function');
}
