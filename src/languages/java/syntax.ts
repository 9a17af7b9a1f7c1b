import type { Node } from '@vscode/tree-sitter-wasm';
import {
  asInternal,
  childrenOf,
  classAt,
  fieldAt,
  fieldText,
  functionAt,
  within,
  type ClassDefinition,
  type FunctionDefinition,
  type Syntax,
} from '../common/parsing/definitions';
import type { TypeScope } from '../common/parsing/type-names';
import { fieldsOf, modifiersOf, parametersOf, typeDeclarations, typesIn } from './types';

export const syntax: Syntax = {
  grammar: 'java',
  read,
  readNested,
  sharedTypes: { kinds: typeDeclarations },
  solutionClass: 'Solution',
};

function read(root: Node): ClassDefinition[] {
  const types = typesIn(root);
  return childrenOf(root, ...typeDeclarations).map((node) => readClass(node, types));
}

/** An inner class that is not static has no instance without an outer one, and is left out. */
function readNested(root: Node): ClassDefinition[] {
  const types = typesIn(root);
  const inside = (outer: Node): ClassDefinition[] =>
    membersOf(outer, ...typeDeclarations)
      .filter((node) => node.type !== 'class_declaration' || /\bstatic\b/.test(modifiersOf(node)))
      .flatMap((node) =>
        [readClass(node, types), ...inside(node)].map((it) =>
          isInternal(node, outer) ? asInternal(it) : it,
        ),
      )
      .map((it) => within(fieldText(outer, 'name'), it));
  return childrenOf(root, ...typeDeclarations).flatMap(inside);
}

function readClass(node: Node, types: TypeScope): ClassDefinition {
  const definition = classAt(node, fieldText(node, 'name'), types);
  const { start } = definition.range;
  const read = (member: Node): FunctionDefinition => readMethod(member, types);
  const isRecord = node.type === 'record_declaration';
  // A record's head is its constructor.
  const canonical = isRecord ? [{ ...read(node), range: { start, end: start } }] : [];
  const declared = membersOf(node, 'field_declaration').filter((it) => !/\bstatic\b/.test(modifiersOf(it)));
  const shown = declared.filter((it) => !isInternal(it, node));
  const fields = isRecord ? parametersOf(node) : shown.flatMap(fieldsOf);
  const isEnum = node.type === 'enum_declaration';
  return {
    ...definition,
    constructors: isEnum ? [] : [...canonical, ...membersOf(node, 'constructor_declaration').map(read)],
    methods: membersOf(node, 'method_declaration').map((it) =>
      isInternal(it, node) || !it.childForFieldName('body') ? asInternal(read(it)) : read(it),
    ),
    fields: fields.map((it) => fieldAt(node.firstChild ?? node, it, types)),
    isLiteral: isEnum || shown.length === declared.length,
  };
}

/** An enum's members follow its constants. */
function membersOf(node: Node, ...types: string[]): Node[] {
  const body = node.childForFieldName('body');
  return childrenOf(childrenOf(body, 'enum_body_declarations')[0] ?? body, ...types);
}

/** Where a class marks some members as public, those with no mark are its own. */
function isInternal(member: Node, owner: Node): boolean {
  const isMarked = (it: Node): boolean => /\bpublic\b/.test(modifiersOf(it));
  const marksSome = membersOf(owner, 'method_declaration').some(
    (it) => isMarked(it) && !/^(main|toString|equals|hashCode|compareTo)$/.test(fieldText(it, 'name')),
  );
  return /\bprivate\b/.test(modifiersOf(member)) || (marksSome && !isMarked(member));
}

function readMethod(node: Node, types: TypeScope): FunctionDefinition {
  const modifiers = modifiersOf(node);
  return functionAt(
    node,
    {
      name: fieldText(node, 'name'),
      params: parametersOf(node),
      returns: fieldText(node, 'type'),
      isMethod: !/\bstatic\b/.test(modifiers),
      isPublic: !/\bprivate\b/.test(modifiers),
    },
    types,
  );
}
