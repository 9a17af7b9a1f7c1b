import type { RecordType } from '../../problem/signature';
import { classNamed, type Definition } from '../common/parsing/definitions';
import {
  constructorFields,
  missingFrom,
  type NodeClass,
  type NodeField,
} from '../common/harness/node-classes';
import { ownTypesOf, type BuildSource, type EntryPoint } from '../common/building/runtime';
import { cStyle, withoutComments } from '../common/scanning/comments';

/** The file that is compiled. It includes the solution, which so keeps its own name and line numbers. */
export function mainSource({
  code,
  mode,
  conventions: { standalone },
  definitions,
  nodeClasses,
  suppliedNodes = [],
  entries,
}: BuildSource): string {
  const isSelfSufficient = standalone && /^[ \t]*#\s*include\b/m.test(code);
  const isMissing = ({ name }: NodeClass): boolean =>
    code.includes(name) &&
    !new RegExp(`^(typedef +)?(struct|class) +${name}\\s*\\{`, 'm').test(withoutComments(code, cStyle));
  const missing = missingFrom(definitions, nodeClasses).filter(isMissing);
  return [
    isSelfSufficient ? '' : 'using namespace std;',
    ...nodeClasses.filter((it) => missing.includes(it) || suppliedNodes.includes(it.name)).map(nodeSource),
    '#include "solution.cpp"',
    ...hoisted(definitions),
    ...ownTypesOf(entries).flatMap((type) => (type.kind === 'record' ? fieldsSource(type, definitions) : [])),
    ...(mode === 'calls'
      ? serving(
          entries.map((it) => entrySource(it, definitions)),
          standalone,
        )
      : []),
    '',
  ].join('\n');
}

/** Serves from the last static initialiser, so that a `main` of the solution's own is never reached. */
function serving(entries: string[], catches: boolean): string[] {
  return [
    `static const bool assay_served = assay::serve(${catches}, {`,
    '#line 1 "driver.cpp"',
    ...entries,
    '});',
  ];
}

/** Lets what stands in a namespace or a class go by its own name. */
function hoisted(definitions: Definition[]): string[] {
  const isClass = (name = ''): boolean => classNamed(definitions, name) !== undefined;
  const lines = definitions.flatMap(({ name, scope, isInternal }) => {
    if (!scope || isInternal) return [];
    if (!isClass(scope.at(-1))) return `using namespace ${scope.join('::')};`;
    const isUnique = definitions.filter((it) => it.name === name).length === 1;
    const isInTemplate = scope.some((outer) => classNamed(definitions, outer)?.typeArguments);
    return isUnique && !isInTemplate ? `using ${name} = ${scope.join('::')}::${name};` : [];
  });
  return [...new Set(lines)];
}

function entrySource(
  { kind, name, owner: ownerName = '', arity, definition, template }: EntryPoint,
  definitions: Definition[],
): string {
  const { typeArguments } = classNamed(definitions, ownerName) ?? {};
  const owner = typeArguments ? `${ownerName}<${typeArguments.join(', ')}>` : ownerName;
  const known = template ?? definition;
  const args = Array.from({ length: arity }, (_, index) => {
    const type = known?.params[index]?.type.kind ?? 'unknown';
    // An alias of the solution's own may not be visible here; then the call deduces the type.
    return type === 'opaque' || type === 'unknown'
      ? `assay_call[${index}]`
      : `assay_call.get<${known?.declared.params[index]?.replace(/\s+/g, ' ')}>(${index})`;
  }).join(', ');
  const callee = kind === 'method' ? `assay_call.instance<${owner}>().${name}` : `${owner}::${name}`;
  const body =
    kind === 'constructor'
      ? `assay_call.keep(new ${owner}(${args}))`
      : `assay_call.give([&] { return ${callee}${definition?.access ? '' : `(${args})`}; })`;
  return `[](assay::Call& assay_call) { ${body}; },`;
}

/** C++ cannot list a struct's fields by itself. */
function fieldsSource({ name, fields }: RecordType, definitions: Definition[]): string {
  const taken = classNamed(definitions, name)?.constructors[0]?.declared.params;
  const blanks = (taken ?? fields.map((field) => `decltype(T::${field.name})`)).map(
    (type) => `assay::blank<${type}>()`,
  );
  const visits = fields.map((field) => `visit("${field.name}", value.${field.name});`);
  return `template <> struct assay::Fields<${name}> { static constexpr bool isRecord = true;
    template <class T> static T blank() { return T{${blanks.join(', ')}}; }
    static void each(auto& value, auto visit) { ${visits.join(' ')} } };`;
}

function nodeSource(node: NodeClass): string {
  const typeOf = ({ type }: NodeField): string =>
    ({ integer: 'int', boolean: 'bool', node: `${node.name}*`, nodes: `std::vector<${node.name}*>` })[type];
  const fields = node.fields.map((field) => `${typeOf(field)} ${field.name}{};`);
  const constructors = constructorFields(node).map((given) => {
    const params = given.map((field) => `${typeOf(field)} ${field.name}`).join(', ');
    const initialisers = given.map(({ name }) => `${name}(${name})`).join(', ');
    return `${node.name}(${params}) ${initialisers && `: ${initialisers}`} {}`;
  });
  return `struct ${node.name} { ${[...fields, ...constructors].join(' ')} };`;
}
