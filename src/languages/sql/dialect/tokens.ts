import { InvalidSql, UnsupportedSql } from '../faults';

export interface Token {
  kind: 'word' | 'quoted' | 'string' | 'number' | 'symbol' | 'end';
  /** Without quotes or escapes. */
  text: string;
  start: number;
  end: number;
}

const lexemes = {
  blank: /\s+|(?:#|--(?=\s|$)).*|\/\*[^]*?\*\//uy,
  number: /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\d_$])/iuy,
  word: /[\p{L}\p{M}\d_$]+/uy,
  quoted: /`(?:[^`]|``)*`/y,
  string: /'(?:[^'\\]|\\[^]|'')*'|"(?:[^"\\]|\\[^]|"")*"/y,
  symbol: /<=>|->>|<<|>>|<=|>=|<>|!=|:=|->|\|\||&&|[^'"`]/uy,
};
const escapes: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

const reserved = new Set(
  `ALL AND AS ASC BETWEEN BINARY BY CASE COLLATE CREATE CROSS CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP
   CURRENT_USER DEFAULT DELETE DENSE_RANK DESC DISTINCT DIV ELSE EXCEPT EXISTS FALSE FOR FORCE FROM GROUP GROUPS
   HAVING IF IGNORE IN INNER INSERT INTERSECT INTERVAL INTO IS JOIN LAG LATERAL LEAD LEFT LIKE LIMIT LOCALTIME
   LOCALTIMESTAMP LOCK MATCH MOD NATURAL NOT NULL ON OR ORDER OUTER OVER PARTITION RANGE RANK REGEXP RIGHT RLIKE ROW
   ROWS ROW_NUMBER SELECT SEPARATOR SET STRAIGHT_JOIN TABLE THEN TRUE UNION UPDATE USE USING UTC_DATE UTC_TIME
   UTC_TIMESTAMP VALUES WHEN WHERE WINDOW WITH XOR`.split(/\s+/),
);

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < source.length;) {
    const [kind, text] = lexemeAt(source, start);
    if (kind !== 'blank') tokens.push({ kind, text: unquote(kind, text), start, end: start + text.length });
    start += text.length;
  }
  return tokens;
}

function lexemeAt(source: string, start: number): [keyof typeof lexemes, string] {
  for (const [kind, pattern] of Object.entries(lexemes)) {
    pattern.lastIndex = start;
    const text = pattern.exec(source)?.[0];
    if (text) return [kind as keyof typeof lexemes, text];
  }
  throw new InvalidSql(`A quotation never ends, ${place(source, start)}.`);
}

function unquote(kind: Token['kind'], text: string): string {
  if (kind === 'quoted') return text.slice(1, -1).replaceAll('``', '`');
  if (kind !== 'string') return text;
  const pattern = text.startsWith("'") ? /\\([^])|'(')/g : /\\([^])|"(")/g;
  return text
    .slice(1, -1)
    .replace(pattern, (_, escaped: string | undefined, quote: string) =>
      escaped ? (escapes[escaped] ?? escaped) : quote,
    );
}

function place(source: string, start: number): string {
  const line = source.slice(0, start).split('\n').length;
  const near = source
    .slice(start, start + 40)
    .split('\n')[0]
    ?.trim();
  return near ? `near '${near}' at line ${line}` : 'at its end';
}

/** A position in a statement's tokens. Keywords are given in upper case, with spaces between several. */
export class Cursor {
  position = 0;
  private readonly tokens: Token[];

  constructor(private readonly source: string) {
    this.tokens = tokenize(source);
  }

  peek(ahead = 0): Token {
    const { length } = this.source;
    return this.tokens[this.position + ahead] ?? { kind: 'end', text: '', start: length, end: length };
  }

  /** A word in upper case or a symbol; nothing for a name in quotes or a value. */
  keyword(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === 'word' || kind === 'symbol' ? text.toUpperCase() : '';
  }

  next(): Token {
    this.position += 1;
    return this.peek(-1);
  }

  sees(...phrases: string[]): string | undefined {
    return phrases.find((phrase) => phrase.split(' ').every((word, ahead) => this.keyword(ahead) === word));
  }

  /** Steps over the first of these phrases that comes next. */
  take(...phrases: string[]): string | undefined {
    const phrase = this.sees(...phrases);
    this.position += phrase?.split(' ').length ?? 0;
    return phrase;
  }

  expect(...phrases: string[]): string {
    return this.take(...phrases) ?? this.giveUp();
  }

  seesName(): boolean {
    const { kind } = this.peek();
    return kind === 'quoted' || (kind === 'word' && !reserved.has(this.keyword()));
  }

  name(): string {
    return this.seesName() ? this.next().text : this.giveUp();
  }

  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  parenthesized<Inside>(inside: () => Inside): Inside {
    this.expect('(');
    const result = inside();
    this.expect(')');
    return result;
  }

  /** Moves to the first of these keywords outside parentheses, or else to where the statement or its group ends. */
  skipTo(...keywords: string[]): void {
    for (let depth = 0; this.peek().kind !== 'end'; this.next()) {
      if (depth === 0 && this.sees(')', ';', ...keywords)) return;
      if (this.sees('(')) depth += 1;
      if (this.sees(')')) depth -= 1;
    }
  }

  /** The source from a position to here. */
  textSince(position: number): string {
    return this.source.slice(this.tokens[position]?.start, this.peek(-1).end);
  }

  /** We know only a part of MySQL's grammar, so to be stuck proves nothing unless the text stops short. */
  giveUp(): never {
    if (this.peek().kind === 'end') this.refuse();
    throw new UnsupportedSql(`Assay does not know the syntax ${place(this.source, this.peek().start)}.`);
  }

  refuse(): never {
    throw new InvalidSql(`You have an error in your SQL syntax ${place(this.source, this.peek().start)}.`);
  }
}
