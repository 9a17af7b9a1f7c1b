import * as z from 'zod';

const scalarKinds = ['integer', 'long', 'bigint', 'double', 'boolean', 'string', 'character'] as const;

/**
 * As values, a date or a moment is its ISO text, a duration is its seconds, bytes are a list of numbers, and a table has
 * `headers` and `values`.
 */
const libraryKinds = ['date', 'datetime', 'duration', 'bytes', 'table'] as const;

/** Linked structures. Each is written as LeetCode writes it: a tree in level order, a graph as adjacency lists. */
export const nodeKinds = [
  'list-node',
  'tree-node',
  'nary-node',
  'graph-node',
  'random-list-node',
  'next-tree-node',
  'multilevel-list-node',
  'quad-node',
] as const;

const otherKinds = [
  /** Written as a number; passed or returned as the node that holds it in the first argument. */
  'node-value',
  /** An integer, or a list of the same. */
  'nested-integer',
  'void',
  /** Not declared, or declared as anything: any JSON value will do. */
  'unknown',
] as const;

export type NodeKind = (typeof nodeKinds)[number];

const leafKinds = [...scalarKinds, ...libraryKinds, ...nodeKinds, ...otherKinds] as const;

export interface Field {
  name: string;
  type: ValueType;
  /** It has a default, or may be absent. */
  optional?: boolean;
}

export interface EnumMember {
  name: string;
  value?: string | number;
}

/**
 * As values, a set and a tuple are arrays, a map and a record are objects, a member of an enum is its name,
 * and an absent optional is null.
 */
export type ValueType =
  /** `among` lists the members of a union, whose kind is `unknown`. */
  | { kind: (typeof leafKinds)[number]; unsigned?: boolean; among?: ValueType[] }
  /** `plain` marks a record that has no class: a dictionary or an object with known keys. */
  | { kind: 'record'; name: string; fields: Field[]; plain?: boolean }
  /** The record of this name, inside itself. `fieldsOf` puts the record in its place. */
  | { kind: 'recursive'; name: string }
  /** `plain` marks an enum whose members are their values, such as a union of literals. */
  | { kind: 'enum'; name: string; members: EnumMember[]; plain?: boolean }
  | { kind: 'array' | 'set' | 'optional'; of: ValueType }
  | { kind: 'tuple'; items: ValueType[] }
  /** `plain` marks a JavaScript object, as against a Map. `order` lists a result's keys as the code wrote them. */
  | { kind: 'map'; key: ValueType; of: ValueType; plain?: boolean; order?: string[] }
  /** A pure function, which only an argument can be. As a value it is a list of results (see protocol.ts). */
  | { kind: 'callback'; arity: number; returns: ValueType }
  /** A type that no harness can build or read, as the source writes it. */
  | { kind: 'opaque'; text: string };

export type RecordType = Extract<ValueType, { kind: 'record' }>;
export type EnumType = Extract<ValueType, { kind: 'enum' }>;

const valueTypeSchema: z.ZodType<ValueType> = z.lazy(() =>
  z.union([
    z.object({
      kind: z.enum(leafKinds),
      unsigned: z.boolean().optional(),
      among: z.array(valueTypeSchema).optional(),
    }),
    z.object({
      kind: z.literal('record'),
      name: z.string(),
      fields: z.array(fieldSchema),
      plain: z.boolean().optional(),
    }),
    z.object({ kind: z.literal('recursive'), name: z.string() }),
    z.object({
      kind: z.literal('enum'),
      name: z.string(),
      members: z.array(z.object({ name: z.string(), value: z.union([z.string(), z.number()]).optional() })),
      plain: z.boolean().optional(),
    }),
    z.object({ kind: z.enum(['array', 'set', 'optional']), of: valueTypeSchema }),
    z.object({ kind: z.literal('tuple'), items: z.array(valueTypeSchema) }),
    z.object({
      kind: z.literal('map'),
      key: valueTypeSchema,
      of: valueTypeSchema,
      plain: z.boolean().optional(),
    }),
    z.object({ kind: z.literal('callback'), arity: z.number(), returns: valueTypeSchema }),
    z.object({ kind: z.literal('opaque'), text: z.string() }),
  ]),
);

const fieldSchema = z.object({ name: z.string(), type: valueTypeSchema, optional: z.boolean().optional() });
const parameterSchema = fieldSchema.extend({
  /** It gathers the arguments that no other parameter takes: into a list, or by their names into a map. */
  rest: z.enum(['positional', 'named']).optional(),
});
const callableSchema = z.object({
  name: z.string(),
  /** What an input calls it, where several overloads share its name. */
  alias: z.string().optional(),
  params: z.array(parameterSchema),
  returns: valueTypeSchema,
});

/** `params` are what a case's input lists, which under a `wiring` is not what the function takes. */
const functionSchema = callableSchema.extend({
  shape: z.literal('function'),
  /** The class that holds the function, where that is not `Solution`. */
  owner: z.string().optional(),
  /** The answer is this argument after the call; with `firstK`, as many elements of it as the function returns. */
  output: z.object({ param: z.number().int().nonnegative(), firstK: z.boolean().optional() }).optional(),
  wiring: z
    .enum([
      /** A list, and the index that its tail points back to. */
      'cycle',
      /** The shared value, two lists, and how many nodes of each come before the shared part. */
      'intersection',
      /** A list, and the value of the one node that is passed. The answer is the list afterwards. */
      'inner-node',
      /** A tree and a value: the tree, a copy of it and the node with that value are passed. */
      'cloned-tree',
    ])
    .optional(),
  /** Null is no list here, as for LeetCode's `integer[]`; for its `list<integer>`, null is the empty one. */
  rejectsNull: z.boolean().optional(),
  /** Only the inputs are certain. The template tells how they are passed. */
  provisional: z.boolean().optional(),
});

/** A case's input is two lists: the names of the calls, the constructor's first, and their arguments. */
const classSchema = z.object({
  shape: z.literal('class'),
  name: z.string(),
  params: z.array(parameterSchema),
  methods: z.array(callableSchema),
  /** No constructor is called: the one parameter is the instance, given as a value. */
  adopts: z.boolean().optional(),
});

/** How a solution is driven. */
export const fileNameSchema = z.string().regex(/^\w[\w.-]{0,99}$/, 'Give a plain file name, with no folder');

export const signatureSchema = z.discriminatedUnion('shape', [
  functionSchema,
  classSchema,
  /** The answer is `decode(encode(input))`. */
  z.object({
    shape: z.literal('round-trip'),
    name: z.string(),
    params: z.array(parameterSchema),
    encode: z.string(),
    decode: z.string(),
  }),
  /** An input is a member's name, followed by that member's own input. */
  z.object({
    shape: z.literal('module'),
    members: z.array(z.discriminatedUnion('shape', [functionSchema, classSchema])),
  }),
  z.object({
    shape: z.literal('stdin'),
    inputFile: fileNameSchema.optional().describe('A file that the program may read its input from.'),
    outputFile: fileNameSchema.optional().describe('A file that the program may write its answer to.'),
  }),
  z.object({ shape: z.literal('sql'), schema: z.array(z.string()) }),
  z.object({ shape: z.literal('unsupported'), reason: z.string() }),
]);

export type Parameter = z.infer<typeof parameterSchema>;
export type Callable = z.infer<typeof callableSchema>;
export type FunctionSignature = z.infer<typeof functionSchema>;
export type ClassSignature = z.infer<typeof classSchema>;
export type Signature = z.infer<typeof signatureSchema>;

export function isNodeKind(kind: string): kind is NodeKind {
  return (nodeKinds as readonly string[]).includes(kind);
}

/** A type and every type inside it. */
export function typesWithin(type: ValueType): ValueType[] {
  return [type, ...partTypes(type).flatMap(typesWithin)];
}

function partTypes(type: ValueType): ValueType[] {
  if ('returns' in type) return [type.returns];
  if ('fields' in type) return type.fields.map((field) => field.type);
  return 'items' in type ? type.items : 'key' in type ? [type.key, type.of] : 'of' in type ? [type.of] : [];
}

/** The type with each type directly inside it replaced. */
export function withParts(type: ValueType, replace: (part: ValueType) => ValueType): ValueType {
  if ('fields' in type)
    return { ...type, fields: type.fields.map((it) => ({ ...it, type: replace(it.type) })) };
  if ('returns' in type) return { ...type, returns: replace(type.returns) };
  if ('items' in type) return { ...type, items: type.items.map((item) => replace(item)) };
  if ('key' in type) return { ...type, key: replace(type.key), of: replace(type.of) };
  return 'of' in type ? { ...type, of: replace(type.of) } : type;
}

/** The type with an integer in the place of each character. */
export function withCharacterCodes(type: ValueType): ValueType {
  return type.kind === 'character' ? { kind: 'integer' } : withParts(type, withCharacterCodes);
}

/** A record's fields, with the record itself wherever they mention it. */
export function fieldsOf(record: RecordType): Field[] {
  const unfolded = (type: ValueType): ValueType =>
    'name' in type && type.name === record.name && type.name !== '' ? record : withParts(type, unfolded);
  return record.fields.map((field) => ({ ...field, type: unfolded(field.type) }));
}

/** A record in which each field of unknown type has that of its namesake among these. */
export function withFieldTypes(type: ValueType, known: Field[]): ValueType {
  if (type.kind === 'optional') return { ...type, of: withFieldTypes(type.of, known) };
  if (type.kind !== 'record') return type;
  const typed = (it: Field): Field => ({ ...it, type: namedIn(known, it.name)?.type ?? it.type });
  return { ...type, fields: type.fields.map((it) => (it.type.kind === 'unknown' ? typed(it) : it)) };
}

/** The type under a key, for anything that is written as an object. */
export function entryType(type: ValueType, key: string): ValueType {
  if (type.kind === 'optional') return entryType(type.of, key);
  if (type.kind !== 'record') return itemType(type, 0);
  return namedIn(fieldsOf(type), key)?.type ?? { kind: 'unknown' };
}

/** Whether the values are more than their JSON: records, enums, dates, bytes or tables, at any depth. */
export function isRich(type: ValueType): boolean {
  const richKinds: string[] = ['record', 'enum', ...libraryKinds];
  return typesWithin(type).some(({ kind }) => richKinds.includes(kind));
}

/** The one with this very name, else with the name in another convention. */
export function namedIn<T extends { name: string }>(items: T[], name: string): T | undefined {
  return items.find((it) => it.name === name) ?? items.find((it) => plainName(it.name) === plainName(name));
}

/** Every type that a signature mentions, at any depth. */
export function typesOf(signature: Signature | Callable): ValueType[] {
  return [
    ...('params' in signature ? signature.params.flatMap(({ type }) => typesWithin(type)) : []),
    ...('returns' in signature ? typesWithin(signature.returns) : []),
    ...('methods' in signature ? signature.methods.flatMap(typesOf) : []),
    ...('members' in signature ? signature.members.flatMap(typesOf) : []),
  ];
}

/** What `twoSum`, `two_sum` and `TwoSum` have in common. */
export function plainName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** The type of the item at an index, for anything that is written as a list. */
export function itemType(type: ValueType, index: number): ValueType {
  if (type.kind === 'optional') return itemType(type.of, index);
  if (type.kind === 'tuple') return type.items[index] ?? { kind: 'integer' };
  if ('of' in type) return type.of;
  if ('returns' in type) return type.returns;
  return type.kind.endsWith('-node') || type.kind === 'bytes' ? { kind: 'integer' } : type;
}

export function isWhole({ kind }: ValueType): boolean {
  return kind === 'integer' || kind === 'long' || kind === 'bigint';
}
