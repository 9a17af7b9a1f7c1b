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
      return type.endsWith('[]') ? `new ${type} {${items.join(', ')}}` : `listOf(${items.join(', ')})`;
    },
    scalar: (value, type) =>
      type.kind === 'long'
        ? `${formatValue(value)}L`
        : type.kind === 'double'
          ? `${formatValue(value)}d`
          : characterLiteral(value, type),
    builder: (kind) => `build${kind}`,
  };
}

const imports = /^[ \t]*import [^;]*;/gm;

export const standalone: Standalone = {
  fileName: 'Main.java',
  template: 'java/standalone.mustache',
  declare: ({ name, value, type, declared }) =>
    `${declared} ${name} = ${literalOf(value, type, styleFor(declared))}`,
  call(call) {
    const { kind, name, owner } = call;
    if (kind === 'constructor') return `${owner} instance = new ${owner}(${namesOf(call)})`;
    return `${kind === 'method' ? 'instance' : `new ${owner}()`}.${name}(${namesOf(call)})`;
  },
  show: (expression, { kind }) =>
    kind === 'list-node' || kind === 'tree-node'
      ? `System.out.println(textOf(${expression}))`
      : `show(${expression})`,
  imports,
  feed(code, file) {
    const classes = [
      ...code.slice(0, code.search(/\bvoid\s+main\s*\(/)).matchAll(/^(?:\w+ )*class\s+(\w+)/gm),
    ];
    const owner = classes.at(-1)?.[1] ?? 'Main';
    // The file's first class is the one that starts, and the solution's must not load before its input is there.
    const renamed = (name: string): string => (name === 'Main' ? 'OwnMain' : name);
    const rest = asPartOfMain(code)
      .replace(imports, '')
      .replace(/"(?:[^"\\\n]|\\.)*"|\bMain\b/g, renamed);
    return `${code.match(imports)?.join('\n') ?? ''}

public class Main {
    public static void main(String[] commandLine) throws Throwable {
        System.setIn(new java.io.FileInputStream(${file}));
        ${renamed(owner)}.main(commandLine);
    }
}

${rest.trimStart()}`;
  },
  debugger: {
    type: 'java',
    extension: 'vscjava.vscode-java-debug',
    launch: ({ file }) => ({ configuration: { mainClass: file, console: 'internalConsole' } }),
  },
  adapt: asPartOfMain,
};

/** Only Main may be public in its file. */
function asPartOfMain(code: string): string {
  return code.replace(/^[ \t]*package .*;$/m, '').replace(/^public (?=(final )?class )/gm, '');
}
