import { childrenOf } from '../common/parsing/definitions';
import {
  constructorFields,
  missingFrom,
  type NodeClass,
  type NodeField,
} from '../common/harness/node-classes';
import { withTree } from '../common/parsing/parser';
import type { BuildSource, EntryPoint } from '../common/building/runtime';
import { spanOf } from '../common/scanning/spans';

const leetCodeImports = [
  ...['java.util', 'java.util.function', 'java.util.stream', 'java.util.regex', 'java.util.concurrent'],
  ...['java.util.concurrent.atomic', 'java.util.concurrent.locks', 'java.io', 'java.text', 'javafx.util'],
]
  .map((name) => `import ${name}.*; `)
  .join('');
/** LeetCode itself wants an import for `BigInteger`, though code in its style often has none. */
const usualImports = `${leetCodeImports}import java.math.*; `;

/** The files to compile, by name. The solution keeps its line numbers. */
export async function sourcesOf(source: BuildSource): Promise<Record<string, string>> {
  const { code, conventions, definitions, nodeClasses, entries } = source;
  const declaration = /\bpackage\b/.test(code)
    ? await withTree('java', code, (root) => childrenOf(root, 'package_declaration').map(spanOf)[0])
    : undefined;
  const [head, body] = [code.slice(0, declaration?.end ?? 0), code.slice(declaration?.end ?? 0)];
  const checks = entries.flatMap(fitCheck);
  const nodes = missingFrom(definitions, nodeClasses).filter(({ name }) =>
    [code, ...checks].some((text) => text.includes(name)),
  );
  const support = [...nodes.map(nodeSource), ...checks];
  const imports = conventions.refusesAsLeetCode ? leetCodeImports : usualImports;
  return {
    'Solution.java': head + (conventions.implicitImports ? imports : '') + body,
    ...(support.length > 0 && {
      'Driver.java': `${declaration ? head.slice(declaration.start) : ''}${usualImports}\n${support.join('\n')}`,
    }),
  };
}

/** The harness calls by reflection. This call is never made: it fails to compile where LeetCode's would. */
function fitCheck({ owner, name, template }: EntryPoint, index: number): string[] {
  if (!template || !owner) return [];
  const { params, returns } = template.declared;
  const declared = [`${owner} solution`, ...params.map((type, at) => `${type} p${at}`)].join(', ');
  const call = `solution.${name}(${params.map((_, at) => `p${at}`).join(', ')})`;
  return [
    `class Driver${index} { ${returns} call(${declared}) throws Throwable { ${returns === 'void' ? '' : 'return '}${call}; } }`,
  ];
}

function nodeSource(node: NodeClass): string {
  const typeOf = ({ type }: NodeField): string =>
    ({ integer: 'int', boolean: 'boolean', node: node.name, nodes: `List<${node.name}>` })[type];
  const fields = node.fields.map(
    (field) =>
      `public ${typeOf(field)} ${field.name}${field.type === 'nodes' ? ' = new ArrayList<>()' : ''};`,
  );
  const constructors = constructorFields(node).map((given) => {
    const params = given.map((field) => `${typeOf(field)} ${field.name}`).join(', ');
    return `public ${node.name}(${params}) { ${given.map(({ name }) => `this.${name} = ${name};`).join(' ')} }`;
  });
  return `class ${node.name} { ${[...fields, ...constructors].join(' ')} }`;
}
