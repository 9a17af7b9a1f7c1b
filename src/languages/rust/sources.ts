import {
  childrenOf,
  classNamed,
  descendantsOf,
  fieldText,
  type Definition,
  type FunctionDefinition,
} from '../common/parsing/definitions';
import { withTree } from '../common/parsing/parser';
import { ownTypesOf, type BuildSource, type EntryPoint } from '../common/building/runtime';

/** Items may come in any order, so all that we add follows the solution, which keeps its line numbers. */
export function sourcesOf(source: BuildSource): Promise<Record<string, string>> {
  const { code, mode, nodeClasses, entries, conventions, definitions } = source;
  if (mode === 'stdin') return Promise.resolve({ 'solution.rs': code });
  return withTree('rust', code, (root) => {
    const types = new Map(
      childrenOf(root, 'struct_item', 'enum_item', 'type_item').map((node) => [
        fieldText(node, 'name'),
        node,
      ]),
    );
    const main = childrenOf(root, 'function_item')
      .map((node) => node.childForFieldName('name'))
      .find((name) => name?.text === 'main');
    const nodes = nodeClasses.flatMap(({ name, fields }) => {
      const macro = nodeMacros.get(name);
      if (!macro || !code.includes(name)) return [];
      const names = fields.map((field) => field.name);
      const carry = `assay::carry!(${name}: ${names.join()});`;
      const own = types.get(name);
      if (!own) return [`assay::${macro}!();`, carry];
      // A type of this name may be something else altogether.
      const ownNames = descendantsOf(own, 'field_identifier').map(({ text }) => text);
      return ownNames.sort().join() === names.sort().join() ? [carry] : [];
    });
    const solution = [
      main ? `${code.slice(0, main.startIndex)}Main${code.slice(main.endIndex)}` : code,
      conventions.implicitImports ? 'use assay::prelude::*;' : '',
      types.has('Solution') ? '' : 'pub struct Solution;',
      ...new Set(definitions.flatMap(({ scope }) => (scope ? `use self::${scope.join('::')}::*;` : []))),
      ...nodes,
      ...ownTypesOf(entries).map((type) =>
        type.kind === 'record'
          ? `assay::record!(${type.name}: ${type.fields.map(({ name }) => `r#${name}`).join()});`
          : `assay::members!(${type.name}: ${type.members.map(({ name }) => name).join()});`,
      ),
      'fn main() { assay::serve(&include!("driver.rs")) }',
    ];
    return {
      'solution.rs': solution.join('\n'),
      'driver.rs': `[${entries.map((it) => entrySource(it, definitions)).join(',\n')}]`,
    };
  });
}

const nodeMacros = new Map([
  ['ListNode', 'define_list_node'],
  ['TreeNode', 'define_tree_node'],
]);

function entrySource(
  { kind, name, owner: ownerName, arity, definition, template }: EntryPoint,
  definitions: Definition[],
): string {
  const { typeArguments } = classNamed(definitions, ownerName ?? '') ?? {};
  const owner = typeArguments ? `${ownerName}::<${typeArguments.join(', ')}>` : ownerName;
  const declared = (definition ?? template)?.declared.params ?? [];
  const args = Array.from({ length: arity }, (_, index) => {
    const type = definition?.params[index]?.type;
    const written = declared[index] ?? '_';
    return type?.kind === 'callback'
      ? callbackSource(written, type.arity, index)
      : argumentSource(written, index);
  });
  const passed = args.map(({ passed }) => passed).join(', ');
  // Where the problem has no template, the name is the other languages'.
  const snakeName = (definition ?? template) ? name : name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const constructed = definition?.adopts
    ? passed
    : settled(`${owner}::${definition?.name ?? 'new'}(${passed})`, definition);
  const made = definition || arity > 0 ? constructed : `${owner} {}`;
  const result = settled(
    `${kind === 'method' ? 'this.' : owner ? `${owner}::` : ''}${snakeName}${definition?.access ? '' : `(${passed})`}`,
    definition,
  );
  const call = {
    constructor: `call.keep::<${owner}>(Box::new(${made}));`,
    method: `let mut this = call.take::<${owner}>(); call.give(&${result}); ${definition?.consumesInstance ? '' : 'call.keep(this);'}`,
    function: `call.give(&${result});`,
  }[kind];
  return `|call: &mut assay::Call| { ${args.map(({ before }) => before).join('')}${call}${args.map(({ after }) => after).join('')} }`;
}

/** The expression that gives a call's value: awaited, taken out of its `Result`, and collected. */
function settled(call: string, definition?: FunctionDefinition): string {
  const returns = definition?.declared.returns ?? '';
  const awaited = definition?.isAsync ? `assay::results::wait(${call})` : call;
  const unwrapping = /^(\w+::)*Result\b/.test(returns) ? '.unwrap_or_else(|error| assay::raise!(error))' : '';
  return awaited + unwrapping + (/\bIterator\s*</.test(returns) ? '.collect::<Vec<_>>()' : '');
}

interface ArgumentSource {
  before: string;
  passed: string;
  after: string;
}

function callbackSource(type: string, arity: number, index: number): ArgumentSource {
  const names = Array.from({ length: arity }, (_, at) => `p${at}`);
  const closure = `move |${names.join()}| a${index}.result(&[${names.map((it) => `&${it}`).join()}])`;
  const borrow = /^&\s*(mut\s)?/.exec(type)?.[0] ?? '';
  return { before: `let a${index} = call.callback(${index}); `, passed: `${borrow}${closure}`, after: '' };
}

/** A borrowed parameter needs an owner to borrow from. */
function argumentSource(type: string, index: number): ArgumentSource {
  const [, borrow = '', referent = ''] = /^(&(?:'\w+\s)?(?:\s*mut\s)?)?\s*(?!\s)(.*)$/s.exec(type) ?? [];
  const owned = borrow
    ? referent
        .replace(/^str$/, 'String')
        .replace(/^\[([^;]*)\]$/s, (_, item: string) => `Vec<${isSpelledOut(item) ? item : '_'}>`)
        .replace(/\s+/g, ' ')
    : isSpelledOut(type)
      ? type
      : '_';
  const isMutable = borrow.includes('mut');
  return {
    before: `let mut a${index}: ${owned} = call.get(${index}); `,
    passed: `${isMutable ? '&mut ' : borrow && '&'}a${index}`,
    after: isMutable ? ` call.show(${index}, &a${index});` : '',
  };
}

/** A generic function leaves nothing to infer a type from, so one that is made of standard names is written. */
function isSpelledOut(type: string): boolean {
  return /^(?:i64|String|Vec|Option|[<>(), ])+$/.test(type);
}
