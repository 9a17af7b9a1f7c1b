import isEqual from 'lodash/isEqual';
import {
  classNamed,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
} from '../../languages/common/parsing/definitions';
import type { EntryPoint } from '../../languages/common/building/runtime';
import {
  isRich,
  plainName,
  typesOf,
  withCharacterCodes,
  withFieldTypes,
  type Callable,
  type ClassSignature,
  type FunctionSignature,
  type Parameter,
  type Signature,
  type ValueType,
} from '../../problem/signature';
import { RunFailure } from '../run-result';
import { frameFunction } from './frames';
import {
  adoptionOf,
  bestOverload,
  closestTo,
  findAsPrescribed,
  findClass,
  findFunction,
  takes,
} from './lookup';
import { describeType } from './type-text';
import { wirings } from './wirings';

/** A signature whose names have been tied to the entries of one program. */
export type CallTarget =
  | BoundFunction
  | BoundClass
  | { shape: 'round-trip'; encode: BoundFunction; decode: BoundFunction }
  | { shape: 'module'; members: Map<string, CallTarget> }
  | { shape: 'sql'; schema: string[] }
  | { shape: 'frames'; schema: string[]; callable: Callable }
  | { shape: 'refused'; failure: RunFailure };

export interface BoundFunction extends FunctionSignature {
  entry: number;
  /** By their number of arguments, the entries for calls that leave the last ones to defaults or to an overload. */
  shorter?: Map<number, number>;
  /** The entry that makes its instance, if it needs one. */
  construct?: number;
  /** Whether a result of another type is an error. */
  isStrict: boolean;
}

export interface BoundClass {
  shape: 'class';
  construct: Callable & { entry: number };
  methods: Map<string, Callable & { entry: number }>;
}

export interface Outline {
  definitions: Definition[];
  /** Those of the problem's template for the same language. */
  template: Definition[];
  /** Where the language's solutions put their function, if in a class. */
  solutionClass?: string;
}

/** Works out what to call in a program so as to drive it by a signature. */
export class CallBinding {
  readonly entries: EntryPoint[] = [];
  readonly target: CallTarget;
  /** Of a module, the member that each entry serves. */
  private readonly served: string[] = [];

  /** @param excluded Members of a module that proved impossible to call, with the compiler's words. */
  constructor(
    signature: Exclude<Signature, { shape: 'stdin' | 'unsupported' }>,
    private readonly outline: Outline,
    private readonly excluded = new Map<string, string>(),
  ) {
    this.target = this.bind(signature);
  }

  membersServedBy(entries: number[]): string[] {
    return entries.flatMap((index) => this.served[index] ?? []);
  }

  private bind(signature: Exclude<Signature, { shape: 'stdin' | 'unsupported' }>): CallTarget {
    switch (signature.shape) {
      case 'function':
        return undrivable(signature) ?? this.bindFunction(signature);
      case 'class':
        return undrivable(signature) ?? this.bindClass(signature);
      case 'round-trip': {
        const { name: owner, params } = signature;
        const encoded = { name: 'data', type: { kind: 'string' } } as const;
        const step = (callable: Callable): BoundFunction =>
          this.bindFunction({ shape: 'function', owner, ...callable });
        return {
          shape: 'round-trip',
          encode: step({ name: signature.encode, params, returns: encoded.type }),
          decode: step({
            name: signature.decode,
            params: [encoded],
            returns: params[0]?.type ?? encoded.type,
          }),
        };
      }
      case 'module':
        return {
          shape: 'module',
          members: new Map(signature.members.map((member) => this.bindMember(member))),
        };
      case 'sql':
        return this.bindTables(signature.schema);
    }
  }

  /** A query has no functions. Other code has one that takes the tables as data frames. */
  private bindTables(schema: string[]): CallTarget {
    const definition = frameFunction(this.outline.definitions, this.outline.template, schema);
    const { name = 'query', params } = definition ?? {};
    this.entries.push({ kind: 'function', name, arity: params?.length ?? 2, definition });
    return definition ? { shape: 'frames', schema, callable: definition } : { shape: 'sql', schema };
  }

  private bindFunction(signature: FunctionSignature): BoundFunction {
    const arity = signature.wiring ? wirings[signature.wiring].arity : signature.params.length;
    const { definitions, solutionClass } = this.outline;
    const prescribed = findFunction(this.outline.template, signature, arity);
    const template = prescribed?.definition;
    const found = prescribed
      ? findAsPrescribed(definitions, prescribed, arity)
      : findFunction(definitions, signature, arity);
    const place = found ?? prescribed;
    const owner = place ? place.owner?.name : (signature.owner ?? solutionClass);
    const isMethod = (found?.definition ?? template)?.isMethod ?? owner !== undefined;
    const construct = isMethod && owner ? this.addConstructor(owner, []) : undefined;
    const { name } = found?.definition ?? template ?? signature;
    const kind = isMethod ? 'method' : 'function';
    const entry =
      this.entries.push({ kind, name, owner, arity, definition: found?.definition, template }) - 1;
    const shorter = new Map<number, number>();
    const overloads = (found?.owner?.methods ?? definitions.filter((it) => it.kind === 'function')).filter(
      (it) => it.name === name && it.isMethod === isMethod,
    );
    for (let count = 0; count < arity && !signature.wiring; count++) {
      const definition = overloads.findLast((it) => takes(it, count));
      const isAllowed = !prescribed || signature.params[count]?.optional;
      if (definition && isAllowed)
        shorter.set(count, this.entries.push({ kind, name, owner, arity: count, definition }) - 1);
    }
    const own = signature.wiring ? signature : withOwnRichTypes(signature, found?.definition);
    return { ...own, entry, shorter, construct, isStrict: true };
  }

  private bindClass(signature: ClassSignature): BoundClass {
    const own = findClass(this.outline.definitions, signature.name);
    const owner = own?.name ?? signature.name;
    const { name, params } = signature;
    const made = signature.adopts && own ? this.addAdoption(own) : this.addConstructor(owner, params);
    const construct = {
      ...withOwnRichTypes({ name, params, returns: { kind: 'void' } }, this.entries[made]?.definition),
      entry: made,
    };
    const methods = signature.methods.map((method) => {
      const arity = method.params.length;
      const definition =
        bestOverload(own?.methods ?? [], method, arity) ?? bestOverload(own?.fields ?? [], method, arity);
      const kind = definition?.isMethod === false ? 'function' : 'method';
      const entry =
        this.entries.push({ kind, name: (definition ?? method).name, owner, arity, definition }) - 1;
      return [
        plainName(method.alias ?? method.name),
        { ...withOwnRichTypes(method, definition), entry },
      ] as const;
    });
    return { shape: 'class', construct, methods: new Map(methods) };
  }

  private addConstructor(owner: string, params: Parameter[]): number {
    const arity = params.length;
    const constructors = classNamed(this.outline.definitions, owner)?.constructors ?? [];
    const definition = closestTo(
      params,
      constructors.filter((it) => takes(it, arity)),
    );
    return this.entries.push({ kind: 'constructor', name: owner, owner, arity, definition }) - 1;
  }

  private addAdoption(own: ClassDefinition): number {
    const { name } = own;
    return (
      this.entries.push({ kind: 'constructor', name, owner: name, arity: 1, definition: adoptionOf(own) }) - 1
    );
  }

  private bindMember(member: FunctionSignature | ClassSignature): [string, CallTarget] {
    const key = plainName((member.shape === 'function' && member.alias) || member.name);
    const target = this.memberTarget(member, this.excluded.get(key));
    while (this.served.length < this.entries.length) this.served.push(key);
    return [key, target];
  }

  private memberTarget(member: FunctionSignature | ClassSignature, complaint?: string): CallTarget {
    if (complaint) return refused('unchecked', `Assay cannot call ${member.name}.\n${complaint}`);
    const missing = refused('runtime-error', `The code does not define ${member.name}.`);
    if (member.shape === 'class') {
      return findClass(this.outline.definitions, member.name)
        ? (undrivable(member) ?? this.bindClass(member))
        : missing;
    }
    const found = findFunction(this.outline.definitions, member, member.params.length);
    if (!found) return missing;
    const own = inOwnTypes(member, found.definition);
    return undrivable(own) ?? { ...this.bindFunction(own), isStrict: false };
  }
}

/**
 * A translation may take a set where the original took a list, or a Map where it took an object. Only characters that
 * the member asks for as their codes stay so.
 */
function inOwnTypes(member: FunctionSignature, definition: FunctionDefinition): FunctionSignature {
  const asAsked = (own: ValueType, asked: ValueType): ValueType =>
    isEqual(withCharacterCodes(own), asked) ? asked : own;
  const params = member.params.map((param, index) => {
    const own = definition.params[index];
    return own && own.type.kind !== 'unknown'
      ? { ...own, type: completed(asAsked(own.type, param.type), param.type) }
      : param;
  });
  return { ...member, params, returns: asAsked(definition.returns, member.returns) };
}

/** A signature may come from another language's template, whose records and enums are not this program's. */
function withOwnRichTypes<T extends Callable>(callable: T, definition: Callable | undefined): T {
  const choose = (type: ValueType, own: ValueType = type): ValueType =>
    !['unknown', 'opaque'].includes(own.kind) && (isRich(own) || isRich(type)) ? completed(own, type) : type;
  return {
    ...callable,
    params: callable.params.map((it, at) => ({ ...it, type: choose(it.type, definition?.params[at]?.type) })),
    returns: choose(callable.returns, definition?.returns),
  };
}

function completed(own: ValueType, given: ValueType): ValueType {
  return given.kind === 'record' ? withFieldTypes(own, given.fields) : own;
}

function undrivable(signature: FunctionSignature | ClassSignature): CallTarget | undefined {
  const type = typesOf(signature).find(({ kind }) => kind === 'opaque' || kind === 'nested-integer');
  return (
    type &&
    refused(
      'unchecked',
      `${signature.name} uses the type ${describeType(type)}, and Assay cannot call code that takes or returns it.`,
    )
  );
}

function refused(verdict: RunFailure['verdict'], reason: string): CallTarget {
  return { shape: 'refused', failure: new RunFailure(verdict, reason) };
}
