import { formatValue } from '../../problem/values';
import {
  characterLiteral,
  literalOf,
  namesOf,
  type LiteralStyle,
  type Standalone,
} from '../common/writing/standalone';

/** The declared type decides, level by level, between an array and a list. */
function styleFor(declared: string): LiteralStyle {
  return {
    array(items, _, depth) {
      let type = declared.replace(/\s/g, '');
      for (let level = 0; level < depth; level++)
        type = type.endsWith('[]') ? type.slice(0, -2) : type.replace(/^[\w.]+<|>$/g, '');
      return `new ${type.endsWith('[]') ? type : type.replace(/^[\w.]+/, 'List')} {${items.join(', ')}}`;
    },
    scalar: (value, type) =>
      type.kind === 'double' ? `${formatValue(value)}d` : characterLiteral(value, type),
    builder: (kind) => `Build${kind}`,
  };
}

export const standalone: Standalone = {
  fileName: 'Program.cs',
  template: 'csharp/standalone.mustache',
  declare: ({ name, value, type, declared }) =>
    `${declared} ${name} = ${literalOf(value, type, styleFor(declared))}`,
  call(call) {
    const { kind, name, owner } = call;
    if (kind === 'constructor') return `var instance = new ${owner}(${namesOf(call)})`;
    return `${kind === 'method' ? 'instance' : `new ${owner}()`}.${name}(${namesOf(call)})`;
  },
  show: (expression, { kind }) =>
    kind === 'list-node' || kind === 'tree-node' ? `Show(ValuesOf(${expression}))` : `Show(${expression})`,
  feed: (
    code,
    file,
  ) => `${code.replace(/\b(System\.)?Console\.OpenStandardInput\(\d*\)/g, () => `System.IO.File.OpenRead(${file})`)}
static class CaseInput {
    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Feed() => System.Console.SetIn(System.IO.File.OpenText(${file}));
}
`,
};
