import { classNamed } from '../common/parsing/definitions';
import { byDeclaration, textsOf, type Lookup } from '../common/projects/neighbours';
import { missingFrom, type NodeClass, type NodeField } from '../common/harness/node-classes';
import type { BuildSource, EntryPoint } from '../common/building/runtime';

/** What every new project imports by itself. */
export const projectUsings = ['', '.Collections.Generic', '.IO', '.Linq', '.Threading', '.Threading.Tasks'];
const leetCodeUsings = [
  '.Collections',
  '.Collections.Specialized',
  '.Numerics',
  '.Text',
  '.Text.RegularExpressions',
];

export const lookup: Lookup = {
  unknown: /error CS0(?:246|234|103): [^']*'(\w+)|error CS(?:1061|0117): .*? definition for '(\w+)/g,
  fileFor: byDeclaration(
    (file) => file.endsWith('.cs'),
    (name) =>
      String.raw`\b(?:class|interface|enum|record|struct|namespace [\w.]*) *\b${name}\b|\b(?:public|internal|private|protected) [^=(\n]*\b${name}\b`,
  ),
};

export function usingsSource(names: string[]): string {
  return names.map((name) => `global using System${name};\n`).join('');
}

/** The files to compile, by name, and under `symbol` the one name that is defined. `DEBUG` also turns off optimisation. */
export function sourcesOf(source: BuildSource, neighbours: string[]): Record<string, string> {
  const { code, definitions, nodeClasses, whole } = source;
  const { standalone, implicitImports } = source.conventions;
  const nodes = missingFrom(definitions, nodeClasses).filter(({ name }) => code.includes(name));
  const usings = usingsSource([...projectUsings, ...(implicitImports ? leetCodeUsings : [])]);
  return {
    'solution.cs': code,
    'support.cs': usings + nodes.map(nodeSource).join('\n'),
    ...textsOf(neighbours, source.project),
    symbol: whole?.isOnlineJudge ? 'ONLINE_JUDGE' : standalone ? 'DEBUG' : 'RELEASE',
  };
}

/** What the harness is told of an entry. `overload` counts the members of that name that are declared before it. */
export function targetOf(
  { kind, name, owner, arity, definition }: EntryPoint,
  { definitions }: BuildSource,
): object {
  const { constructors = [], methods = [] } = classNamed(definitions, owner ?? '') ?? {};
  const overloads = (kind === 'constructor' ? constructors : methods).filter((it) => it.name === name);
  const member = definition?.access ? `get_${name}` : name;
  return {
    kind,
    name: member,
    owner,
    arity,
    adopts: definition?.adopts,
    chains: definition?.chains,
    constant: definition?.access && kind === 'function' ? name : undefined,
    overload: definition ? overloads.indexOf(definition) : -1,
  };
}

function nodeSource({ name, fields }: NodeClass): string {
  const typeOf = ({ type }: NodeField): string =>
    ({ integer: 'int', boolean: 'bool', node: name, nodes: `IList<${name}>` })[type];
  const declared = fields.map((field) => `public ${typeOf(field)} ${field.name};`);
  const params = fields.map((field) => `${typeOf(field)} ${field.name} = default`);
  const body = fields.map(
    (it) => `this.${it.name} = ${it.name}${it.type === 'nodes' ? ` ?? new List<${name}>()` : ''};`,
  );
  return `public class ${name} { ${declared.join(' ')} public ${name}(${params.join(', ')}) { ${body.join(' ')} } }`;
}
