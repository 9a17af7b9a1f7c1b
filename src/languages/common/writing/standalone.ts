import { entryType, type ValueType } from '../../../problem/signature';
import { formatValue, isRecord, type Value } from '../../../problem/values';

/** How a language writes a program that calls a solution on one input, with nothing of Assay's around it. */
export interface Standalone {
  fileName: string;
  /** The path, under languages/, of the Mustache template that holds the imports, node builders and `main`. */
  template: string;
  /** What goes before the template's text. */
  header?: string;
  declare(argument: Variable): string;
  /** An expression. A constructor's is a statement that leaves the object in `instance`. */
  call(call: StandaloneCall): string;
  /** Prints a value. A list or a tree is printed as a case writes it. */
  show(expression: string, type: ValueType): string;
  /** The solution, as far as it must change to stand in the program. */
  adapt?(code: string): string;
  /** Matches the lines of a solution that have to come before the template's own code. */
  imports?: RegExp;
  /** A program that reads standard input, changed to find a file there. `file` is its path, as a string literal. */
  feed(code: string, file: string): string;
  /** Absent where the program has to be built in a way that only the user knows. */
  debugger?: Debugger;
}

/** How the editor starts the program. */
export interface Debugger {
  type: string;
  /** The extension that brings it. */
  extension: string;
  /** `node` is a program that runs JavaScript. `built` are files to write first, by their paths. */
  launch(program: { file: string; source: string; node: string }): Promise<Launch> | Launch;
}

export interface Launch {
  configuration: Record<string, unknown>;
  built?: [file: string, text: string][];
}

/** The code with a line put in after the last of the lines that have to open it. `header` is a global pattern. */
export function withLineAfter(code: string, header: RegExp, line: string): string {
  const last = [...code.matchAll(header)].at(-1);
  const at = last ? last.index + last[0].length : 0;
  return `${code.slice(0, at)}${line}\n${code.slice(at)}`;
}

/** The code with a line put in before the first match, or else at its start. */
export function withLineBefore(code: string, place: RegExp, line: string): string {
  const at = Math.max(0, code.search(place));
  return `${code.slice(0, at)}${line}\n${code.slice(at)}`;
}

export interface Variable {
  name: string;
  value: Value;
  type: ValueType;
  /** As the solution declares it. */
  declared: string;
}

export interface StandaloneCall {
  kind: 'function' | 'constructor' | 'method';
  name: string;
  owner?: string;
  args: Variable[];
}

export interface LiteralStyle {
  array(items: string[], type: ValueType, depth: number): string;
  /** For what JSON does not write as the language does. */
  scalar?(value: Value, type: ValueType): string | undefined;
  /** The template's builder for `list-node` or `tree-node`; it takes the values as one text. */
  builder(kind: 'List' | 'Tree'): string;
}

export function literalOf(value: Value, type: ValueType, style: LiteralStyle, depth = 0): string {
  if (type.kind === 'list-node' || type.kind === 'tree-node') {
    return `${style.builder(type.kind === 'list-node' ? 'List' : 'Tree')}("${formatValue(value ?? []).slice(1, -1)}")`;
  }
  if (isRecord(value)) {
    const entries = Object.entries(value).map(
      ([key, item]) => `${JSON.stringify(key)}: ${literalOf(item, entryType(type, key), style, depth + 1)}`,
    );
    return `{${entries.join(', ')}}`;
  }
  if (!Array.isArray(value)) return style.scalar?.(value, type) ?? formatValue(value);
  const of = type.kind === 'array' ? type.of : type;
  return style.array(
    value.map((item) => literalOf(item, of, style, depth + 1)),
    type,
    depth,
  );
}

export function characterLiteral(value: Value, type: ValueType): string | undefined {
  return type.kind === 'character' && typeof value === 'string'
    ? `'${value === "'" ? "\\'" : value === '"' ? value : JSON.stringify(value).slice(1, -1)}'`
    : undefined;
}

export function namesOf({ args }: StandaloneCall): string {
  return args.map(({ name }) => name).join(', ');
}
