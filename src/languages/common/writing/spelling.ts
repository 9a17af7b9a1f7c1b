import {
  typesOf,
  type Callable,
  type ClassSignature,
  type Signature,
  type ValueType,
} from '../../../problem/signature';
import { declaredTables } from '../../sql/schema';

/** The types that every language has a plain name for. */
export type PlainKind =
  'integer' | 'long' | 'double' | 'boolean' | 'string' | 'character' | 'void' | 'list-node' | 'tree-node';

/** How a language writes LeetCode's starting code. */
export interface Spelling {
  types: Record<PlainKind, string>;
  arrayOf(element: string): string;
  /** For a language in which a type may be left out. */
  anyType?: string;
  function(callable: Spelled): string;
  class(name: string, constructor: Spelled, methods: Spelled[]): string;
  /** A function of these tables, in a language that has data frames. */
  frames?(tables: string[]): string;
}

/** A function with its types as the language writes them. */
export interface Spelled {
  name: string;
  params: { name: string; type: string; isChanged: boolean }[];
  returns: string;
}

/** The code to start with. Absent for a shape or a type that has no plain spelling. */
export function templateOf(signature: Signature, spelling: Spelling): string | undefined {
  if (signature.shape === 'sql') {
    const tables = declaredTables(signature.schema).map(({ name }) => name);
    return tables.length > 0 ? spelling.frames?.(tables) : undefined;
  }
  if (signature.shape !== 'class' && (signature.shape !== 'function' || signature.wiring)) return undefined;
  const isSpellable = ({ kind }: ValueType): boolean =>
    kind === 'array' || kind in spelling.types || (kind === 'unknown' && spelling.anyType !== undefined);
  if (!typesOf(signature).every(isSpellable)) return undefined;
  return signature.shape === 'class'
    ? classTemplate(signature, spelling)
    : spelling.function(spelled(signature, spelling, signature.output?.param));
}

function spellType(type: ValueType, spelling: Spelling): string {
  if (type.kind === 'array') return spelling.arrayOf(spellType(type.of, spelling));
  return type.kind in spelling.types ? spelling.types[type.kind as PlainKind] : (spelling.anyType ?? '');
}

export function listParams(
  { params }: Spelled,
  write: (param: Spelled['params'][number]) => string,
  ...leading: string[]
): string {
  return [...leading, ...params.map(write)].join(', ');
}

export function snakeCase(name: string): string {
  return name.replace(/([a-z\d])([A-Z])/g, '$1_$2').toLowerCase();
}

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function classTemplate({ name, params, methods }: ClassSignature, spelling: Spelling): string {
  const constructor = spelled({ name, params, returns: { kind: 'void' } }, spelling);
  return spelling.class(
    name,
    constructor,
    methods.map((method) => spelled(method, spelling)),
  );
}

function spelled({ name, params, returns }: Callable, spelling: Spelling, changed?: number): Spelled {
  return {
    name,
    params: params.map((param, index) => ({
      name: param.name,
      type: spellType(param.type, spelling),
      isChanged: index === changed,
    })),
    returns: spellType(returns, spelling),
  };
}
