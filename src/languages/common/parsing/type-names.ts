import { typesWithin, type EnumMember, type ValueType } from '../../../problem/signature';
import { kindOfNode } from '../harness/node-classes';

/** Makes a type of its arguments, as `List` does. */
export type Generic = (args: ValueType[]) => ValueType;

/** How one language writes types, beyond the names and forms that several share. */
export interface TypeNames {
  /** Each type, with its names divided by spaces. */
  simple: [ValueType, string][];
  generic: [Generic, string][];
  /** Generators and promises, which can be read as results but not passed. */
  lazy?: [Generic, string][];
  /** Words and marks that say nothing about a value. */
  ignored?: RegExp;
  /** Puts what the reader has no form for into other words. */
  reword?(text: string): string;
  /** Reads a form of the language's own, if one starts here. */
  form?(reader: TypeReader): ValueType | undefined;
  /** Matches the type of a function, with its parameters and its result as the first two groups. */
  callback?: RegExp;
}

/** A type that the code defines, with the types inside it as the source writes them. */
export type TypeDeclaration = { parameters?: string[] } & (
  | { alias: string }
  | { fields: DeclaredField[]; bases?: string[]; plain?: boolean }
  | { members: EnumMember[]; plain?: boolean }
);

export interface DeclaredField {
  name: string;
  type?: string;
  optional?: boolean;
}

export const unknown: ValueType = { kind: 'unknown' };
export const unreadable: ValueType = { kind: 'opaque', text: '' };

export const arrayOf: Generic = ([of = unknown]) => ({ kind: 'array', of });
export const setOf: Generic = ([of = unknown]) => ({ kind: 'set', of });
export const mapOf: Generic = ([key = unknown, of = unknown]) => ({ kind: 'map', key, of });
export const tupleOf: Generic = (items) => (items.length > 0 ? { kind: 'tuple', items } : arrayOf([]));
export const contentOf: Generic = ([of = unknown]) => of;
/** A node can be null as it is. */
export const optionalOf: Generic = ([of = unknown]) =>
  of.kind.endsWith('-node') || of.kind === 'optional' ? of : { kind: 'optional', of };

/** The last argument is the result. A function without one does nothing that could be seen. */
export const callbackOf: Generic = (args) => {
  const returns = args.at(-1) ?? unknown;
  return returns.kind === 'void' ? unreadable : { kind: 'callback', arity: args.length - 1, returns };
};

const jsonKinds = ['integer', 'long', 'double', 'boolean', 'string', 'array'];

export const unionOf: Generic = (options) => {
  const present = options.filter(({ kind }) => kind !== 'void');
  const [first] = present;
  if (!first) return { kind: 'void' };
  const members = present.map((it) => (it.kind === 'enum' && it.plain ? it.members : undefined));
  const isChoice = members.every((it) => it !== undefined);
  if (present.length > 1 && !isChoice) {
    // A value of an unknown type is passed as its JSON, so only such members can be drawn.
    const among = present.filter((it) => typesWithin(it).every(({ kind }) => jsonKinds.includes(kind)));
    return among.length > 0 ? { kind: 'unknown', among } : unknown;
  }
  const type = present.length > 1 && isChoice ? choiceOf(members.flat()) : first;
  return options.length > present.length ? optionalOf([type]) : type;
};

const shared: Pick<TypeNames, 'simple' | 'generic'> = {
  simple: [
    [{ kind: 'integer' }, 'int Integer short'],
    [{ kind: 'long' }, 'long'],
    [{ kind: 'double' }, 'float double'],
    [{ kind: 'boolean' }, 'bool boolean Boolean'],
    [{ kind: 'string' }, 'str string String'],
    [{ kind: 'character' }, 'char character'],
    [{ kind: 'void' }, 'void'],
    [unknown, 'any Object object'],
    [{ kind: 'list-node' }, 'ListNode'],
    [{ kind: 'tree-node' }, 'TreeNode'],
  ],
  generic: [
    [arrayOf, 'list List Iterable Collection deque Deque LinkedList'],
    [setOf, 'set Set HashSet'],
    [mapOf, 'Map HashMap'],
    [optionalOf, 'Optional'],
  ],
};

const mostTokens = 400;
/** Types that name each other could otherwise unfold into millions. */
const mostExpansions = 200;

/** The types that one file can name. */
export class TypeScope {
  /** The declared types that are being read, each inside the last. */
  private readonly open: string[] = [];
  private expansions = 0;

  /** @param code Where a class called `Node` is described. */
  constructor(
    readonly names: TypeNames,
    private readonly code: { text: string } = { text: '' },
    private readonly declarations = new Map<string, TypeDeclaration>(),
  ) {}

  read(text: string, place: 'argument' | 'result' = 'argument'): ValueType {
    this.expansions = 0;
    const type = this.parse(text, place === 'result', new Map());
    const isOpaque = typesWithin(type).some(
      ({ kind }) => kind === 'opaque' || (kind === 'callback' && place === 'result'),
    );
    return isOpaque ? { kind: 'opaque', text } : type;
  }

  /** What a name stands for, given the arguments that follow it. */
  resolve(name: string, args: ValueType[], isResult: boolean): ValueType {
    const { simple, generic, lazy = [] } = this.names;
    const declaration = this.declarations.get(name);
    const nodeKind = /^_?Node$/.test(name) && kindOfNode(this.code.text);
    const known = nodeKind ? { kind: nodeKind } : lookUp([...simple, ...shared.simple], name);
    if (declaration && !(known?.kind.endsWith('-node') && mayBeNode(declaration)))
      return this.expand(name, declaration, args, isResult);
    const make = lookUp([...(isResult ? lazy : []), ...generic, ...shared.generic], name);
    return make?.(args) ?? known ?? unreadable;
  }

  private parse(text: string, isResult: boolean, bound: Map<string, ValueType>): ValueType {
    const [, params, result] = this.names.callback?.exec(text.trim()) ?? [];
    if (params !== undefined && result) {
      const taken =
        params.replace(/<.{0,500}?>|\[.{0,500}?\]|\{.{0,500}?\}/gs, '').match(/[^,\s][^,]*/g) ?? [];
      return callbackOf([...taken.map(() => unknown), this.parse(result, false, bound)]);
    }
    const tokens = (this.names.reword?.(text) ?? text)
      .match(/"[^"]*"|'[^']*'|\w+(?:(?:::|\.)\w+)*|\.\.\.|\S/g)
      ?.map((token) => (/^\w/.test(token) ? token.replace(/^.*[:.]/, '') : token))
      .filter((token) => !this.names.ignored?.test(token));
    if (!tokens?.length) return unknown;
    if (tokens.length > mostTokens) return unreadable;
    const type = new TypeReader(tokens, this, isResult, bound).union();
    return tokens.length > 0 ? unreadable : type;
  }

  private expand(
    name: string,
    declaration: TypeDeclaration,
    args: ValueType[],
    isResult: boolean,
  ): ValueType {
    if ('members' in declaration) {
      const { members, plain } = declaration;
      return members.length > 0 ? { kind: 'enum', name, members, ...(plain && { plain }) } : unreadable;
    }
    if (this.open.includes(name)) return 'alias' in declaration ? unknown : { kind: 'recursive', name };
    if (++this.expansions > mostExpansions) return unreadable;
    const bound = new Map(declaration.parameters?.map((parameter, at) => [parameter, args[at] ?? unknown]));
    this.open.push(name);
    try {
      if ('alias' in declaration) return this.parse(declaration.alias, isResult, bound);
      const fields = this.fieldsOf(declaration).map(({ name, type = '', optional }) => ({
        name,
        type: this.parse(type, false, bound),
        ...(optional && { optional }),
      }));
      const { plain } = declaration;
      return fields.length > 0 ? { kind: 'record', name, fields, ...(plain && { plain }) } : unreadable;
    } finally {
      this.open.pop();
    }
  }

  /** Those that it inherits come first. */
  private fieldsOf(declaration: TypeDeclaration | undefined, depth = 0): DeclaredField[] {
    if (!declaration || !('fields' in declaration) || depth > 8) return [];
    const { bases = [], fields } = declaration;
    const inherited = bases.flatMap((base) => this.fieldsOf(this.declarations.get(base), depth + 1));
    return [...new Map([...inherited, ...fields].map((field) => [field.name, field])).values()];
  }
}

/** Takes from `tokens` what it understands, and leaves the rest. */
export class TypeReader {
  constructor(
    readonly tokens: string[],
    private readonly scope: TypeScope,
    private readonly isResult: boolean,
    /** What the parameters of a generic type stand for. */
    private readonly bound: Map<string, ValueType>,
  ) {}

  union(): ValueType {
    this.take('|');
    const options = [this.suffixed()];
    while (this.take('|')) options.push(this.suffixed());
    return unionOf(options);
  }

  primary(): ValueType {
    const own = this.scope.names.form?.(this);
    if (own) return own;
    if (this.take('(', ')')) return { kind: 'void' };
    if (!this.take('(')) return this.named();
    const items = this.list(')');
    return items.length === 1 ? contentOf(items) : tupleOf(items);
  }

  list(close: string): ValueType[] {
    const items = [this.item()];
    while (this.take(',') && this.tokens[0] !== close) items.push(this.item());
    return this.take(close) ? items : [unreadable];
  }

  /** A quoted text or a whole number, as the type that has only that value. */
  literal(): ValueType | undefined {
    const sign = this.tokens[0] === '-' ? 1 : 0;
    if (!/^(["'].|\d+$)/.test(this.tokens[sign] ?? '')) return undefined;
    const value = constantOf(this.tokens.splice(0, sign + 1).join(''));
    return value === undefined ? unreadable : choiceOf([{ name: String(value), value }]);
  }

  take(...wanted: string[]): boolean {
    const found = wanted.every((token, index) => this.tokens[index] === token);
    if (found) this.tokens.splice(0, wanted.length);
    return found;
  }

  /** The items of a tuple may have labels, which say nothing about a value. */
  private item(): ValueType {
    if (this.tokens[1] === ':') this.tokens.splice(0, 2);
    return this.union();
  }

  private suffixed(): ValueType {
    let type = this.primary();
    while (this.take('[', ']')) type = arrayOf([type]);
    return this.take('*') && !type.kind.endsWith('-node') ? unreadable : type;
  }

  private named(): ValueType {
    const name = this.tokens.shift() ?? '';
    const bracketed = this.tokens[1] !== ']' && this.take('[');
    const args = bracketed ? this.list(']') : this.take('<') ? this.list('>') : [];
    return this.bound.get(name) ?? this.scope.resolve(name, args, this.isResult);
  }
}

/** The value of an enum's member, where it is a quoted text, a whole number, or a sum or shift of two. */
export function constantOf(text: string): EnumMember['value'] {
  const quoted = /^(["'`])([^\\"'`]*)\1$/.exec(text)?.[2];
  if (quoted !== undefined) return quoted;
  const [, sign, left, operator, right = '0'] = /^(-?)(\w+)\s*(?:(<<|[-+])\s*(\w+))?$/.exec(text) ?? [];
  const [first, second] = [Number(left) * (sign ? -1 : 1), Number(right)];
  const value = operator === '<<' ? first * 2 ** second : first + (operator === '-' ? -second : second);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** An enum whose members count up from the last that has a value. It has none if a value cannot be worked out. */
export function countedEnum(written: { name: string; value: string }[]): TypeDeclaration {
  const members: EnumMember[] = [];
  for (const { name, value } of written)
    members.push({ name, value: value ? constantOf(value) : Number(members.at(-1)?.value ?? -1) + 1 });
  const areKnown = members.every(({ value }) => value !== undefined && !Number.isNaN(value));
  return { members: areKnown ? members : [], plain: true };
}

/** Writes `T?` as a union, which the reader understands. */
export function withoutNullableMarks(text: string): string {
  return text.replace(/(?<![\w.])([\w.]+)\?/g, '($1|void)').replaceAll('?', '|void');
}

/** Declares the type parameters of a file's generic functions, each of which stands for any value. */
export function typeVariables(names: string[]): [string, TypeDeclaration][] {
  return names.map((name) => [name, { alias: '' }]);
}

function choiceOf(members: EnumMember[]): ValueType {
  return { kind: 'enum', name: '', members, plain: true };
}

function lookUp<T>(rows: [T, string][], name: string): T | undefined {
  return rows.find(([, names]) => names.split(' ').includes(name))?.[0];
}

/** A class of the code's own may have the name of one of LeetCode's, and be something else. */
function mayBeNode(declaration: TypeDeclaration): boolean {
  return (
    !('fields' in declaration) || !declaration.fields.some(({ name }) => /^(value|data|key)$/i.test(name))
  );
}
