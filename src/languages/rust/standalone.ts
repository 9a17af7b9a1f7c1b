import { formatValue } from '../../problem/values';
import { snakeCase } from '../common/writing/spelling';
import {
  characterLiteral,
  literalOf,
  type LiteralStyle,
  type Standalone,
} from '../common/writing/standalone';

const style: LiteralStyle = {
  array: (items) => `vec![${items.join(', ')}]`,
  scalar: (value, type) =>
    type.kind === 'string'
      ? `${formatValue(value)}.to_string()`
      : type.kind === 'double'
        ? `${formatValue(value)}f64`
        : characterLiteral(value, type),
  builder: (kind) => `build_${kind.toLowerCase()}`,
};

export const standalone: Standalone = {
  fileName: 'main.rs',
  template: 'rust/standalone.mustache',
  declare: ({ name, value, type }) => `let mut ${snakeCase(name)} = ${literalOf(value, type, style)}`,
  call({ kind, name, owner, args }) {
    const passed = args
      .map((arg) => (/^&(mut )?/.exec(arg.declared)?.[0] ?? '') + snakeCase(arg.name))
      .join(', ');
    if (kind === 'constructor') return `let mut instance = ${owner}::new(${passed})`;
    return `${kind === 'method' ? 'instance.' : owner ? `${owner}::` : ''}${name}(${passed})`;
  },
  show(expression, { kind }) {
    const value = /^\w+$/.test(expression) ? snakeCase(expression) : expression;
    if (kind !== 'list-node' && kind !== 'tree-node') return `println!("{:?}", ${value})`;
    return `println!("{}", ${kind.replace('-node', '_text')}(&${value}))`;
  },
  feed: (code, file) => `${code.replace(/^(pub )?fn main\(/m, 'fn own_main(')}
fn main() -> impl std::process::Termination {
    let input = std::fs::File::open(${file}).unwrap();
    #[cfg(unix)]
    unsafe {
        extern "C" { fn dup2(from: i32, to: i32) -> i32; }
        dup2(std::os::fd::AsRawFd::as_raw_fd(&input), 0);
    }
    #[cfg(windows)]
    unsafe {
        extern "system" { fn SetStdHandle(which: u32, handle: std::os::windows::io::RawHandle) -> i32; }
        SetStdHandle(-10i32 as u32, std::os::windows::io::AsRawHandle::as_raw_handle(&input));
    }
    own_main()
}
`,
  adapt: (code) =>
    (/\bstruct Solution\b/.test(code) ? '' : 'struct Solution;\n\n') +
    code.replace(/^fn main\(/m, 'fn own_main('),
};
