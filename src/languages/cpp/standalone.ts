import {
  characterLiteral,
  literalOf,
  namesOf,
  type LiteralStyle,
  type Standalone,
} from '../common/writing/standalone';

const style: LiteralStyle = {
  array: (items) => `{${items.join(', ')}}`,
  // Two bare strings in braces would be taken for the two ends of one.
  scalar: (value, type) =>
    type.kind === 'string' ? `${JSON.stringify(value)}s` : characterLiteral(value, type),
  builder: (kind) => `build${kind}`,
};

export const standalone: Standalone = {
  fileName: 'main.cpp',
  template: 'cpp/standalone.mustache',
  declare: ({ name, value, type, declared }) =>
    `${declared.replace(/\bconst\b|&/g, '').trim()} ${name} = ${literalOf(value, type, style)}`,
  call(call) {
    const { kind, name, owner } = call;
    if (kind === 'constructor') return `auto instance = ${owner}(${namesOf(call)})`;
    return `${kind === 'method' ? 'instance.' : owner ? `${owner}().` : ''}${name}(${namesOf(call)})`;
  },
  show: (expression) => `cout << boolalpha << ${expression} << endl`,
  adapt: (code) => code.replace(/\bint main\s*\(/, 'int ownMain('),
  feed: (code, file) =>
    `#include <cstdio>\nstatic std::FILE* const caseInput = std::freopen(${file}, "r", stdin);\n${code}`,
};
