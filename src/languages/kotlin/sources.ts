import { childrenOf } from '../common/parsing/definitions';
import { sourcePathOf } from '../java/modules';
import { byDeclaration, textsOf, type Lookup } from '../common/projects/neighbours';
import { missingFrom, type NodeClass, type NodeField } from '../common/harness/node-classes';
import { withTree } from '../common/parsing/parser';
import type { BuildSource } from '../common/building/runtime';

const leetCodeImports = ['java.util', 'java.math', 'kotlin.math']
  .map((name) => `import ${name}.*; `)
  .join('');

export const lookup: Lookup = {
  // The compiler quotes an import of which it knows not even the package.
  unknown: /(?:unresolved reference|cannot access class)\W+(?:\w+\.)*(\w+)|^import [\w.]+\.(\w+)/gim,
  fileFor: byDeclaration(
    (file) => /\.(kt|java)$/.test(file),
    (name) =>
      String.raw`^(?:\w+ +)*(?:class|interface|object|enum|record|typealias|fun|va[lr]) +(?:<.*> *)?(?:\S+\.)?${name}\b`,
  ),
};

/** The files to compile, by name. The solution keeps its line numbers. */
export function sourcesOf(source: BuildSource, files: string[]): Promise<Record<string, string>> {
  const { code, conventions, definitions, nodeClasses } = source;
  return withTree('kotlin', code, (root) => {
    const header = childrenOf(root, 'package_header')[0]?.text ?? '';
    const start =
      childrenOf(root).find(({ type }) => !/^(file_annotation|package_header)$/.test(type))?.startIndex ?? 0;
    const neighbours = textsOf(files, source.project);
    const nodes = missingFrom(definitions, nodeClasses).filter(
      ({ name }) =>
        code.includes(name) && !Object.keys(neighbours).some((file) => file.endsWith(`.${name}.kt`)),
    );
    const imported =
      code.slice(0, start) + (conventions.implicitImports ? leetCodeImports : '') + code.slice(start);
    return {
      // Another name for the file's class would hide its functions.
      'Solution.kt': imported.replace(/@file:\s*JvmName\(.*?\)/, ''),
      ...neighbours,
      ...(source.project && files.some((it) => it.endsWith('.java')) && sourcePathOf(source.project)),
      ...(nodes.length > 0 && { 'Nodes.kt': [header, ...nodes.map(nodeSource)].join('\n') }),
    };
  });
}

/** As on LeetCode, the constructor takes the values, and the links are set afterwards. */
function nodeSource({ name, fields }: NodeClass): string {
  const declared = (field: NodeField): string => {
    const list =
      field.name === 'children' ? `List<${name}?> = listOf()` : `ArrayList<${name}?> = ArrayList()`;
    return `var \`${field.name}\`: ${{ integer: 'Int', boolean: 'Boolean', node: `${name}? = null`, nodes: list }[field.type]}`;
  };
  const isLink = ({ type }: NodeField): boolean => type.startsWith('node');
  const values = fields.filter((field) => !isLink(field));
  return `class ${name}(${values.map(declared).join(', ')}) { ${fields.filter(isLink).map(declared).join('; ')} }`;
}
