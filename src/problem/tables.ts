import { formatValue, isRecord, type Value } from './values';

export interface Table {
  headers: string[];
  values: Value[][];
}

/** A query's result, as LeetCode writes it. */
export function asTable(value: Value): Table | undefined {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return undefined;
  const { headers, values } = value;
  if (!Array.isArray(headers) || !Array.isArray(values) || !values.every((row) => Array.isArray(row)))
    return undefined;
  return {
    headers: headers.map((header) => (typeof header === 'string' ? header : formatValue(header))),
    values,
  };
}

/** A data frame as people write one: drawn, as a list of rows by name, or as an object of columns. */
export function frameOf(value: Value): Table | undefined {
  if (typeof value === 'string') {
    const drawn = asTable(readTable(value) ?? null);
    return drawn && { ...drawn, values: drawn.values.map((row) => row.map(cellValue)) };
  }
  if (Array.isArray(value)) {
    if (!value.every(isRecord)) return undefined;
    const headers = [...new Set(value.flatMap((row) => Object.keys(row)))];
    return { headers, values: value.map((row) => headers.map((header) => row[header] ?? null)) };
  }
  const columns = isRecord(value) ? Object.values(value) : [null];
  if (asTable(value) || !columns.every((column) => Array.isArray(column))) return asTable(value);
  if (columns.some(({ length }) => length !== columns[0]?.length)) return undefined;
  const values = (columns[0] ?? []).map((_, row) => columns.map((column) => column[row] ?? null));
  return { headers: Object.keys(value ?? {}), values };
}

/** Reads the first table that a text draws with bars. */
export function readTable(text: string): Value | undefined {
  const drawn = /^[ \t]*\|.*(\n\s*[|+].*)*/m.exec(text.replaceAll('\r', ''))?.[0] ?? '';
  const [headers, ...values] = drawn
    .split('\n')
    .filter((line) => line.includes('|') && !/^[\s|+:]*-[\s|+:-]*$/.test(line))
    .map((line) =>
      line
        .trim()
        .replace(/^\||\|$/g, '')
        .split('|')
        .map((cell) => cell.trim()),
    );
  return headers && { headers, values };
}

/** The rows of a table with its columns in the given order, or nothing if it has other columns. */
export function rowsUnder(headers: string[], table: Table): Value[][] | undefined {
  const unused: (string | undefined)[] = table.headers.map((header) => header.toLowerCase());
  const columns = headers.map((header) => {
    const column = unused.indexOf(header.toLowerCase());
    if (column >= 0) unused[column] = undefined;
    return column;
  });
  if (columns.includes(-1) || headers.length !== table.headers.length) return undefined;
  return table.values.map((row) => columns.map((column) => cellValue(row[column] ?? null)));
}

/** A drawn table cannot tell 1 from "1", nor an empty cell from NULL. */
function cellValue(cell: Value): Value {
  if (typeof cell !== 'string') return cell;
  if (/^(null|none|)$/i.test(cell)) return null;
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(cell) ? Number(cell) : cell;
}
