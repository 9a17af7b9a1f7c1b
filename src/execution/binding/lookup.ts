import {
  classNamed,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
} from '../../languages/common/parsing/definitions';
import { plainName, type Callable, type FunctionSignature, type Parameter } from '../../problem/signature';
import { describeType } from './type-text';

export interface Found {
  definition: FunctionDefinition;
  owner?: ClassDefinition;
}

export function findClass(definitions: Definition[], name: string): ClassDefinition | undefined {
  const classes = definitions.filter((definition) => definition.kind === 'class');
  return classNamed(definitions, name) ?? classes.findLast((it) => plainName(it.name) === plainName(name));
}

/** Looks in the class that should hold it, then at the top level, then in the other classes. */
export function findFunction(
  definitions: Definition[],
  signature: FunctionSignature,
  arity: number,
): Found | undefined {
  const home = findClass(definitions, signature.owner ?? 'Solution');
  const others = definitions.filter((definition) => definition.kind === 'class');
  const topLevel = definitions.filter((definition) => definition.kind === 'function');
  for (const owner of [...(home ? [home] : []), undefined, ...others]) {
    const definition = bestOverload(owner?.methods ?? topLevel, signature, arity);
    if (definition) return { definition, owner };
  }
  // What a file exports without a name answers to any.
  const definition = topLevel.find(({ isAnonymous }) => isAnonymous);
  return definition && { definition };
}

/** The site's driver looks only where the template has the function, and under that very name. */
export function findAsPrescribed(
  definitions: Definition[],
  template: Found,
  arity: number,
): Found | undefined {
  const owner = template.owner && classNamed(definitions, template.owner.name);
  const functions = template.owner
    ? (owner?.methods ?? [])
    : definitions.filter((it) => it.kind === 'function');
  const definition = bestOverload(
    functions.filter(({ name }) => name === template.definition.name),
    template.definition,
    arity,
  );
  return definition && { definition, owner };
}

export function bestOverload(
  functions: FunctionDefinition[],
  wanted: Callable,
  arity: number,
): FunctionDefinition | undefined {
  const score = (it: FunctionDefinition): number =>
    1000 * Number(takes(it, arity)) +
    100 * Number(it.name === wanted.name) +
    likeness(it, wanted.params) +
    Number(it.isPublic) / 2;
  return functions
    .filter(({ name }) => plainName(name) === plainName(wanted.name))
    .sort((a, b) => score(a) - score(b))
    .at(-1);
}

/** Of overloads that take as many arguments, the one whose types are most like these. */
export function closestTo(
  params: Parameter[],
  overloads: FunctionDefinition[],
): FunctionDefinition | undefined {
  return overloads.toSorted((a, b) => likeness(a, params) - likeness(b, params)).at(-1);
}

/** The constructor that takes a finished value for the instance. */
export function adoptionOf({ name, type, range }: ClassDefinition): FunctionDefinition {
  return {
    kind: 'function',
    name,
    params: [{ name: 'value', type }],
    returns: { kind: 'void' },
    declared: { params: [name], returns: '' },
    required: 1,
    isMethod: false,
    isPublic: true,
    adopts: true,
    range: { start: range.start, end: range.start },
  };
}

function likeness({ params }: FunctionDefinition, wanted: Parameter[]): number {
  return params.filter(({ type }, at) => wanted[at] && describeType(type) === describeType(wanted[at].type))
    .length;
}

export function takes({ required, params }: FunctionDefinition, arity: number): boolean {
  return required <= arity && arity <= params.length;
}
