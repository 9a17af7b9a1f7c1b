import { readFile } from 'node:fs/promises';
import path from 'node:path';
import Mustache from 'mustache';
import { UserError } from '../errors';
import {
  classNamed,
  type Definition,
  type FunctionDefinition,
} from '../languages/common/parsing/definitions';
import { definitionsOf } from '../languages/common/parsing/program';
import { languageNamed } from '../languages/registry';
import type { StandaloneCall, Standalone, Variable } from '../languages/common/writing/standalone';
import { assetPath } from '../paths';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import {
  plainName,
  typesOf,
  type Callable,
  type ClassSignature,
  type FunctionSignature,
} from '../problem/signature';
import type { Value } from '../problem/values';
import { readInput } from './cases';
import { signatureOf } from '../execution/signature-of';

const writableKinds = [
  'integer',
  'long',
  'double',
  'boolean',
  'string',
  'character',
  'array',
  'list-node',
  'tree-node',
  'void',
  'unknown',
];

/** The files of a program that runs a solution on one input, for a debugger. They are to be put in `folder`, and the program is first. */
export async function standaloneCase(
  problem: Problem,
  program: Program,
  input: string,
  folder = '.',
): Promise<[name: string, text: string][]> {
  const { standalone } = languageNamed(program.language);
  const signature = await signatureOf(problem, program);
  if (standalone && signature.shape === 'stdin') {
    const inputFile = signature.inputFile ?? 'input.txt';
    return [
      [standalone.fileName, standalone.feed(program.code, JSON.stringify(path.join(folder, inputFile)))],
      [inputFile, readInput(signature, input) as string],
    ];
  }

  const isCalled = signature.shape === 'class' || (signature.shape === 'function' && !signature.wiring);
  if (!standalone || !isCalled || !typesOf(signature).every(({ kind }) => writableKinds.includes(kind))) {
    throw new UserError(
      'Only functions and classes over plain values, lists and binary trees can be written as a standalone program.',
    );
  }
  const definitions = await definitionsOf(program);
  const values = readInput(signature, input) as Value[];
  const statements =
    signature.shape === 'class'
      ? classStatements(signature, definitions, values, standalone)
      : functionStatements(signature, definitions, values, standalone);

  const [list, tree] = ['list-node', 'tree-node'].map((wanted) =>
    typesOf(signature).some(({ kind }) => kind === wanted),
  );
  const lacks = (name: string): boolean => !definitions.some((definition) => definition.name === name);
  const code = standalone.adapt?.(program.code) ?? program.code;
  const { imports } = standalone;
  const view = {
    code: (imports ? code.replace(imports, '') : code).trim(),
    imports: imports && code.match(imports),
    statements,
    list,
    tree,
    nodes: list || tree,
    definesList: list && lacks('ListNode'),
    definesTree: tree && lacks('TreeNode'),
  };
  const template = await readFile(assetPath('languages', standalone.template), 'utf8');
  return [
    [
      standalone.fileName,
      Mustache.render((standalone.header ?? '') + template, view, {}, { escape: String }),
    ],
  ];
}

/** Where a debugger should first stop in such a program: the line, from 0, after the one that opens the solution. */
export async function entryLineOf(
  problem: Problem,
  program: Program,
  solution: Program,
): Promise<number | undefined> {
  const signature = await signatureOf(problem, solution);
  if (signature.shape !== 'function' && signature.shape !== 'class') return undefined;
  const definitions = await definitionsOf(program);
  const holder = classNamed(
    definitions,
    signature.shape === 'class' ? signature.name : (signature.owner ?? 'Solution'),
  );
  const entry =
    signature.shape === 'class'
      ? (holder?.constructors.at(-1) ?? holder?.methods[0])
      : (named(holder?.methods ?? [], signature.name) ?? named(definitions, signature.name));
  if (!entry) return undefined;
  const opening = Math.max(entry.range.start, program.code.indexOf(entry.name, entry.range.start));
  return program.code.slice(0, Math.min(opening, entry.range.end)).split('\n').length;
}

function functionStatements(
  signature: FunctionSignature,
  definitions: Definition[],
  values: Value[],
  standalone: Standalone,
): string[] {
  const holder = classNamed(definitions, signature.owner ?? 'Solution');
  const method = named(holder?.methods ?? [], signature.name);
  const definition = method ?? named(definitions, signature.name);
  if (!definition) throw new UserError(`The solution does not define ${signature.name}.`);
  const args = variablesOf(signature, definition, values, '');
  const call = standalone.call({
    kind: 'function',
    name: definition.name,
    owner: method && holder?.name,
    args,
  });
  const changed = signature.output && args[signature.output.param];
  return [
    ...args.map((argument) => standalone.declare(argument)),
    signature.returns.kind === 'void' ? call : standalone.show(call, signature.returns),
    ...(changed ? [standalone.show(changed.name, changed.type)] : []),
  ];
}

function classStatements(
  signature: ClassSignature,
  definitions: Definition[],
  [names, lists]: Value[],
  standalone: Standalone,
): string[] {
  const holder = classNamed(definitions, signature.name);
  if (!holder || !Array.isArray(names) || !Array.isArray(lists))
    throw new UserError(`The solution does not define ${signature.name}.`);
  return names.flatMap((name, index) => {
    const method = index > 0 ? signature.methods.find((it) => it.name === name) : undefined;
    const definition = method ? named(holder.methods, method.name) : holder.constructors.at(-1);
    const args = variablesOf(method ?? signature, definition, [lists[index] ?? []].flat(1), String(index));
    const kind: StandaloneCall['kind'] = method ? 'method' : 'constructor';
    const call = standalone.call({
      kind,
      name: definition?.name ?? method?.name ?? holder.name,
      owner: holder.name,
      args,
    });
    return [
      ...args.map((argument) => standalone.declare(argument)),
      method && method.returns.kind !== 'void' ? standalone.show(call, method.returns) : call,
    ];
  });
}

function variablesOf(
  { params }: Pick<Callable, 'params'>,
  definition: FunctionDefinition | undefined,
  values: Value[],
  suffix: string,
): Variable[] {
  return params.map(({ name, type }, index) => ({
    name: name + suffix,
    value: values[index] ?? null,
    type,
    declared: definition?.declared.params[index] ?? '',
  }));
}

function named(definitions: Definition[], name: string): FunctionDefinition | undefined {
  return definitions
    .filter((it) => it.kind === 'function')
    .find((it) => plainName(it.name) === plainName(name));
}
