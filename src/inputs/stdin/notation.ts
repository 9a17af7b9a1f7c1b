import { depthOf, type Variable } from './arguments';

type Rewording = [pattern: RegExp, replacement: string];

const term = String.raw`[A-Za-z]\w*(?:\[[^\]]+\])*`;
const terms = String.raw`${term}(?:(?:,? and |, ?)${term})*`;
const range = String.raw`\d ?<=? ?[a-z](?: ?, ?[a-z])? ?<=? ?[\w|^]+(?: ?[-+] ?\d)?`;
const enumeration = String.raw`[a-z] ?= ?\d[\d, ]*\.\.\.[, ]*[\w-]+`;
const differing = String.raw`(?:i ?(?:!=|<) ?j|\d ?<= ?i ?< ?j ?<= ?\w+)`;
const single = String.raw`(?:[^\s,()'"]|[A-Z][A-Za-z]*)`;
const lastItem = String.raw`(?:_\{[^{}]*\}|_?\w+)`;
const link = '(?:edges?|roads?|bridges?)';

/** `a_1, a_2, ..., a_n` is the list, or any item of it. */
const lists: Rewording[] = [
  [
    new RegExp(String.raw`\(([A-Za-z]+)_\{?[01]\}?(?: ?, ?\1_\w)* ?,? ?\.\.\. ?,? ?\1${lastItem}\)`, 'g'),
    '$1',
  ],
  [
    new RegExp(
      String.raw`\b([A-Za-z]+)_?\{?[01]\}?(?: ?, ?\1_?\w)* ?,? ?\.\.\. ?,? ?(?:and )?\1${lastItem}`,
      'g',
    ),
    '$1_i',
  ],
];

/** Before names are rewritten: remarks, ranges of subscripts, which go without saying, and lists that are spelt out. */
const spellings: Rewording[] = [
  [
    / ?\((?:[^()]*\b(?:fixed|added|updated|corrected|denotes?|is the length)\b[^()]*|=[^()]*)\)|, where [^<>=]*\b(?:denotes?|the lengths? of)\b.*/gi,
    '',
  ],
  [/^[-*•] |^(?:here|also|additionally|moreover),? |[.。,]\s*$/gi, ''],
  [/^(?:it is|it's) guaranteed that |^(?:each )?\S+ is an integer (?:satisfying|such that) /i, ''],
  [
    new RegExp(
      String.raw`,? ?(?:for (?:all|each|every|any)(?: integers?)? (?:[ij](?:(?:,| and) ?j)? ?)?)?\( ?(?:(?=\d ?<=? ?[ijk]\b)|(?<=[\w}] ?\( ?)(?=\d ?<= ?[a-z] ?<= ?[A-Z]))${range}(?: ?, ?${range})* ?\)|,? ?\( ?${enumeration} ?\)`,
      'g',
    ),
    '',
  ],
  [
    new RegExp(
      String.raw`^for (?:all|each|every|any) (?:[ij] such that )?(?:${range}|${enumeration}|[ij]) ?,|,? for (?:all |each |every |any )?(?:[ij] such that )?(?:${range}|${enumeration})$`,
      'gi',
    ),
    '',
  ],
  [
    new RegExp(String.raw`^[, ]*(?:if|when|for(?: all| any)?) ${differing} ?,? ?(?:then )?(.*)`, 'i'),
    '$1 for i != j',
  ],
  [
    new RegExp(
      String.raw`,? ?(?:\( ?(?:if |where )?${differing} ?\)|(?:if|when|for(?: all| any)?) ${differing})$`,
      'i',
    ),
    ' for i != j',
  ],
  [
    new RegExp(
      String.raw`\b([A-Za-z]+)_?\{?[01]\}? ?(<=?|>=?) ?(?:\1_?\{?\d\}? ?\2 ?)*,? ?\.\.\. ?,? ?\2? ?(?:\1_\{[^{}]*\} ?\2 ?(?=\1_))?\1${lastItem}`,
      'g',
    ),
    '$1_i $2⇒',
  ],
  [new RegExp(String.raw`\|([A-Za-z]+)_1\|[ +|\w]*\.\.\.[ +]*\|\1${lastItem}\|`, 'g'), 'sum($1_i.length)'],
  [
    new RegExp(String.raw`\b([A-Za-z]+)_?\{?[01]\}?(?: ?\+ ?\1_?\d)* ?\+ ?\.\.\. ?\+ ?\1${lastItem}`, 'g'),
    'sum($1_i)',
  ],
  [/\\sum(?:_\{[^{}]*\})?(?:\^(?:\{[^{}]*\}|\w))? ?([A-Za-z]+_\w|\|\w+\|)/g, 'sum($1)'],
  ...lists,
];

/** After names are rewritten: the wordings that the reader of constraints knows. */
const wordings: Rewording[] = [
  [/\| ([^|]+?) \|/g, '|$1|'],
  // Two rows that differ, also when one is turned round.
  [
    /^(?=.*[({]\w+\[i\]\[0\] ?, ?\w+\[i\]\[1\][)}] ?!= ?(?:\(\w+\[j\]\[1\]|\{))[({](\w+)\[i\](?:[^a-z]|\1|[ij]\b|and|for)*$/,
    '$1 has no multiple edges',
  ],
  [
    /^\((\w+)\[i\]\[0\]((?: ?, ?\1\[i\]\[\d\])+)\) ?!= ?\(\1\[j\]\[0\][^()]*\)(?: for i != j)?$/,
    'all pairs ($1[i][0]$2) are distinct',
  ],
  [
    /^(?:either )?(\w+)\[i\]\[0\] ?!= ?\1\[j\]\[0\],? or \1\[i\]\[1\] ?!= ?\1\[j\]\[1\](?: holds)? for i != j$/i,
    'all pairs ($1[i][0], $1[i][1]) are distinct',
  ],
  [/^(?:\w+ )?(\([^()]*\)) are (?:all |pairwise )?(?:distinct|different)$/, 'all pairs $1 are distinct'],
  [/^\(([^(),]+), ?([^(),]+)\) ?!= ?\(([^(),]+), ?([^(),]+)\)$/, '$1 != $3 or $2 != $4'],
  [
    /\b(permutation)s? of (?:the )?(?:integers |numbers |sequence |set )?(?:from |between )?(?:[({]? ?[01]\b.*|(?:size|length) \w+)/,
    '$1',
  ],
  [
    new RegExp(
      String.raw`(?<![A-Za-z])(${term}) (?:is (\S+) characters long|(?:consists of|contains) (?:exactly )?([\dA-Z][\w+-]*) (?:characters|letters)$)`,
    ),
    '$1.length == $2$3',
  ],
  [
    new RegExp(
      String.raw`^(?:the lengths of (\w+) and (\w+) are (?:equal|the same)|(\w+) and (\w+) have equal lengths)$`,
      'i',
    ),
    '$1$3.length == $2$4.length',
  ],
  [
    new RegExp(
      String.raw`^the lengths of (${terms}) are (?:both |each |all )?(.*)|^(${terms}) (?:has a length|have lengths) (.*)`,
      'i',
    ),
    '$1$3 are strings of length $2$4',
  ],
  [/^the total length of (?:the strings )?(\w+)\[i\]/i, 'sum($1[i].length)'],
  [new RegExp(String.raw`^(${term}) (?:\\in|∈) ?\{(.*)\}$`), '$1 is one of $2'],
  [new RegExp(String.raw`^(${term}) ?= ?(\w) or (?:\1 ?= ?)?(\w)$`), '$1 is $2 or $3'],
  [
    /^(?:each|every|all(?: the)?) (?:characters?|letters?) (?:in|of) (?:each of )?(?:the strings? )?(.+?) (?:is|are) (?:either |an? )?/i,
    '$1 consists of ',
  ],
  [
    new RegExp(String.raw`^(${term}) and (${term}) are (?:co-?prime|relatively prime)(?: integers)?$`),
    'gcd($1, $2) == 1',
  ],
  [/\bdigit (?:sequence|string) (of length \S+)$/, 'string $1 consisting of digits'],
  [/^(there is exactly one) ([^\s'"]) among (\w+)(?:\[[ij]\])+$/i, "$1 '$2' in $3"],
  [/\b(?:Latin|Roman)\b/gi, 'English'],
  [/\b(?:the )?(?:\w+ kinds of|following) (?=letters|characters)/, ''],
  [/\b(?:input|given) (?=graph|edges)/gi, ''],
  [/^G (?=is|does|has|contains)/, 'The graph '],
  [
    /\bis (?:connected and simple|simple and connected)\b.*/,
    'is connected and has no multiple edges and no self-loops',
  ],
  [/\bis simple$|\bis a simple graph$/i, 'has no multiple edges and no self-loops'],
  [
    new RegExp(
      String.raw`^(?:.*\b(is (?:connected|acyclic))\b)?.*\b(?:no|neither|not (?:have|contain)) (?:(?:self-)?loops,? (?:n?or|and)(?: no)? (?:multiple|double|parallel) ${link}|(?:multiple|double|parallel) ${link},? (?:n?or|and)(?: no)? (?:self-)?loops)(?: in the graph)?$`,
      'i',
    ),
    'The graph $1 and has no multiple edges and no self-loops',
  ],
  [/^The graph +and /, 'The graph '],
  [
    new RegExp(String.raw`^no two ${link} connect the same pair of \w+$`, 'i'),
    'The graph has no multiple edges',
  ],
  [
    /^(?:(?:any|every) \w+ (?:can be reached|is reachable) from (?:any|every)|one can travel between any two|any two (?:different )?\w+ are connected)\b.*/i,
    'The graph is connected',
  ],
  [/\b(?:does not (?:contain|have)|(?:contains|has) no) (?:any )?(?:directed )?cycles$/, 'is acyclic'],
  [/^the length of (\w+) (?:is|equals) (?=[\w*+-]+$)/i, '$1.length == '],
  [/\b(\d+) ?\* (?=10\^)/g, '$1*'],
  [/^(.+) (?:is|are) (?:all |both )?(?:an? )?non-negative integers?$/, '0 <= $1'],
  [/^(.+) (?:is|are) (?:all |both )?(?:an? )?positive(?: integers?)?$/, '1 <= $1'],
  [/^(?:the sequence|every) (?=\w+\[i\] is)|^for every \(i, ?j\), /i, ''],
  [/\b(?:an? )?(?:integers?|numbers?) (?=between \S+ and|from \S+ to)/, ''],
  [/^(\S+) is from (\S+) to (\S+)$/, '$1 is between $2 and $3'],
  [new RegExp(String.raw`,? and (${term}) are (?:all |both |each )?(?=between)`), ', $1 are '],
  [/\bdigits (?:between|from) (\d) (?:and|to|through) (\d)/, 'digits $1-$2'],
  [/\((\w) ?, ?\.\.\. ?, ?(\w)\)|\b(\d), \d,? \.\.\.,? (?:or |and )?(\d)\b/, '$1$3-$2$4'],
];

/** Says nothing that the layout and the samples do not, or allows something rather than promise it. */
const obvious =
  /^(?:all |each |every |the )?(?:of )?(?:the )?(?:(?:input|given|values?|numbers?|elements?|coordinates|in|the|of|and|inputs|both|all)\b ?|[A-Za-z]\w{0,2}(?:\[[^\]]*\])*(?: ?, ?| ))*(?:is|are|consists? of) (?:all |both |an )?integers?(?: values?)?$|^(?!.*\b(?:consists?|only|no|assume)\b)[^<=]*\bmay\b[^<=]*$|^(?:入力|与えられる|[\w[\], ]+は).{0,12}整数(?:である|です)?$/i;

/** Rewrites the notation of contest statements, such as `A_{i+1}`, into that of a call's arguments. */
export class Notation {
  private readonly mention: RegExp;

  constructor(private readonly variables: Variable[]) {
    const stems = new Set(variables.map(({ name }) => name.split('_')[0]));
    const names = [...stems].sort((a = '', b = '') => b.length - a.length).join('|');
    this.mention = new RegExp(
      String.raw`(?<![A-Za-z_'"])(${names})(?:_\{([^{}]+)\}|_(\w+)|\[(\w)\](?!\[)|([ij\d]))?(?![\w'"[])`,
      'g',
    );
  }

  /** The constraints that a line states. One about `x_i` is repeated for `x_1` and `x_2`, where those are single values. */
  constraintsOf(line: string): string[] {
    const spelt = reworded(line.trim(), spellings).replace(/^[, ]+/, '');
    const [, ordered, sign] = /(?<![A-Za-z])([A-Za-z]+)_i (<=?|>=?)⇒/.exec(spelt) ?? [];
    const bounds = spelt.replace(/ (?:<=?|>=?)⇒/, '');
    const order = `${ordered}_i is sorted in ${sign?.length === 1 ? 'strictly ' : ''}${sign?.startsWith('<') ? 'ascending' : 'descending'} order`;
    const lines = ordered ? [order, ...(/[<>]/.test(bounds) ? [bounds] : [])] : [spelt];
    return lines
      .flatMap((text) => this.forEachSingle(text))
      .flatMap((text) => this.withLengthApart(reworded(this.withArguments(text), wordings)))
      .map((text) => this.withProducts(this.withQuotes(text)))
      .filter((text) => text && !obvious.test(text));
  }

  /** A sentence of the task, with the arguments' names. */
  sentenceOf(text: string): string {
    return this.withArguments(reworded(text, lists), false);
  }

  /** Writes out the multiplications in `2N`, `NM` and `N(N-1)`. */
  withProducts(text: string): string {
    if (!/[<>=]|length/.test(text)) return text;
    const numbers = this.variables.filter(
      (it) => it.name.length === 1 && it.kind !== 'string' && depthOf(it) === 0,
    );
    const factor = `[${numbers.map(({ name }) => name).join('')}]`;
    return text
      .replace(new RegExp(`(?<![A-Za-z_'])(${factor}) ?(${factor})(?![\\w'])`, 'g'), (whole, a, b) =>
        this.named(whole) || /^(?:an|or|is|in|of|at|to|be|as|by|no|on)$/i.test(whole) ? whole : `${a}*${b}`,
      )
      .replace(new RegExp(`(?<=\\b\\d+|\\)) ?(?=${factor}\\b)|(?<=\\b${factor}|\\))(?=\\()`, 'g'), '*');
  }

  private forEachSingle(text: string): string[] {
    const general = /\b([A-Za-z]+)_(?:\{[ij](?:,?j)?\}|[ij]j?\b)/g;
    const stem = [...text.matchAll(general)].find(([, name]) => !this.named(name))?.[1];
    const singles = this.variables.filter(({ name }) => stem && name.startsWith(`${stem}_`));
    if (singles.length === 0) return [text];
    return singles.map(({ name }) =>
      text.replace(general, (whole, other: string) =>
        this.named(other) ? whole : other + name.slice(name.indexOf('_')),
      ),
    );
  }

  private withArguments(text: string, isFormula = true): string {
    let base: number | undefined;
    const rewritten = text.replace(this.mention, (whole: string, stem: string, ...rest: unknown[]) => {
      const written = rest.slice(0, 4).find((it): it is string => typeof it === 'string');
      const parts = written?.split(/,|(?<=^i)(?=j$)/) ?? [];
      const single = this.named([stem, ...parts].join('_')) ?? this.named(whole);
      if (single && depthOf(single) === 0) return single.name;
      const column = parts.length > 1 ? this.named(`${stem}_${parts[1]}`) : undefined;
      const variable = column ?? this.named(stem);
      const isArticle =
        /^a$/i.test(whole) &&
        /^ (?!and\b|is\b|are\b|consist|contain|has\b|for\b)[a-z]{2}/.test(text.slice(Number(rest[4]) + 1));
      if (
        !variable ||
        isArticle ||
        (parts.length > 0 && variable.kind !== 'string' && depthOf(variable) === 0)
      )
        return whole;
      base ??= depthOf(variable) > 0 ? (variable.base ?? 1) : undefined;
      // In "each line has l and r (l <= r)", a bare name means the value on any one line.
      const isOfEachLine =
        parts.length === 0 && variable.repeat !== undefined && isFormula && /[<>]|!=/.test(text);
      const indices = (isOfEachLine ? ['i'] : column ? parts.slice(0, 1) : parts).map((part) =>
        this.indexOf(part, variable.base ?? 1),
      );
      const { table, name } = variable;
      return table
        ? `${table.name}[${indices[0] ?? 'i'}][${table.column}]`
        : name + indices.map((it) => `[${it}]`).join('');
    });
    // As a number, `i` counts as the statement does; as a subscript it now counts from 0.
    const [formula = '', condition] = rewritten.split(/(?= for i != j$)/);
    return isFormula && base && /[<>=]/.test(formula)
      ? formula.replace(/\[[^\]]{0,200}\]|\bi\b(?!-th)/g, (it) => (it === 'i' ? `(i+${base})` : it)) +
          (condition ?? '')
      : rewritten;
  }

  /** "S is a string of length N consisting of digits" states two things. */
  private withLengthApart(text: string): string[] {
    const stated =
      /^(?:each of the strings )?(.+?) (?:is an?|are) (?:all )?((?:[\w-]+ )?)strings?(.*?),? (?:of|with) (?:a )?lengths? (?:of )?(between \S+ and [^\s,*]+(?: ?\* ?[^\s,]+)?|(?:at (?:most|least) )?[^\s,]+)(?![^\s,])(?:,? \(?inclusive\)?)?,?(.*)$/i.exec(
        text,
      );
    if (!stated) return [text];
    const [, subjects = '', kind = '', before = '', length = '', after = ''] = stated;
    const rest = `${kind}${before}${after.replace(/^ each$/, '')}`.trim();
    const lengths = subjects
      .split(/,? and |, ?/)
      .map((name) => `${name}.length ${/ /.test(length) ? 'is' : '=='} ${length}`);
    return [...lengths, ...(rest ? [`${subjects} is a string ${rest}`] : [])];
  }

  /** A page sets the characters of "consists of . and #" in another font, and a copy loses that. */
  private withQuotes(text: string): string {
    const [, subjects = '', verb = '', rest = ''] =
      /^(.*?)( (?:is|are|consists?|contains?)\b)(.*)$/.exec(text) ?? [];
    const isOfText = (subjects.match(/[A-Za-z]\w*/g) ?? []).some(
      (name) => this.named(name)?.kind === 'string',
    );
    if (!isOfText || /[<>]=|==|length/.test(subjects + rest)) return text;
    const literal = new RegExp(
      String.raw`(?<=(?:^ |\b(?:of|either|and|or|only|letters|characters) |, ?))(${single}|[()])(?=$| ?,| and\b| or\b)`,
      'g',
    );
    return subjects + verb + rest.replace(literal, (word) => (word === 'English' ? word : `'${word}'`));
  }

  /** A subscript counted from 0. One that runs, such as `i` or a letter that names nothing, stays. */
  private indexOf(subscript: string, base: number): string {
    if (/^\d+$/.test(subscript)) return String(Number(subscript) - base);
    const isRunning = /^[ijk]\b/.test(subscript) || (/^[a-z]$/.test(subscript) && !this.named(subscript));
    return isRunning ? subscript : `${subscript}-${base}`;
  }

  private named(name: string | undefined): Variable | undefined {
    return this.variables.find((variable) => variable.name === name);
  }
}

function reworded(text: string, rewordings: Rewording[]): string {
  return rewordings.reduce((result, [pattern, by]) => result.replace(pattern, by), text).trim();
}
