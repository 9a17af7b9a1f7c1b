import type { Traits } from '../generation/bounds';
import { itemOf, number, operation, type Term } from './formula';
import type { Rule } from './rules';
import type { Sentence } from './sentence';

/** Ways to read one phrase, the strictest first. The first that the examples bear out is kept. */
export type Readings = Rule[][];

const link = String.raw`(?:edges?|roads?|connections?|flights?|paths?|highways?|routes?|relations?|links?|§)`;
const noRepeats = new RegExp(
  String.raw`(?:no|not (?:be|contain|have)(?: any)?) (?:repeated|duplicated?|multiple|parallel) ${link}(?: between .*)?|at most one (?:\w+ )?${link} (?:between|connecting) .*`,
);
const noLoops =
  /(?:no|not (?:be|contain|have)(?: any)?|or|and) self[- ]?(?:loops?|edges?)|no (?:\w+ )+(?:to |with )?itself/;
const distinct =
  /\b(?:unique|distinct|different(?: from each other)?)\b|(?:\bno|without|(?:does |do )?not (?:contain|have)(?: any)?) (?:duplicate[sd]?|repeated|repeating)(?: \w+s\b)?|no two \w+ (?:are|have|share)(?: at| on| in)? the same(?: \w+)*/;

export function readGraph(sentence: Sentence): Readings[] {
  const { names } = sentence;
  const named = sentence.subjects.filter((term) => names.tables.some(({ name }) => name === term.name));
  const likely = names.tables.filter(({ name }) =>
    /edge|road|connect|relation|prereq|hierarchy|path|flight/i.test(name),
  );
  const tables = ([named, likely].find((it) => it.length > 0) ?? names.tables.slice(0, 1)).map((term) => ({
    ...term,
    at: [],
  }));
  const forms = (...graphs: Traits['graph'][]): Readings[] =>
    tables.map((of) => graphs.map((graph) => [has(of, { graph })]));
  const phrases: Readings[] = [];

  const parents = names.terms.filter((term) => /^par/i.test(term.name) && names.is(itemOf(term), 'integer'));
  if (
    names.structures.length === 0 &&
    tables.length + parents.length > 0 &&
    sentence.takes(/\b(?:(?:undirected|rooted) )*trees?\b/)
  ) {
    if (parents.length > 0) phrases.push(...parents.map((of) => [[has(of, { graph: 'parents' })]]));
    else phrases.push(...forms('rooted', 'tree'));
  }
  if (tables.length === 0) return phrases;
  if (sentence.takes(/\bDAG\b|(?:directed (?:and )?)?acyclic|(?:no|not (?:contain|have)(?: any)?) cycles?/))
    phrases.push(...forms('acyclic'));
  if (
    sentence.takes(
      /(?<!not |be |are )\bconnected\b(?! (?:by|to|with|comp))|(?:can|possible to) (?:reach|travel).* any other \w+/,
    )
  )
    phrases.push(...forms('connected'));
  if (sentence.takes(noRepeats))
    phrases.push(...tables.map((of) => [[has(of, { graph: 'simple' })], [has(of, { distinct: true })]]));
  if (sentence.takes(noLoops))
    phrases.push(
      ...tables.map((of): Readings => [[{ kind: '!=', left: column(of, 0), right: column(of, 1) }]]),
    );
  if (phrases.length > 0) sentence.take(/\b(?:graphs?|directed|undirected|no)\b/);
  return phrases;
}

export function readTreeForm(sentence: Sentence): Readings[] {
  const trees = sentence.names.structures.filter(
    (term) => term.at.length === 0 && sentence.names.is(term, 'tree-node', 'next-tree-node'),
  );
  const forms = [
    ['search', /binary search trees?|\bBSTs?\b/],
    ['complete', /\bcomplete\b/],
    ['perfect', /\bperfect\b/],
    ['full', /\bfull\b|(?:0|zero) or (?:2|two) children|(?:2|two) or (?:0|zero) (?:children|sub-nodes?)/],
  ] as const;
  return forms.flatMap(([tree, pattern]) =>
    trees.length > 0 && sentence.takes(pattern)
      ? trees.map((of) => [
          ...(tree === 'search' ? [[has(of, { tree, distinct: true })]] : []),
          [has(of, { tree })],
        ])
      : [],
  );
}

export function readPermutation(sentence: Sentence): Readings[] {
  const { lists } = sentence;
  const [list, source] = lists;
  if (list && source && sentence.takes(/(?:permutation|anagram) of §/))
    return [[[has(list, { permutes: source.name })]]];
  if (
    !sentence.takes(
      /permutations?\b(?: of (?:[^a-z]|\b(?:[a-z]|all|the|first|positive|integers|numbers|from|to|in|range|between|and|length)\b)*)?/,
    )
  )
    return [];
  return lists.map((of) =>
    [0, 1].map((first) => [
      has(of, { distinct: true }),
      { kind: '<=', left: number(first), right: itemOf(of) },
      { kind: '<', left: itemOf(of), right: operation({ ...of, measure: 'length' }, '+', number(first)) },
    ]),
  );
}

export function readOrder(sentence: Sentence): Readings[] {
  const isDescending = sentence.has(/non-? ?increasing|(?<!non-? ?)decreasing|descending/i);
  const isStrict = sentence.has(/strictly/i);
  // Rows can be sorted by their first column only.
  if (
    sentence.subjects.some(({ at }) => at.length > 1 && at.some((it) => it.kind === 'number' && it.value > 0))
  )
    return [];
  if (
    !sentence.takes(
      /\b(?:sorted|(?:strictly )?(?:non-? ?)?(?:(?:in|de)creasing|(?:a|de)scending)(?: sequence)?)\b/,
    )
  )
    return [];
  const byColumn = sentence.subjects.filter(({ at }) => at.at(-1)?.kind === 'number');
  const lists = byColumn.length > 0 ? byColumn.map((term) => ({ ...term, at: [] })) : sentence.lists;
  const order = isDescending ? 'descending' : 'ascending';
  return lists.map((of) => {
    const key = sentence.names.isList(itemOf(of))
      ? has(column(of, 0), { unique: true })
      : has(of, { distinct: true });
    return [[has(of, { order }), ...(isStrict ? [key] : [])]];
  });
}

export function readDistinct(sentence: Sentence): Readings[] {
  const { names, subjects } = sentence;
  if (!sentence.takes(distinct)) return [];
  const scalars = subjects.filter((term) => !names.isList(term) && term.at.at(-1)?.kind !== 'index');
  const isTuple = /[[(]\w+, ?\w.*[\])]|pairs/.test(sentence.text);
  if (
    scalars.length > 1 &&
    scalars.length === subjects.length &&
    !isTuple &&
    // Said of columns, "all" means across the rows.
    (!/\ball\b/i.test(sentence.text) || scalars.every(({ at }) => at.length === 0))
  ) {
    return [
      [
        scalars.flatMap((left, at) =>
          scalars.slice(at + 1).map((right): Rule => ({ kind: '!=', left, right })),
        ),
      ],
    ];
  }
  const columns = scalars.filter(({ at }) => at.length > 1);
  if (columns.length > 0)
    return columns.map((of) => [
      [
        isTuple
          ? has({ ...of, at: [] }, { distinct: true, keyWidth: columns.length })
          : has(of, { unique: true }),
      ],
    ]);

  const lists = sentence.lists.filter(
    (term) => subjects.length > 0 || !names.is(term, 'string') || names.terms.length === 1,
  );
  const isOfCells = /\b(?:values?|elements|integers|numbers)\b|\]\[/i.test(sentence.text) && !isTuple;
  const [first, second] = lists;
  const apart: Readings[] =
    first && second && lists.length === 2 && sentence.takes(/\b(?:combined|(?:taken )?together)\b/)
      ? [[[{ kind: '!=', left: itemOf(first), right: { ...second, at: [{ kind: 'index', name: 'j' }] } }]]]
      : [];
  const within = lists.map((of): Readings => {
    const isGrid = names.isList(itemOf(of)) || subjects.some((it) => it.name === of.name && it.at.length > 1);
    const cells = isGrid && isOfCells ? [[has(names.leavesOf(of), { unique: true })]] : [];
    return [...cells, [has(of, { distinct: true })]];
  });
  return [...within, ...apart];
}

/** "target is in nums", "p and q exist in the tree". */
export function readMembership(sentence: Sentence): Readings[] {
  const { names, subjects } = sentence;
  const isOfTree = sentence.has(/in the (?:given )?(?:tree|list|BST)/i);
  const source = isOfTree ? names.structures[0] : subjects.at(-1);
  const members = subjects.filter((term) => term !== source);
  if (
    !source ||
    source.at.length > 0 ||
    !names.hasLength(source) ||
    members.length === 0 ||
    sentence.has(/\b(?:not?|or)\b/i)
  )
    return [];
  if (
    !sentence.takes(
      /\b(?:(?:exists?|appears?|occurs?|present|is|are)(?: also| at least once)?(?: a \w+| the value of (?:one of the nodes|a node))? in|is one of|is a subset of)\b(?: the BST)?/,
    )
  )
    return [];
  return members.map((term) => [[has(names.leavesOf(term), { within: source.name })]]);
}

export function has(of: Term, traits: Traits): Rule {
  return { kind: 'traits', of, traits };
}

function column(table: Term, index: number): Term {
  return { ...table, at: [...itemOf(table).at, number(index)] };
}
