import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, fieldText } from '../common/parsing/definitions';
import { probeBlocks, type Instrumenter, type Probes } from '../common/writing/probes';
import { namesIn } from './variables';

/** Under names that the code cannot have taken. */
const imports = ['encoding/json', 'fmt', 'os', 'reflect', 'sync']
  .map((name) => `import assay${name.split('/').at(-1)} "${name}"; `)
  .join('');

export const instrument: Instrumenter = (root, probes) => {
  const first = childrenOf(root).find(({ type }) => type !== 'package_clause');
  probes.insert(first?.startIndex ?? root.endIndex, imports);
  probeBlocks(root, probes, {
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
    lists: ['statement_list'],
    // A `goto` would pass by a probe before its label.
    inert: /^(labeled_statement|empty_statement|(const|type)_declaration)$/,
    mark: (statement) => `assayRan(${statement});`,
    compare: (site, left, right) => `assayCompare(${site}, ${left}, ${right})`,
  });
  probes.insert(root.endIndex, `\n${probes.support('go', 'probes.go')}`);
  if (probes.options.withCalls) recordCalls(root, probes);
};

function recordCalls(root: Node, probes: Probes): void {
  probes.insert(root.endIndex, probes.support('go', 'recorder.go'));
  for (const node of childrenOf(root, 'function_declaration', 'method_declaration')) {
    const [body, result] = [node.childForFieldName('body'), node.childForFieldName('result')];
    if (!body) continue;
    const [receiver] = childrenOf(node.childForFieldName('receiver'));
    const owner = /\w+/.exec(fieldText(receiver, 'type'))?.[0];
    const valuesOf = (declaration?: Node): string[] => {
      const names = declaration ? namesIn(declaration) : [];
      return names.length > 0 ? names.map((it) => (it === '_' ? 'nil' : it)) : ['nil'];
    };
    const isList = result?.type === 'parameter_list';
    const results = (isList ? childrenOf(result) : result ? [result] : []).flatMap((it, at) => {
      if (isList && namesIn(it).length > 0) return valuesOf(it);
      probes.wrap(it, `${isList ? '' : '('}assayResult${at} `, isList ? '' : ')');
      return `assayResult${at}`;
    });
    const args = [
      JSON.stringify([owner ?? [], fieldText(node, 'name')].flat().join('.')),
      ...[receiver, ...childrenOf(node.childForFieldName('parameters'))].flatMap(valuesOf),
    ];
    const addresses = results.map((it) => (it === 'nil' ? it : `&${it}`));
    probes.insert(body.startIndex + 1, ` defer assayRecord(${args.join(', ')})(${addresses.join(', ')}); `);
  }
}
