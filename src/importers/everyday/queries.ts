import { UserError } from '../../errors';
import { statementsIn, tablesMadeBy, type ScriptStatement } from '../../languages/sql/script';
import type { Case } from '../../problem/problem';
import { formatValue } from '../../problem/values';
import { outputTable } from '../statement/tables';
import type { FoundExamples } from './results';

/** A line that announces a result, and the lines from there to the next empty one. */
const announcedTable =
  /^.{0,200}\b(?:expect|result|output|return|should|want|give)[^\n|]*\n(?:[ \t]*(?:```\w*)?\n)*((?:[ \t]*[^\s`].*(?:\n|$))+)/gim;

/** The examples of a task that fills tables with INSERT, and draws what a query should give for them. */
export function findQueryExamples(task: string): FoundExamples {
  const statements = statementsIn(task);
  const found: FoundExamples = { examples: [], notices: [] };
  const inserts = statements.filter(({ kind }) => kind === 'insert');
  let first = 0;
  inserts.forEach(({ start, text }, at) => {
    const end = start + text.length;
    const [announced] = task.slice(end, inserts[at + 1]?.start).matchAll(announcedTable);
    if (!announced?.[1] || !isDrawn(announced[1])) return;
    const creates = statements.filter(({ kind }) => kind === 'create');
    try {
      found.examples.push(queryCase([...creates, ...inserts.slice(first, at + 1)], announced[1]));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const line = task.slice(0, start).split('\n').length;
      found.notices.push({ line, reason: `These rows are not used as an example. ${error.message}` });
    }
    first = at + 1;
  });
  return found;
}

/** An example whose input is statements, or is empty since the task has them, as tables. Throws a UserError. */
export function asQueryCase(example: Case, task: string): Case | undefined {
  const own = statementsIn(example.input);
  const isScript =
    own.length > 0 && !/[\w"']/.test(example.input.slice(0, own[0]?.start).replace(/--.*/g, ''));
  const shared = statementsIn(task).filter(({ kind }) => kind === 'create' || !isScript);
  if (!isScript && (example.input.trim() || shared.length === 0)) return undefined;
  return { ...example, ...queryCase([...shared, ...own], example.expected) };
}

/** A task with its SQL statements blanked, since a column such as `fine DECIMAL(5, 2) DEFAULT 0` looks like an example. */
export function withoutStatements(task: string): string {
  return statementsIn(task).reduce(
    (rest, { start, text }) =>
      rest.slice(0, start) + text.replace(/./g, ' ') + rest.slice(start + text.length),
    task,
  );
}

function queryCase(statements: ScriptStatement[], result?: string): Case {
  const input = formatValue(tablesMadeBy(statements));
  if (result === undefined || result.trimStart().startsWith('{')) return { input };
  return { input, expected: outputTable(withOuterBars(result)) };
}

/** A table with bars, or one column of single words. */
function isDrawn(text: string): boolean {
  const lines = text.trim().split('\n');
  return /[|\t]/.test(lines.slice(0, 2).join()) || (lines.length > 1 && /^\w+$/.test(lines[0] ?? ''));
}

/** Tables are also typed with bars only between their cells, or copied with tabs or a count of their rows. */
function withOuterBars(table: string): string {
  const rows = table
    .split('\n')
    .filter((line) => line.trim() && !/^(?:\(?\d+ rows?\b.*|(?=.*--)[-+|:= ]+)$/.test(line.trim()));
  const cells = rows.map((line) => (table.includes('|') ? line.trim() : line.replaceAll('\t', '|')));
  const hasBars = cells[0]?.startsWith('|');
  const isWide = cells[0]?.includes('|');
  return cells
    .flatMap((line) => (isWide && !line.includes('|') ? [] : hasBars ? line : `|${line}|`))
    .join('\n');
}
