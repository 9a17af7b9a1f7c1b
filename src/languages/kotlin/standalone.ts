import { formatValue } from '../../problem/values';
import {
  characterLiteral,
  literalOf,
  namesOf,
  withLineAfter,
  type LiteralStyle,
  type Standalone,
} from '../common/writing/standalone';
import { escaped } from './spelling';

/** The declared type decides, level by level, which function makes a sequence. */
function styleFor(declared: string): LiteralStyle {
  return {
    array(items, _, depth) {
      const [name = ''] = declared.split('<')[depth]?.match(/\w+/) ?? [];
      const maker = name.endsWith('Array') ? name.charAt(0).toLowerCase() + name.slice(1) : 'arrayList';
      return `${maker}Of(${items.join(', ')})`;
    },
    scalar(value, type) {
      const text = formatValue(value);
      if (type.kind === 'string') return text.replaceAll('$', '\\$');
      if (type.kind === 'double') return /[.e]/.test(text) ? text : `${text}.0`;
      return type.kind === 'long' ? `${text}L` : characterLiteral(value, type);
    },
    builder: (kind) => `build${kind}Node`,
  };
}

export const standalone: Standalone = {
  fileName: 'Main.kt',
  template: 'kotlin/standalone.mustache',
  declare: ({ name, value, type, declared }) =>
    `val ${escaped(name)}: ${declared} = ${literalOf(value, type, styleFor(declared))}`,
  call(call) {
    const { kind, name, owner } = call;
    const args = escaped(namesOf(call));
    if (kind === 'constructor') return `val instance = ${owner}(${args})`;
    return `${kind === 'method' ? 'instance.' : owner ? `${owner}().` : ''}${name}(${args})`;
  },
  show: (expression, { kind }) =>
    kind === 'list-node' || kind === 'tree-node' ? `println(textOf(${expression}))` : `show(${expression})`,
  // A file's properties are set in order, so this comes before any reader that is made of standard input.
  feed: (code, file) =>
    withLineAfter(
      code,
      /^(?:@file:|package |import ).*\n/gm,
      `private val caseInput = System.setIn(java.io.FileInputStream(${file.replaceAll('$', '\\$')}))`,
    ),
  adapt: (code) => code.replace(/^[ \t]*package .*$/m, ''),
};
