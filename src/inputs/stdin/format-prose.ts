import type { Field, Layout, LayoutLine } from './layout';
import { restricts } from './restriction';

const amount = String.raw`(?:\d+ ?\*? ?)?\b[A-Za-z]\b(?: ?[-+] ?\d)?`;
const numerals = ['', 'one', 'two', 'three', 'four', 'five', 'six'];
const repeatedLines = new RegExp(
  String.raw`(?<![\w-])(?!a )(${amount}) (?:more |subsequent |following )?(?:lines|rows)\b`,
);
const verb =
  /\b(?:contains?|containing|consists? of|consisting of|has|holds?|gives?|given|there (?:is|are)|with|follows?(?= \w+ \w+))\b/i;
const list = new RegExp(
  String.raw`(?<![\w-])(?!a )(${amount}) (?:(?!and\b|of\b|lines?\b|is\b|the\b)[a-z-]+,? ){0,4}?(?!is\b|as\b|has\b|lines\b|\w+(?:ns|tes|nts|sts)\b(?<!elements))([a-z]{3,}s)\b`,
);
const ofLength = new RegExp(String.raw`\b(?:of (?:length|size)|length of) (${amount})`);
const textUnits = /^(?:characters|letters|symbols|digits)$/;
const variable = /(?<![\w'"-])([A-Za-z]\w{0,11}?)(_\{?[\w,+-]*\w\}?)?(?![\w'"-])/g;
/** A bracket that is quoted is a character of the input. */
const remark = / ?(?<!['"“«])\(((?:[^()]|\([^()]*\))*)\)/g;
const quality = /\b(even|odd|prime|positive|non-negative) (?:integer|number)s?\b/;
const longest = /\b(?:at most|no more than|not exceed(?:ing)?|up to) (\d[\d^*]*)/;
const eachCharacter = /^(?:each|every) (?:character|symbol|letter)\b[^.]*? is (?:either )?(.*)/i;
const testCounts =
  /\bnumber of (?:the )?(?:test|input data sets|(?:data )?sets|cases|queries|scenarios)|\btest ?cases\b/i;

/** Reads a description of the input in words, as on Codeforces: "The second line contains n integers a_1, ..., a_n". */
export function readFormatProse(description: string[], statedConstraints: string): Layout | undefined {
  const constraints: string[] = [];
  const prose = description.join('\n').replace(remark, (_, inner: string) => {
    constraints.push(...inner.split(/; ?/).flatMap(clausesOf).filter(restricts));
    return '';
  });
  const reader = new ProseReader(`${constraints.join('\n')}\n${statedConstraints}`);
  for (const sentence of prose.split(
    /\n|(?<=[^.]\.) (?=[A-Z])|;? (?:and )?(?=the (?:second|third|next) line)/,
  ))
    reader.read(sentence.trim());
  const { lines, testCount } = reader;
  return lines.length > 0
    ? { lines, testCount, constraints: [...constraints, ...reader.constraints] }
    : undefined;
}

/** In `1 <= u, v <= n, u != v`, only the second comma ends a formula: the one before a part with no new name. */
function clausesOf(text: string): string[] {
  const namesIn = (part: string): string[] => part.match(/[A-Za-z]\w*/g) ?? [];
  const clauses: string[] = [];
  for (const part of text.split(/,(?![^({]{0,500}[)}]) ?/)) {
    const before = clauses.at(-1) ?? '';
    const isComplete = (before.match(/[<>]/g)?.length ?? 0) >= 2;
    const isOwn =
      /!=|^-?\d.*[<>]| (?:is|are) /.test(part) ||
      (/[<>]/.test(part) && namesIn(part).every((name) => namesIn(before).includes(name)));
    if (before && !(isComplete && isOwn)) clauses.splice(-1, 1, `${before}, ${part}`);
    else clauses.push(part);
  }
  return clauses;
}

class ProseReader {
  readonly lines: LayoutLine[] = [];
  readonly constraints: string[] = [];
  testCount?: string;
  /** From a sentence such as "Then m lines follow.", for the next one to say what they hold. */
  private repeat?: string;

  constructor(private readonly bounds: string) {}

  read(sentence: string): void {
    const rows = repeatedLines.exec(sentence);
    const isRepeated = rows?.[1] !== undefined && this.isKnownAmount(rows[1]);
    if (isRepeated) this.repeat = rows[1];
    const described = isRepeated ? sentence.replace(rows[0], 'lines') : sentence;
    const start = verb.exec(described);
    const isOfLine =
      /\b(?:lines?|input|test ?cases?|of them|each)\b/i.test(described) &&
      !/guarantee|sum of/i.test(described.slice(0, start?.index));
    const fields = start && isOfLine ? this.fieldsIn(described.slice(start.index + start[0].length)) : [];
    const [first] = fields;
    if (!first) return this.readRemark(sentence);
    const [, kind] = quality.exec(sentence.split('—')[0] ?? '') ?? [];
    for (const { name, count } of kind ? fields : [])
      this.constraints.push(`${name}${count ? '_i' : ''} is ${kind}`);

    if (
      this.lines.length === 0 &&
      !this.testCount &&
      fields.length === 1 &&
      testCounts.test(sentence) &&
      !first.count
    )
      this.testCount = first.name;
    else this.lines.push({ fields, repeat: this.repeat });
    this.repeat = undefined;
  }

  private readRemark(sentence: string): void {
    const text = this.lines.at(-1)?.fields.find(({ isJoined }) => isJoined);
    const [, alphabet] = eachCharacter.exec(sentence) ?? [];
    if (text && alphabet) this.constraints.push(`${text.name} consists of ${alphabet}`);
    else if (restricts(sentence)) this.constraints.push(sentence);
  }

  private fieldsIn(text: string): Field[] {
    const names = this.newNamesIn(text);
    const listed = list.exec(text);
    const [, count, unit = ''] = listed?.[1] && this.isKnownAmount(listed[1], names) ? listed : [];
    const length = ofLength.exec(text)?.[1];
    const isSpaced = /separated|\b(?:integers|numbers|array|sequence of \w integers|permutation)\b/.test(
      text,
    );
    const isText =
      /\b(?:string|word)s?\b/.test(text.slice(0, listed?.index)) || (textUnits.test(unit) && !isSpaced);
    if (!isText && count === undefined && !(length && isSpaced)) return this.scalarsIn(text, names);

    // In "an integer k, and then k integers", the count is a field of its own.
    const leading = names.filter((name) => name === count);
    const name = names.find((it) => it !== count) ?? this.unnamed(isText ? 's' : 'a');
    const size = length ?? count;
    const alphabet =
      /\b(?:binary|(?:lower|upper) ?case|small|capital|digits)\b[^—.]*|(?<=\b(?:consisting|composed) (?:only )?of )[^—.]*/i.exec(
        text,
      )?.[0];
    if (isText && alphabet)
      this.constraints.push(
        `${name} consists of ${/^binary/i.test(alphabet) ? "'0' and '1'" : alphabet.replace(ofLength, '').replace(new RegExp(`\\b(?:${name}|${size})\\b`, 'g'), '')}`,
      );
    if (/\b(?:distinct|different)\b/.test(text.split('—')[0] ?? '') && !/not necessarily/.test(text))
      this.constraints.push(`${name} are distinct`);
    const [, most] = (isText && longest.exec(text)) || [];
    if (most) this.constraints.push(`1 <= |${name}| <= ${most}`);
    if (/\bpermutation\b/.test(text)) this.constraints.push(`${name} is a permutation`);
    const order = /\b(?:strictly )?(?:non-?)?(?:(?:in|de)creasing|(?:a|de)scending) order/.exec(text)?.[0];
    if (order) this.constraints.push(`${name} is sorted in ${order}`);
    const base = new RegExp(`\\b${name}_?\\{?(\\d)\\b`).exec(text)?.[1];
    return [
      ...leading.map((it) => ({ name: it })),
      { name, count: size, isJoined: isText, base: Number(base ?? 1) },
    ];
  }

  private scalarsIn(text: string, names: string[]): Field[] {
    const stated = numerals.indexOf(/\b(one|two|three|four|five|six)\b/.exec(text)?.[1] ?? '');
    return names.slice(0, stated > 0 ? stated : undefined).map((name) => ({ name }));
  }

  /** The variables that a text names for the first time. A word is one if it has a subscript or a bound, or is one letter. */
  private newNamesIn(text: string): string[] {
    const isList = text.includes('...');
    const names = [...text.matchAll(variable)].flatMap((match) => {
      const [whole, word = '', subscript] = match;
      const isArticle =
        /^(?:a|A|I)$/.test(whole) &&
        /^ (?!and\b|of\b|consisting\b|with\b)[a-z]/.test(text.slice(match.index + 1));
      // A copy from a browser has `ai` and `a1` for `a_i` and `a_1`.
      const isItem =
        (isList && /^[A-Za-z][\dinm]$/.test(word)) ||
        (this.repeat !== undefined && /^[A-Za-z][ij]$/.test(word));
      const isVariable =
        subscript !== undefined ||
        /^[A-Za-z]\d?$/.test(word) ||
        this.isBounded(word) ||
        (isItem && /\d/.test(word));
      if (isArticle || !isVariable || /^[ij]$/.test(whole)) return [];
      if (isItem) return word.charAt(0);
      return !isList && /^_\{?\d/.test(subscript ?? '') ? whole.replace(/[{}]/g, '') : word;
    });
    return [...new Set(names)].filter((name) => !this.isKnown(name));
  }

  /** A list that the description does not name may have a name among the constraints. */
  private unnamed(usual: string): string {
    const items = [...this.bounds.matchAll(/\b([A-Za-z]+)(?:_\{?i|\[i\])|\|([A-Za-z]+)\|/g)].map(
      ([, item, text]) => item ?? text ?? '',
    );
    return (
      items.find((name) => !this.isKnown(name)) ??
      (this.isKnown(usual) ? `${usual}${this.lines.length}` : usual)
    );
  }

  private isBounded(word: string): boolean {
    return new RegExp(`(?:[<>]=?|\\w ?,) ?\\|?${word}(?:\\[\\w\\])?\\|? ?(?:[<>]|, ?\\w+ ?[<>,])`).test(
      this.bounds,
    );
  }

  private isKnownAmount(count: string, further: string[] = []): boolean {
    const name = /[A-Za-z]/.exec(count)?.[0] ?? '';
    return name !== this.testCount && (this.isKnown(name) || further.includes(name));
  }

  private isKnown(name: string): boolean {
    return (
      name === this.testCount || this.lines.some(({ fields }) => fields.some((field) => field.name === name))
    );
  }
}
