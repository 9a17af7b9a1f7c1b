import path from 'node:path';
import {
  literalOf,
  namesOf,
  type Debugger,
  type LiteralStyle,
  withLineBefore,
  type Standalone,
} from '../common/writing/standalone';

const style: LiteralStyle = { array: (items) => `[${items.join(', ')}]`, builder: (kind) => `build${kind}` };

export const javascriptDebugger: Debugger = {
  type: 'node',
  extension: '@builtin js-debug',
  launch: ({ file, node }) => ({
    configuration: {
      program: file,
      runtimeExecutable: node,
      env: { ELECTRON_RUN_AS_NODE: '1' },
      skipFiles: ['<node_internals>/**'],
    },
    // The workspace's own package.json would decide what kind of module the program is.
    built: [[path.join(path.dirname(file), 'package.json'), '{}\n']],
  }),
};

export const standalone: Standalone = {
  fileName: 'main.js',
  template: 'javascript/standalone.mustache',
  declare: ({ name, value, type }) => `const ${name} = ${literalOf(value, type, style)}`,
  call(call) {
    const { kind, name, owner } = call;
    if (kind === 'constructor') return `const instance = new ${owner}(${namesOf(call)})`;
    return `${kind === 'method' ? 'instance.' : owner ? `new ${owner}().` : ''}${name}(${namesOf(call)})`;
  },
  show(expression, { kind }) {
    if (kind === 'list-node') return `console.log(listText(${expression}))`;
    return kind === 'tree-node'
      ? `console.log(treeText(${expression}))`
      : `console.dir(${expression}, { depth: null })`;
  },
  // A file that is opened takes the lowest free descriptor.
  feed: (code, file) =>
    withLineBefore(
      code,
      /^(?!#!|['"]use strict)/m,
      `{ const fs = process.getBuiltinModule('fs'); fs.closeSync(0); fs.openSync(${file}); }`,
    ),
  debugger: javascriptDebugger,
};
