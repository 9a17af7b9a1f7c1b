import {
  characterLiteral,
  literalOf,
  namesOf,
  type LiteralStyle,
  withLineBefore,
  type Standalone,
} from '../common/writing/standalone';
import { implicitPackages } from './sources';

const style: LiteralStyle = {
  array: (items) => `{${items.join(', ')}}`,
  scalar: characterLiteral,
  builder: (kind) => `build${kind}`,
};

export const standalone: Standalone = {
  fileName: 'main.go',
  template: 'go/standalone.mustache',
  declare({ name, value, type, declared }) {
    const literal = literalOf(value, type, style);
    return type.kind === 'array'
      ? `${name} := ${declared}${literal}`
      : `var ${name} ${declared} = ${literal}`;
  },
  call: (call) =>
    `${{ function: '', constructor: 'instance := ', method: 'instance.' }[call.kind]}${call.name}(${namesOf(call)})`,
  show: (expression, { kind }) =>
    `console.Println(${kind === 'list-node' ? `listText(${expression})` : kind === 'tree-node' ? `treeText(${expression})` : expression})`,
  // The package's variables are set in order, so this comes before any reader that is made of standard input.
  feed: (code, file) =>
    withLineBefore(
      code,
      /^(?:var|func|type|const)\b/m,
      `import caseFiles "os"\n\nvar _ = func() (err error) { caseFiles.Stdin, err = caseFiles.Open(${file}); return }()\n`,
    ),
  debugger: {
    type: 'go',
    extension: 'golang.go',
    launch: ({ file }) => ({ configuration: { mode: 'debug', program: file } }),
  },
  adapt(code) {
    const isLacking = (path: string): boolean =>
      new RegExp(`\\b${path.split('/').at(-1)}\\.[A-Z]`).test(code) && !code.includes(`"${path}"`);
    const imports = Object.keys(implicitPackages)
      .filter(isLacking)
      .map((path) => `import "${path}"\n`);
    return imports.join('') + code.replace(/^package \w+/m, '').replace(/^func main\(/m, 'func ownMain(');
  },
};
