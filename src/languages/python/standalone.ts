import {
  literalOf,
  namesOf,
  withLineAfter,
  type LiteralStyle,
  type Standalone,
} from '../common/writing/standalone';

const words: Record<string, string> = { true: 'True', false: 'False' };

const style: LiteralStyle = {
  array: (items) => `[${items.join(', ')}]`,
  scalar: (value) =>
    value === null ? 'None' : typeof value === 'boolean' ? words[String(value)] : undefined,
  builder: (kind) => `build_${kind.toLowerCase()}`,
};

export const standalone: Standalone = {
  fileName: 'main.py',
  template: 'python/standalone.mustache',
  declare: ({ name, value, type }) => `${name} = ${literalOf(value, type, style)}`,
  call(call) {
    const { kind, name, owner } = call;
    if (kind === 'constructor') return `instance = ${owner}(${namesOf(call)})`;
    return `${kind === 'method' ? 'instance.' : owner ? `${owner}().` : ''}${name}(${namesOf(call)})`;
  },
  show: (expression) => `print(${expression})`,
  feed: (code, file) =>
    withLineAfter(code, /^from __future__ .*\n/gm, `import os; os.dup2(os.open(${file}, os.O_RDONLY), 0)`),
  debugger: {
    type: 'debugpy',
    extension: 'ms-python.debugpy',
    launch: ({ file }) => ({ configuration: { program: file, console: 'internalConsole' } }),
  },
};
