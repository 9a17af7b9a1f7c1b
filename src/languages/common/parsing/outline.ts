// A file as the statements and members that it is made of, in the terms that the grammars share.
import type { Node } from '@vscode/tree-sitter-wasm';
import { spanOf, type Span } from '../scanning/spans';
import { childrenOf, descendantsOf, fieldText } from './definitions';
import type { Language } from '../../language';
import { withTree } from './parser';

/** It starts at the comments and attributes above it. */
export interface Item extends Span {
  /** A container is a class or the like, whose members are items too. A value is any other definition. */
  kind: 'import' | 'function' | 'container' | 'value' | 'statement';
  /** Empty for a statement. For an import, the module. */
  name: string;
  /** The type that a function belongs to, where it is declared outside that type. */
  owner?: string;
  /** Tells a setter from the getter of its name. */
  role?: string;
  /** Where it starts without its comments, and where without its `export`, decorators and attributes too. */
  codeStart: number;
  bareStart: number;
  body?: Span;
  /** Between its body's braces, or after its colon. Absent for a body that is an expression. */
  inside?: Span;
  parameters?: string;
  members: Item[];
  /** The names of a value's fields or entries. */
  entries: string[];
}

export interface Outline {
  code: string;
  items: Item[];
  comments: Span[];
  /** The string literals of several lines, whose indentation is part of their value. */
  literals: Span[];
  hasError: boolean;
}

const importType = /import|include|^use_decl|^using_|^package_|^extern_crate/;
const containerType =
  /^(abstract_)?class(_declaration|_definition|_specifier)$|^(impl|trait|mod)_item$|^(interface|namespace|object|record|struct)_declaration$|^(namespace_definition|struct_specifier|internal_module)$/;
const functionType = /function|method|constructor|^lambda$/;
const entryType =
  /^(pair|method_definition|shorthand_property_identifier|field_declaration|enum_(variant|constant|assignment|member_declaration)|property_signature|(const|var)_spec)$/;
const attachedType = /comment$|^attribute_item$|^decorator$/;

/** Absent for a language that Assay has no grammar for. */
export async function outlineOf(code: string, { syntax }: Language): Promise<Outline | undefined> {
  if (!syntax) return undefined;
  return withTree(syntax.grammar, syntax.prepare?.(code) ?? code, (root) => {
    const [comments, literals]: [Span[], Span[]] = [[], []];
    for (const pending = [root]; pending.length > 0;) {
      const node = pending.pop() ?? root;
      if (node.type.endsWith('comment')) comments.push(spanOf(node));
      else if (!/string|text_block/.test(node.type))
        pending.push(...node.namedChildren.filter((it) => it !== null));
      else if (node.endPosition.row > node.startPosition.row && node.parent?.type !== 'expression_statement')
        literals.push(spanOf(node));
    }
    return { code, items: itemsIn(root), comments, literals, hasError: root.hasError };
  });
}

/** Every item, each with the names of the containers around it. */
export function flattened(items: Item[], scope: string[] = []): { item: Item; scope: string[] }[] {
  return items.flatMap((item) => [
    { item, scope: item.owner ? [...scope, item.owner] : scope },
    ...flattened(item.members, [...scope, item.name]),
  ]);
}

function itemsIn(parent: Node): Item[] {
  return childrenOf(parent)
    .filter(
      ({ type }) =>
        !attachedType.test(type) &&
        !/^(access_specifier|empty_statement|pass_statement|hash_bang_line|shebang.*)$/.test(type),
    )
    .flatMap((node) =>
      /^(preproc_ifdef|import_list|enum_body_declarations)$/.test(node.type) ? itemsIn(node) : itemOf(node),
    );
}

function itemOf(node: Node): Item {
  let [start, codeStart] = [node.startIndex, node.startIndex];
  for (
    let below = node, above = node.previousNamedSibling;
    above && attachedType.test(above.type);
    above = above.previousNamedSibling
  ) {
    const isTrailing =
      above.previousSibling?.endPosition.row === above.startPosition.row && above.startPosition.column > 0;
    if (
      isTrailing ||
      above.endPosition.row < below.startPosition.row - (above.endPosition.column === 0 ? 0 : 1)
    )
      break;
    start = above.startIndex;
    if (!above.type.endsWith('comment')) codeStart = start;
    below = above;
  }
  const bare = unwrapped(node);
  const end = node.startIndex + node.text.trimEnd().length;
  const facts = { start, end, codeStart, bareStart: bare.startIndex, members: [], entries: [] };
  if (importType.test(node.type) || /^(const|var|let) [^=]+= require\([^)]*\);?$/.test(node.text))
    return {
      ...facts,
      kind: 'import',
      name: /["']([^"']+)["']/.exec(node.text)?.[1] ?? (fieldText(node, 'module_name') || node.text),
    };

  const name = nameOf(bare) || (node.text.startsWith('export default') ? 'default' : '');
  if (!name) return { ...facts, kind: 'statement', name };
  const value = valueOf(bare) ?? bare;
  const body = value.childForFieldName('body') ?? childrenOf(value, 'function_body', 'class_body')[0];
  const parts = { ...facts, name, body: body && spanOf(body), inside: body && insideOf(body) };
  if (containerType.test(bare.type) && body) return { ...parts, kind: 'container', members: itemsIn(body) };
  if (!functionType.test(value.type)) {
    const entries = descendantsOf(value, ...entryTypesIn(value)).filter((it) => isEntryOf(value, it));
    return {
      ...parts,
      kind: 'value',
      entries: entries.map((it) => fieldText(it, 'key') || nameOf(it) || it.text),
    };
  }
  const header = node.text.slice(0, (body?.startIndex ?? end) - node.startIndex);
  return {
    ...parts,
    kind: 'function',
    owner: /\b(\w+)(\[.*\])?\)$/.exec(fieldText(bare, 'receiver'))?.[1],
    role: /\.(setter|deleter)\b|^(?:static )?(set) \w/.exec(header)?.slice(1).join(''),
    parameters: /^[^(]*(\([^]*\))/.exec(header.slice(header.lastIndexOf(name)))?.[1]?.replace(/\s+/g, ''),
  };
}

function entryTypesIn(node: Node): string[] {
  return node.tree.language.types.filter((type) => entryType.test(type));
}

/** One of its own, and not one of an entry's. */
function isEntryOf(value: Node, entry: Node): boolean {
  let above = entry.parent;
  while (above && above.id !== value.id && !entryType.test(above.type) && !functionType.test(above.type))
    above = above.parent;
  return above?.id === value.id;
}

function unwrapped(node: Node): Node {
  const inner =
    node.childForFieldName('declaration') ??
    node.childForFieldName('definition') ??
    (node.type === 'template_declaration' ? childrenOf(node).at(-1) : undefined);
  return inner ? unwrapped(inner) : node;
}

function nameOf(node: Node): string {
  const [first] = childrenOf(node);
  if (node.type === 'impl_item')
    return [fieldText(node, 'trait'), fieldText(node, 'type').replace(/<.*/s, '')]
      .filter(Boolean)
      .join(' for ');
  if (node.type === 'expression_statement')
    return /^assignment/.test(first?.type ?? '')
      ? fieldText(first, 'left')
      : first?.type === 'internal_module'
        ? nameOf(first)
        : '';
  const declarator = node.childForFieldName('declarator');
  const own =
    fieldText(node, 'name') ||
    fieldText(node, 'property') ||
    (declarator && (nameOf(declarator) || declarator.text));
  if (own) return own;
  if (/^(variable_declaration|reference_declarator)$/.test(node.type) && first?.type.endsWith('identifier'))
    return first.text;
  const inner = /declarat|_spec_list$/.test(node.type)
    ? childrenOf(node).find(({ type }) => /declarat|_spec(_list)?$|^type_alias$/.test(type))
    : undefined;
  return inner ? nameOf(inner) : '';
}

/** What is assigned to the name. */
function valueOf(node: Node): Node | null | undefined {
  const [first] = childrenOf(node);
  const holder = /^(lexical_declaration|variable_declaration|expression_statement)$/.test(node.type)
    ? first
    : node;
  return holder?.childForFieldName('value') ?? holder?.childForFieldName('right');
}

function insideOf(body: Node): Span | undefined {
  if (body.text.startsWith('{')) return { start: body.startIndex + 1, end: body.endIndex - 1 };
  const colon = body.parent?.children.findLast((child) => child?.type === ':');
  return body.type === 'block' && colon
    ? { start: colon.endIndex, end: body.parent?.endIndex ?? body.endIndex }
    : undefined;
}
