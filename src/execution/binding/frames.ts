import type { Definition, FunctionDefinition } from '../../languages/common/parsing/definitions';
import type { Wire } from '../../languages/common/harness/protocol';
import { UnsupportedSql } from '../../languages/sql/faults';
import { columnKinds, declaredTables } from '../../languages/sql/schema';
import { readTables, type Tables } from '../../languages/sql/tables';
import { namedIn, type Parameter } from '../../problem/signature';
import type { Value } from '../../problem/values';
import { RunFailure } from '../run-result';

/** The function that answers a problem about tables: the template's, or else the last that takes the most of them. */
export function frameFunction(
  definitions: Definition[],
  template: Definition[],
  schema: string[],
): FunctionDefinition | undefined {
  const tables = declaredTables(schema);
  const score = ({ name, params }: FunctionDefinition): number =>
    100 * Number(template.some((it) => it.name === name)) +
    params.filter((param) => param.type.kind === 'table' || namedIn(tables, param.name)).length;
  return definitions
    .filter((it) => it.kind === 'function')
    .sort((a, b) => score(a) - score(b))
    .at(-1);
}

/** A parameter gets the table of its name, or else the next one left, and then the case's further arguments. */
export function frameArguments(input: Value, params: Parameter[], schema: string[]): Wire[] {
  const { headers, rows, argument = [] } = tablesOf(input);
  const declared = declaredTables(schema);
  const frames = Object.entries(headers).map(([name, columns]) => ({
    name,
    wire: {
      $table: rows[name] ?? [],
      headers: columns,
      kinds: columnKinds(namedIn(declared, name), columns),
    },
  }));
  const named = params.map(({ name }) => namedIn(frames, name));
  const left: Wire[] = [
    ...frames.filter((it) => !named.includes(it)).map(({ wire }) => wire),
    ...[argument].flat(),
  ];
  return named.map((frame) => frame?.wire ?? left.shift() ?? { $omitted: true });
}

function tablesOf(input: Value): Tables {
  try {
    return readTables(input);
  } catch (error) {
    throw error instanceof UnsupportedSql ? new RunFailure('unchecked', error.message) : error;
  }
}
