import { InvalidSql, UnsupportedSql } from '../faults';
import { call, dateShift } from './calls';
import { areAlike, arithmetic, comparison, membership } from './operators';
import { query, seesQuery, type Query } from './queries';
import type { Scope } from './scope';
import {
  asNumber,
  asText,
  commas,
  commonType,
  declaredType,
  double,
  integer,
  library,
  quoteText,
  term,
  text,
  truth,
  unknown,
  type SqlExpression,
} from './terms';

const comparisons = ['=', '<=>', '<>', '!=', '<', '<=', '>', '>='];
/** Loosest first. */
const arithmeticLevels = [['|'], ['&'], ['<<', '>>'], ['+', '-'], ['*', '/', '%', 'DIV', 'MOD'], ['^']];
/** None of these can begin an expression in MySQL. */
const neverFirst = [
  ')',
  ',',
  ';',
  '=',
  'FROM',
  'WHERE',
  'GROUP',
  'ORDER',
  'HAVING',
  'AND',
  'OR',
  'THEN',
  'AS',
];

/** Reads a MySQL expression and gives SQLite's. */
export function expression(scope: Scope): SqlExpression {
  let left = exclusion(scope);
  while (scope.cursor.take('OR', '||')) left = truth(`${left.sql} OR ${exclusion(scope).sql}`);
  return left;
}

function exclusion(scope: Scope): SqlExpression {
  let left = conjunction(scope);
  while (scope.cursor.take('XOR')) left = truth(`(NOT ${left.sql}) <> (NOT ${conjunction(scope).sql})`);
  return left;
}

function conjunction(scope: Scope): SqlExpression {
  let left = negation(scope);
  while (scope.cursor.take('AND', '&&')) left = truth(`${left.sql} AND ${negation(scope).sql}`);
  return left;
}

function negation(scope: Scope): SqlExpression {
  if (scope.cursor.take('NOT')) return truth(`NOT ${negation(scope).sql}`);
  const { cursor } = scope;
  let left = predicate(scope);
  for (let operator; (operator = cursor.take('IS NOT', 'IS', ...comparisons));) {
    if (operator.startsWith('IS')) {
      const state = cursor.expect('NULL', 'UNKNOWN', 'TRUE', 'FALSE').replace('UNKNOWN', 'NULL');
      left = truth(`${left.sql} ${operator} ${state}`);
    } else if (cursor.sees('ALL (', 'ANY (', 'SOME (')) {
      left = quantified(left, operator, cursor.next().text.toUpperCase(), optionsOf(scope));
    } else {
      left = comparison(left, operator, predicate(scope));
    }
  }
  return left;
}

function predicate(scope: Scope): SqlExpression {
  const { cursor } = scope;
  const left = operand(scope);
  const tests = ['IN', 'BETWEEN', 'LIKE', 'REGEXP', 'RLIKE'];
  const phrase = cursor.take(...tests, ...tests.map((name) => `NOT ${name}`));
  if (!phrase) return left;
  const outcome = test(scope, left, phrase.replace('NOT ', ''));
  return phrase.startsWith('NOT') ? truth(`NOT ${outcome.sql}`) : outcome;
}

function test(scope: Scope, left: SqlExpression, name: string): SqlExpression {
  const { cursor } = scope;
  if (name === 'IN') {
    if (!seesQuery(cursor))
      return membership(
        left,
        cursor.parenthesized(() => cursor.list(() => expression(scope))),
      );
    const options = optionsOf(scope);
    if (areAlike([left, ...options.columns])) return truth(`${left.sql} IN (${options.sql})`);
    return quantified(left, '=', 'ANY', options);
  }
  const right = operand(scope);
  if (name === 'BETWEEN') {
    cursor.expect('AND');
    return truth(`${comparison(left, '>=', right).sql} AND ${comparison(left, '<=', predicate(scope)).sql}`);
  }
  const flags = quoteText([left, right].some(({ type }) => type.kind === 'binary') ? 'c' : 'i');
  if (name !== 'LIKE') return truth(library('regexp_like', asText(left).sql, right.sql, flags));
  const escape = cursor.take('ESCAPE') ? operand(scope).sql : quoteText('\\');
  return truth(library('like', asText(left).sql, right.sql, escape, flags));
}

/** SQLite has no ANY or ALL, so the subquery's values go to a function as one list. */
function quantified(
  left: SqlExpression,
  operator: string,
  quantifier: string,
  options: Query,
): SqlExpression {
  if (left.type.kind === 'row') {
    if (operator === '=' && quantifier !== 'ALL') return truth(`${left.sql} IN (${options.sql})`);
    throw new UnsupportedSql(`Assay cannot compare a row with ${quantifier}.`);
  }
  const values = fromValues(options.sql, 'json_group_array(value)');
  const dates = [left, ...options.columns].some(({ type }) => type.kind.startsWith('date'));
  return truth(
    library('quantified', left.sql, quoteText(operator), quoteText(quantifier), values, String(+dates)),
  );
}

/** An expression without comparisons or logic at its top. */
export function operand(scope: Scope, level = 0): SqlExpression {
  const { cursor } = scope;
  const operators = arithmeticLevels[level];
  if (!operators) return unary(scope);
  let left = operand(scope, level + 1);
  for (let operator; (operator = cursor.take(...operators));) {
    left =
      operators.includes('+') && cursor.sees('INTERVAL')
        ? dateShift(scope, left, operator)
        : arithmetic(left, operator, operand(scope, level + 1));
  }
  return left;
}

function unary(scope: Scope): SqlExpression {
  const { cursor } = scope;
  if (cursor.take('+')) return unary(scope);
  if (cursor.take('!')) return truth(`NOT ${unary(scope).sql}`);
  if (cursor.take('BINARY')) return term(library('concat', asText(unary(scope)).sql), { kind: 'binary' });
  if (cursor.take('-')) {
    const value = asNumber(unary(scope));
    return term(`- ${value.sql}`, value.type);
  }
  const value = primary(scope);
  if (!cursor.take('COLLATE')) return value;
  return term(value.sql, /_ci$/i.test(cursor.next().text) ? text : { kind: 'binary' });
}

function primary(scope: Scope): SqlExpression {
  const { cursor } = scope;
  const token = cursor.peek();
  if (token.kind === 'number') return numberLiteral(cursor.next().text);
  if (token.kind === 'string') return stringLiteral(scope);
  if (cursor.take('NULL')) return term('NULL', { kind: 'null' });
  if (cursor.sees('TRUE', 'FALSE')) return truth(`${cursor.take('TRUE', 'FALSE')}`);
  if (cursor.take('CASE')) return caseExpression(scope);
  if (cursor.take('EXISTS')) return truth(`EXISTS (${subquery(scope).sql})`);
  if (cursor.sees('(', 'ROW (')) return group(scope);
  if (cursor.sees(...neverFirst)) cursor.refuse();
  if (cursor.sees('@')) throw new UnsupportedSql('Assay does not run user variables such as @name.');
  if (cursor.sees('DATE', 'TIMESTAMP') && cursor.peek(1).kind === 'string') {
    const type = declaredType(cursor.next().text);
    return term(library(type.kind === 'date' ? 'date' : 'timestamp', stringLiteral(scope).sql), type);
  }
  if (cursor.take('CURRENT_DATE ( )', 'CURRENT_DATE')) return term(library('curdate'), { kind: 'date' });
  if (cursor.take('CURRENT_TIMESTAMP ( )', 'CURRENT_TIMESTAMP'))
    return term(library('now'), { kind: 'datetime' });
  if (token.kind === 'word' && cursor.keyword(1) === '(') return call(scope);
  return reference(scope);
}

function reference(scope: Scope): SqlExpression {
  const { cursor } = scope;
  // Literals such as 0x1F, x'1F' and _utf8'a' begin like names.
  const touchesString = cursor.peek(1).kind === 'string' && cursor.peek(1).start === cursor.peek().end;
  if (touchesString || /^(0[XB]|_(UTF|BINARY|LATIN))/.test(cursor.keyword())) cursor.giveUp();
  const name = cursor.name();
  if (!cursor.take('.')) return scope.column(name);
  if (cursor.keyword(1) === '.') cursor.giveUp();
  return scope.column(cursor.next().text, name);
}

function numberLiteral(digits: string): SqlExpression {
  const type = /e/i.test(digits) ? double : { ...integer, scale: digits.split('.')[1]?.length ?? 0 };
  return { sql: digits, type };
}

function stringLiteral({ cursor }: Scope): SqlExpression {
  let value = '';
  while (cursor.peek().kind === 'string') value += cursor.next().text;
  return term(quoteText(value), text);
}

function group(scope: Scope): SqlExpression {
  const { cursor } = scope;
  cursor.take('ROW');
  if (seesQuery(cursor)) {
    const { sql, columns } = subquery(scope);
    if (columns.length > 1) return term(sql, { kind: 'row' });
    // SQLite would quietly take the first of several rows.
    return term(
      fromValues(sql, `iif(count(*) > 1, ${library('several_rows')}, value)`),
      columns[0]?.type ?? unknown,
    );
  }
  const items = cursor.parenthesized(() => cursor.list(() => expression(scope)));
  return items.length === 1 && items[0] ? items[0] : term(commas(items), { kind: 'row' });
}

function subquery(scope: Scope): Query {
  return scope.cursor.parenthesized(() => query(scope));
}

function optionsOf(scope: Scope): Query {
  const options = subquery(scope);
  if (options.hasLimit)
    throw new InvalidSql('MySQL does not support LIMIT in a subquery of IN, ALL, ANY or SOME.');
  return options;
}

/** Selects from a query of one column, which is called `value`. */
function fromValues(source: string, selection: string): string {
  return `(WITH \` values\`(value) AS (${source}) SELECT ${selection} FROM \` values\`)`;
}

function caseExpression(scope: Scope): SqlExpression {
  const { cursor } = scope;
  const subject = cursor.sees('WHEN') ? undefined : expression(scope);
  const branches: [condition: SqlExpression, result: SqlExpression][] = [];
  while (cursor.take('WHEN')) {
    const condition = expression(scope);
    cursor.expect('THEN');
    branches.push([subject ? comparison(subject, '=', condition) : condition, expression(scope)]);
  }
  if (cursor.take('ELSE')) branches.push([truth('1'), expression(scope)]);
  if (cursor.sees(...neverFirst)) cursor.refuse();
  cursor.expect('END');
  return choice(branches);
}

export function choice(branches: [condition: SqlExpression, result: SqlExpression][]): SqlExpression {
  // Beside a text, MySQL makes a number text too, and then sorts it as text.
  const hasText = branches.some(([, result]) => result.type.kind === 'text');
  const arms = branches.map(([condition, given]) => {
    const isConverted = hasText && given.type.kind === 'number';
    const { sql, type } = isConverted ? term(library('concat', asText(given).sql), text) : given;
    return { sql: `WHEN ${condition.sql} THEN ${sql}`, type };
  });
  return term(`CASE ${arms.map(({ sql }) => sql).join(' ')} END`, commonType(arms.map(({ type }) => type)));
}
