import type { Node } from '@vscode/tree-sitter-wasm';
import type { Callable, Parameter, ValueType } from '../../../problem/signature';
import type { DeclaredField, TypeScope } from './type-names';

export type Definition = FunctionDefinition | ClassDefinition;

interface Located {
  doc?: string;
  /** Offsets into the code, the doc comment included. */
  range: { start: number; end: number };
  /** The namespaces and classes that it stands in, outermost first. */
  scope?: string[];
  /** Its file does not export it. */
  isInternal?: boolean;
  /** The types with which a generic is called, where the language has to be told them. */
  typeArguments?: string[];
}

export interface FunctionDefinition extends Callable, Located {
  kind: 'function';
  /** The types as the source writes them, or empty. */
  declared: { params: string[]; returns: string };
  /** How many parameters have no default. */
  required: number;
  /** How many parameters can be given by position, where the rest have to be named. */
  positional?: number;
  /** Whether it is called on an instance. */
  isMethod: boolean;
  /** Only a subclass's version of it is ever called. */
  isAbstract?: boolean;
  isPublic: boolean;
  isAsync?: boolean;
  /** It has one more result than `returns` says, for an error. */
  returnsError?: boolean;
  /** It is what its file exports, and has no name of its own. */
  isAnonymous?: boolean;
  /** It is read, and not called. */
  access?: 'getter' | 'field';
  /** Callers use it through an operator or a built-in function. */
  isOperator?: boolean;
  /** Its instance cannot be used after the call. */
  consumesInstance?: boolean;
  /** As a constructor, it stands for none of the code's: its one argument is the instance. */
  adopts?: boolean;
  /** What it returns is the instance for the calls that follow, and is no result. */
  chains?: boolean;
}

/** By the name of each type parameter, the type that it is taken to be, as the language writes it. */
export type TypeArguments = Map<string, string>;

/** A class, or any other type that the code defines. */
export interface ClassDefinition extends Located {
  kind: 'class';
  name: string;
  constructors: FunctionDefinition[];
  methods: FunctionDefinition[];
  /** What it is as a value: a record or an enum, or else opaque. */
  type: ValueType;
  /** Those that callers can read. */
  fields?: FunctionDefinition[];
  /** Callers make one by giving its fields, or its value. */
  isLiteral?: boolean;
}

export interface Syntax {
  /** The name of its tree-sitter grammar. */
  grammar: string;
  /** The package that has the grammar, where VS Code's collection does not. */
  grammarPackage?: string;
  /** Puts what the grammar stumbles over into a form that it reads, keeping every offset. */
  prepare?(code: string): string;
  read(root: Node): Definition[];
  /** The definitions inside namespaces and classes, each with its `scope`. */
  readNested?(root: Node): Definition[];
  /**
   * The kinds of statement that declare a type which the harness can build although another file holds it.
   * `unless` matches a file whose imports may not be loaded when it runs.
   */
  sharedTypes?: { kinds: string[]; unless?: RegExp };
  /** The class that holds a solution's function, where LeetCode's templates have one. */
  solutionClass?: string;
}

export interface FunctionParts extends Pick<
  FunctionDefinition,
  | 'positional'
  | 'isAsync'
  | 'returnsError'
  | 'isAnonymous'
  | 'access'
  | 'isOperator'
  | 'isAbstract'
  | 'consumesInstance'
  | 'typeArguments'
> {
  name: string;
  params: (DeclaredField & Pick<Parameter, 'rest'>)[];
  returns?: string;
  isMethod?: boolean;
  isPublic?: boolean;
  /** Where the comments above it are not its documentation. */
  doc?: string;
  generics?: TypeArguments;
}

/** `node` is the whole statement, with its decorators and `export`. */
export function functionAt(node: Node, parts: FunctionParts, types: TypeScope): FunctionDefinition {
  const { isMethod = false, isPublic = true, doc, generics, ...others } = parts;
  const params = parts.params.map((it) => ({ ...it, type: instantiated(it.type, generics) }));
  const returns = instantiated(parts.returns, generics);
  return {
    kind: 'function',
    ...others,
    params: params.map(({ name, type, optional, rest }) => ({
      name,
      type: types.read(type),
      ...(optional && { optional }),
      ...(rest && { rest }),
    })),
    returns: types.read(returns, 'result'),
    declared: { params: params.map(({ type }) => type), returns },
    required: params.filter(({ optional }) => !optional).length,
    isMethod,
    isPublic,
    ...located(node, doc),
  };
}

/** A field, as the function that would read it. */
export function fieldAt(
  node: Node,
  { name, type }: DeclaredField,
  types: TypeScope,
  generics?: TypeArguments,
): FunctionDefinition {
  return functionAt(
    node,
    { name, params: [], returns: type, isMethod: true, access: 'field', generics },
    types,
  );
}

/** The definition as one that stands inside a namespace or a class of this name. */
export function within<T extends Definition>(name: string, definition: T): T {
  return { ...definition, scope: [name, ...(definition.scope ?? [])] };
}

/** The definition as one that its file does not offer to callers. */
export function asInternal<T extends Definition>(definition: T): T {
  return { ...definition, isInternal: true };
}

export function instantiated(type = '', generics?: TypeArguments): string {
  return type.replace(/\w+/g, (word) => generics?.get(word) ?? word);
}

export function classAt(node: Node, name: string, types: TypeScope, doc?: string): ClassDefinition {
  const type = types.read(name);
  return { kind: 'class', name, constructors: [], methods: [], type, ...located(node, doc) };
}

export function classNamed(definitions: Definition[], name: string): ClassDefinition | undefined {
  return definitions.filter((definition) => definition.kind === 'class').findLast((it) => it.name === name);
}

export function childrenOf(node: Node | null | undefined, ...types: string[]): Node[] {
  const children = (node?.namedChildren ?? []).filter((child) => child !== null);
  return children.filter(({ type }) => (types.length > 0 ? types.includes(type) : !type.endsWith('comment')));
}

export function descendantsOf(node: Node, ...types: string[]): Node[] {
  return node.descendantsOfType(types).filter((descendant) => descendant !== null);
}

export function fieldText(node: Node | null | undefined, field: string): string {
  return node?.childForFieldName(field)?.text ?? '';
}

/** Whether a keyword such as `static` is among a node's own tokens. */
export function hasToken(node: Node | null | undefined, token: string): boolean {
  return node?.children.some((child) => child?.type === token || child?.firstChild?.type === token) ?? false;
}

/** The comments that stand directly above a node. */
export function commentsAbove(node: Node): Node[] {
  const comments: Node[] = [];
  for (let below = node, above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (!above.type.endsWith('comment') || above.endPosition.row < below.startPosition.row - 1) break;
    comments.unshift(above);
    below = above;
  }
  return comments;
}

function located(node: Node, ownDoc?: string): Located {
  const comments = commentsAbove(node);
  const doc = ownDoc ?? comments.map(({ text }) => text.trimEnd()).join('\n');
  return { ...(doc && { doc }), range: { start: (comments[0] ?? node).startIndex, end: node.endIndex } };
}
