import type { Node } from '@vscode/tree-sitter-wasm';
import {
  childrenOf,
  classNamed,
  descendantsOf,
  fieldText,
  type Definition,
} from '../common/parsing/definitions';
import { missingFrom, type NodeClass } from '../common/harness/node-classes';
import { withTree } from '../common/parsing/parser';
import type { BuildSource, EntryPoint } from '../common/building/runtime';
import { masked, spanOf } from '../common/scanning/spans';

/** The packages that a solution may use without importing them, each with a name that it exports. */
export const implicitPackages: Record<string, string> = {
  bufio: 'NewReader',
  bytes: 'Equal',
  cmp: 'Less[int]',
  'container/heap': 'Init',
  'container/list': 'New',
  'container/ring': 'New',
  errors: 'New',
  fmt: 'Sprint',
  'index/suffixarray': 'New',
  io: 'EOF',
  maps: 'Clone[map[int]int]',
  math: 'Abs',
  'math/big': 'NewInt',
  'math/bits': 'Len',
  'math/rand': 'Int',
  os: 'Exit',
  reflect: 'TypeOf',
  regexp: 'Compile',
  slices: 'Max[[]int]',
  sort: 'Ints',
  strconv: 'Itoa',
  strings: 'Join',
  sync: 'NewCond',
  time: 'Now',
  unicode: 'IsDigit',
  'unicode/utf8': 'RuneLen',
};

export interface Sources {
  files: Record<string, string>;
  /** What the solution imports for itself. */
  imports: string[];
}

export function importsOf(code: string): Promise<string[]> {
  return withTree('go', code, (root) =>
    descendantsOf(root, 'import_spec').map((spec) => fieldText(spec, 'path').slice(1, -1)),
  );
}

/** The package in which the code is built, and the path by which that imports the harness. */
export interface GoPackage {
  name: string;
  harness: string;
  /** Whether it needs no `main` of ours. */
  hasMain?: boolean;
}

export function sourcesOf(
  source: BuildSource,
  home: GoPackage = { name: 'main', harness: 'assay' },
): Promise<Sources> {
  return withTree('go', source.code, (root) => {
    const specs = descendantsOf(root, 'import_spec');
    const imports = specs.map((spec) => fieldText(spec, 'path').slice(1, -1));
    const taken = new Set([
      ...specs.map((spec, index) => fieldText(spec, 'name') || baseOf(imports[index] ?? '')),
      ...globalsOf(root),
    ]);
    const used = (source.conventions.implicitImports ? qualifiersIn(root) : []).filter(
      (name) => !taken.has(name),
    );
    const added = Object.entries(implicitPackages).filter(([path]) => used.includes(baseOf(path)));
    const solution = [
      `package ${home.name}`,
      ...added.map(([path]) => `import "${path}"`),
      '//line solution.go:1:1',
      // Go takes a build constraint only above the package's name.
      masked(
        source.code,
        childrenOf(root, 'package_clause', 'comment')
          .filter(({ type, text }) => type !== 'comment' || /^\/\/ ?(go:|\+)build\b/.test(text))
          .flatMap((it) => (it.nextSibling?.type === ';' ? [it, it.nextSibling] : it))
          .map(spanOf),
      ),
      // A local variable may have had a package's name, and Go refuses an import that is not used.
      ...added.map(([path, member]) => `var _ = ${baseOf(path)}.${member}`),
    ];
    const files = {
      'solution.go': `${solution.join('\n')}\n`,
      'support.go': supportSource(source, root, home),
    };
    return { files, imports };
  });
}

/** Serves from the last `init`, so that a `main` of the solution's own is never reached. */
function supportSource(
  { mode, definitions, nodeClasses, entries }: BuildSource,
  root: Node,
  home: GoPackage,
): string {
  const sentinels = childrenOf(root, 'var_declaration')
    .flatMap((node) =>
      [node, ...childrenOf(node, 'var_spec_list')].flatMap((it) => childrenOf(it, 'var_spec')),
    )
    .map((spec) => fieldText(spec, 'name'))
    .filter((name) => /^[eE]rr[A-Z]/.test(name));
  const serving = [
    `func init() { assay.Sentinels = map[string]interface{}{${sentinels.map((name) => `"${name}": ${name}`).join(', ')}} }`,
    'func init() { assay.Serve([]assay.Entry{',
    '//line driver.go:1:1',
    ...entries.map(
      (entry) =>
        `{Kind: "${entry.kind}", Target: ${targetSource(entry, definitions)}, Chains: ${entry.definition?.chains === true}},`,
    ),
    '}) }',
  ];
  return [
    `package ${home.name}`,
    mode === 'calls' ? `import assay "${home.harness}"` : '',
    ...missingFrom(definitions, nodeClasses).map(nodeSource),
    mode === 'stdin' || home.hasMain || definitions.some(({ name }) => name === 'main')
      ? ''
      : 'func main() {}',
    ...(mode === 'calls' ? serving : []),
    '',
  ].join('\n');
}

function targetSource(
  { kind, name, owner = '', arity, definition }: EntryPoint,
  definitions: Definition[],
): string {
  const type = instanceOf(classNamed(definitions, owner) ?? { name: owner });
  if (definition?.adopts) return `func(value ${type}) *${type} { return &value }`;
  if (definition?.access && kind === 'function') return `func() interface{} { return ${name} }`;
  if (definition?.access) return `func(this *${type}) interface{} { return this.${name} }`;
  if (kind === 'method') return `(*${type}).${name}`;
  if (definition) return instanceOf(definition);
  return kind === 'function' ? name : arity > 0 ? 'Constructor' : `func() *${type} { return new(${type}) }`;
}

function instanceOf({ name, typeArguments }: Pick<Definition, 'name' | 'typeArguments'>): string {
  return typeArguments ? `${name}[${typeArguments.join(', ')}]` : name;
}

function nodeSource({ name, fields }: NodeClass): string {
  const types = { integer: 'int', boolean: 'bool', node: `*${name}`, nodes: `[]*${name}` };
  const declared = fields.map(
    (field) => `${field.name.charAt(0).toUpperCase()}${field.name.slice(1)} ${types[field.type]}`,
  );
  return `type ${name} struct { ${declared.join('; ')} }`;
}

function qualifiersIn(root: Node): string[] {
  const selections = descendantsOf(root, 'selector_expression', 'qualified_type').map(
    ({ firstChild }) => firstChild,
  );
  return [...new Set(selections.flatMap((node) => (node?.type.endsWith('identifier') ? node.text : [])))];
}

function globalsOf(root: Node): string[] {
  const specs = childrenOf(root, 'var_declaration', 'const_declaration', 'type_declaration').flatMap((node) =>
    descendantsOf(node, 'var_spec', 'const_spec', 'type_spec'),
  );
  return [...specs, ...childrenOf(root, 'function_declaration')].flatMap((node) =>
    node.childrenForFieldName('name').map((name) => name?.text ?? ''),
  );
}

function baseOf(path: string): string {
  return (
    path
      .replace(/\/v\d+$/, '')
      .split('/')
      .at(-1) ?? ''
  );
}
