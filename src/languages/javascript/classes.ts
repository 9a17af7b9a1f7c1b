import type { Node } from '@vscode/tree-sitter-wasm';
import uniqBy from 'lodash/uniqBy';
import {
  childrenOf,
  classAt,
  descendantsOf,
  fieldAt,
  fieldText,
  functionAt,
  hasToken,
  type ClassDefinition,
  type FunctionDefinition,
  type TypeArguments,
} from '../common/parsing/definitions';
import type { DeclaredField, TypeScope } from '../common/parsing/type-names';
import { annotation, docAbove, genericsOf, parametersOf } from './types';

export const functionTypes = ['function_expression', 'arrow_function', 'generator_function'];

/** The name under which a module exports what has no name. */
export const defaultName = 'default';

export function readClass(statement: Node, name: string, node: Node, types: TypeScope): ClassDefinition {
  const generics = genericsOf(node);
  const members = childrenOf(node.childForFieldName('body'));
  const functions = members.flatMap((member): FunctionDefinition[] => {
    const value = member.childForFieldName('value') ?? member;
    if (hasToken(member, 'set') || !['method_definition', ...functionTypes].includes(value.type)) return [];
    const method = readFunction(member, fieldText(member, 'name'), value, types, generics);
    const [isMethod, isGetter] = [!hasToken(member, 'static'), hasToken(member, 'get')];
    if (isGetter && !isMethod) return [];
    return [
      {
        ...method,
        isMethod,
        isPublic: !isHidden(member, method.name),
        ...(isGetter && { access: 'getter' }),
      },
    ];
  });
  const fields = fieldsIn(members).filter((field) => !functions.some((it) => it.name === field.name));
  return {
    ...classAt(statement, name, types),
    constructors: functions.filter((it) => it.name === 'constructor'),
    methods: functions.filter((it) => it.name !== 'constructor'),
    fields: fields.map((it) => fieldAt(node.firstChild ?? node, it, types, generics)),
  };
}

export function readFunction(
  statement: Node,
  name: string,
  node: Node,
  types: TypeScope,
  inherited: TypeArguments = new Map(),
): FunctionDefinition {
  const returns =
    annotation(node, 'return_type') ||
    /@returns?\s*\{((?:[^{}]|\{[^{}]*\})*)\}/.exec(docAbove(statement))?.[1];
  const params = parametersOf(statement, node);
  const documented = [...docAbove(statement).matchAll(/@template\s+([\w, ]+)/g)].flatMap(
    ([, names = '']) => names.match(/\b[A-Z]\w*/g) ?? [],
  );
  const generics = new Map([
    ...inherited,
    ...genericsOf(node),
    ...documented.map((it) => [it, 'any'] as const),
  ]);
  return functionAt(
    statement,
    { name, params, returns, generics, ...(name === defaultName && { isAnonymous: true }) },
    types,
  );
}

/** The public ones: declared in the class, declared by a parameter of its constructor, or assigned there. */
function fieldsIn(members: Node[]): DeclaredField[] {
  const constructor = members.find((it) => fieldText(it, 'name') === 'constructor');
  const declared = [
    ...members.filter(({ type }) => type === 'public_field_definition'),
    ...childrenOf(constructor?.childForFieldName('parameters')).filter((it) =>
      /^(public|private|protected|readonly)\s/.test(it.text),
    ),
  ].map((node) => ({
    node,
    name: fieldText(node, 'name') || fieldText(node, 'pattern'),
    type: annotation(node, 'type'),
  }));
  const assigned = (constructor ? descendantsOf(constructor, 'assignment_expression') : []).flatMap(
    (node) => {
      const name = /^this\.([\w$]+)$/.exec(fieldText(node, 'left'))?.[1];
      return name ? { node, name, type: '' } : [];
    },
  );
  return uniqBy([...declared, ...assigned], 'name').filter(
    ({ node, name }) => !isHidden(node, name) && !hasToken(node, 'static'),
  );
}

function isHidden(member: Node, name: string): boolean {
  return hasToken(member, 'private') || hasToken(member, 'protected') || !/^[\p{L}$]/u.test(name);
}
