import { nodeClasses } from '../../languages/common/harness/node-classes';
import { isNodeKind, type ValueType } from '../../problem/signature';

/** A type much as LeetCode's messages write it, such as `integer[]`. */
export function describeType(type: ValueType): string {
  switch (type.kind) {
    case 'array':
      return `${describeType(type.of)}[]`;
    case 'set':
    case 'optional':
      return `${type.kind}<${describeType(type.of)}>`;
    case 'tuple':
      return `(${type.items.map(describeType).join(', ')})`;
    case 'map':
      return `map<${describeType(type.key)}, ${describeType(type.of)}>`;
    case 'record':
      return type.name || `{${type.fields.map(({ name }) => name).join(', ')}}`;
    case 'enum':
      return type.name || type.members.map(({ value }) => JSON.stringify(value)).join(' | ');
    case 'recursive':
      return type.name;
    case 'opaque':
      return type.text;
    case 'node-value':
      return 'a node';
    default:
      return isNodeKind(type.kind) ? nodeClasses[type.kind].name : type.kind;
  }
}
