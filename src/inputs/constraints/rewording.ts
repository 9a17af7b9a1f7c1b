type Rewording = [pattern: RegExp, replacement: string | ((...groups: string[]) => string)];

const signs: Rewording[] = [
  [/[\u200b-\u200d\u2060\ufeff`$]|\*\*(?=[a-z])|(?<=[a-z.])\*\*(?!\s*\d)/gi, ''],
  [/≤|⩽|=<|\\leq?\b/g, '<='],
  [/≥|⩾|\\geq?\b/g, '>='],
  [/≠|\\neq?\b/g, '!='],
  [/[−–]/g, '-'],
  [/[×·⋅]|\\times|\\cdot|(?<=\d) ?x ?(?=10\^)/g, '*'],
  [/(?<=\w) ?\*\* ?(?=\d)/g, '^'],
  [/\^\{([^{}]*)\}/g, '^($1)'],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/[，、]/g, ', '],
  [/（/g, '('],
  [/）/g, ')'],
  [/(?<=\d),(?=\d{3}\b)(?![^[]*\])/g, ''],
  [/^\s*(?:[-*•]\s+|\d\.\s)|(?<![\s.。;；,])[\s.。;；,]+$/g, ''],
  [/\s+/g, ' '],
];

const chinese: Rewording[] = [
  [/(?:^|(?:题目|测试|用例|输入|数据){1,6})(?:保证|确保)/g, ' guaranteed '],
  [/最多|至多/g, ' at most '],
  [/调用/g, ' calls '],
  [
    /(?:给定的?)?(?:二叉搜索树|二叉树|链表|列表|树)?[中的]{0,3}[节结]点的?(?:个数|数目|数量|总数|数)|链表的?长度/g,
    ' number of nodes ',
  ],
  [/(?:每个)?[节结]点的?值/g, ' Node.val '],
  [/的?(?:取值)?范围[是为在]?|在(?:范围)?(?=\s*\[)/g, ' is in the range '],
  [/(?<![\w[\]])([\w[\]]+) ?的?长度/g, ' $1.length '],
  [/(?<![\w[\].])([\w[\].]+) ?的总和/g, ' sum($1) '],
  [/不超过|不大于|小于等于/g, ' <= '],
  [/大小写(?:英文)?字母/g, ' lowercase and uppercase letters '],
  [/小写(?:英文)?字[母符]|英文小写字母/g, ' lowercase letters '],
  [/大写(?:英文)?字[母符]|英文大写字母/g, ' uppercase letters '],
  [/(?:英文)?字母/g, ' letters '],
  [/数字/g, ' digits '],
  [/空格/g, ' spaces '],
  [/不相等|互不相同|各不相同|互不重复|[无没]有?重复|不重复|唯一/g, ' distinct '],
  [/严格/g, ' strictly '],
  [/升序|非递减|递增|有序|排序(?=数组|链表)/g, ' ascending '],
  [/二叉搜索树/g, ' binary search tree '],
  [/给[定你]/g, ' given '],
  [/[返请]回?/g, ' return '],
  [/[或]者?|不是(?=.*就是)/g, ' or '],
  [/且/g, ' and '],
  [/[和与]|以及|就是/g, ' , '],
  [/[仅只都均]?(?:由|包含|含有)/g, ' consists of '],
  [/[仅只都均]?[为是]/g, ' is '],
  [/一个|若干位?|保证|组成|构成|排列|所有|元素|整数|字符串?|数组|每个|按照?|之?内|[的中值个]/g, ' '],
];

const nodeCount =
  /(?:the )?(?:total )?(?:number of (?:the )?(?:list )?nodes|node number|length of the (?:linked )?list)/;
const structure =
  /(?: (?:in|of) (?:the |each |both |all |a )?(?:given |original |input )?(?:\w+ )??(?:binary |linked |n-ary )?(?:tree|list)s?\b| (?:in|of) \w+)?/;
const be = '(?:is|are|be|lies?)';
const subject = String.raw`(?<![\w.[\]])((?:[\w.[\]]+|\w+\(.*?\))(?:, [\w.[\]]+)*)`;

const quantifiers: Record<string, string> = { 'at least': '>=', 'at most': '<=', exactly: '==', only: '==' };

const english: Rewording[] = [
  [/^(?:note:? )?(?:that )?(?:(?:it is|it's|we) )?guaranteed?(?: that)?,? /i, ''],
  [
    /^(?:the )?(?:given )?(?:inputs?|test ?cases|tests)(?: is| are| will be)? generated (?:such |so |in a way )?that /i,
    '',
  ],
  [/^you (?:may|can) assume (?:that )?/i, ''],
  [/\b(?:is|are) guaranteed to be\b|\b(?:will|must) (?:always )?be\b/gi, 'is'],
  [/ \((?:inclusive|0-indexed|1-indexed|i\.e\.[^()]*)\)|,? inclusive\b/gi, ''],
  [new RegExp(nodeCount.source + structure.source, 'gi'), 'Node.length'],
  [
    /\b(?:tree|list)?node\.val(?:ue)?\b|(?:the )?values? of (?:each|every|the) nodes?(?: in the \w+)?|each node's value/gi,
    'Node.val',
  ],
  [
    /(?:the )?total (?:length of (?:all )?(?:the )?(?:strings|words)|number of characters) in (\w+)/gi,
    'sum($1[i].length)',
  ],
  [
    /(?:the )?(?:total )?sum of (?:all )?(?:the )?(?:elements (?:in|of) )?([\w.[\]]+)(?: over all \w+)?/gi,
    'sum($1)',
  ],
  [/(?:the )?length of (?:the )?(?:string |array )?([\w[\]]+)/gi, '$1.length'],
  [
    /^(\w+) (?:contains|has) ((?:at least|at most|exactly) \w+ (?:-?\d|'.'|(?:different|distinct|unique) \w+))$/i,
    'there are $2 in $1',
  ],
  [
    /^there (?:is|are|exists?) (at least|at most|exactly|only) (\w+) (?:different|distinct|unique) \w+ in (\w+)$/i,
    'distinct($3) $1 $2',
  ],
  [
    /^there (?:is|are|exists?) (at least|at most|exactly|only) (\w+) (?:of each )?(?:characters? )?((?:(?:-?\d|'.'),? (?:and )?)+)(?:cells? )?in (?:the )?(\w+)$/i,
    (_, bound, count, items, list) =>
      (items.match(/-?\d|'.'/g) ?? [])
        .map((item) => `count(${list}, ${item}) ${bound} ${count}`)
        .join(' and '),
  ],
  [/^there (?:is|are) at least one element \w where (\w+)\[\w\] == (-?\d+)$/i, 'count($1, $2) >= 1'],
  [
    /\) (at least|at most|exactly|only) (\w+)/g,
    (_, bound, count) =>
      `) ${quantifiers[bound]} ${Math.max(0, ['', 'one', 'two', 'three'].indexOf(count)) || count}`,
  ],
  [/^(\w+\[(\w)\]) does not contain \2$/, '$1[j] != $2'],
  [/^(\w+) (?:is not|does not (?:exist|appear)) in (\w+)$/, '$1 != $2[i]'],
  [/^(\w+) does not exist in the (?:original )?(?:tree|BST)$/, '$1 != Node.val'],
  [/^(?:the )?(?:given |input )?(?:linked )?(?:list|tree) is (?:not |non-?)empty$/i, 'Node.length >= 1'],
  [/^each node (?:in the [\w ]+ )?has (?=.*<)/i, ''],
  [
    /,? (?:and|but) (?:may|might|can) (?:contain|have) (?:duplicates|leading zero).*| \(excluding the quotes\)/i,
    '',
  ],
  [
    / is (?:equal to )?(?:the character )?(?=-?\d+$)|(?<=\[\d\]) is (?:equal to )?(?:the character )?(?=['"].['"]$)/i,
    ' == ',
  ],
  [/^all ([\w[\]]+)\[i\]\.length are equal$/i, '$1[i].length == $1[0].length'],
  [/^(\w+) and (\w+) (?:have|are of) (?:the same|equal) (?:length|size)$/i, '$1.length == $2.length'],
  [
    new RegExp(
      `${subject} (?:${be} )?(?:an integer )?(?:in|within|between) (?:the )?(?:range ?)?\\[([^,]+), ?([^,]+)\\]`,
      'gi',
    ),
    '$2 <= $1 <= $3',
  ],
  [new RegExp(`${subject} ${be} (?:an integer )?between (\\S+) and (\\S+)`, 'gi'), '$2 <= $1 <= $3'],
  [
    / (?:is |are )?(?:less|smaller) than or equal(?: to)? | (?:(?:does|do|will) not|doesn't|won't) exceed |(?<!there) (?:is|are) (?:at most|no more than) /gi,
    ' <= ',
  ],
  [/ (?:is |are )?(?:greater|larger) than or equal(?: to)? |(?<!there) (?:is|are) at least /gi, ' >= '],
  [/ is (?:an )?even(?: number| integer)?$/i, ' % 2 == 0'],
  [/ is (?:an )?odd(?: number| integer)?$/i, ' % 2 == 1'],
  [/ is (?:divisible by|a multiple of) (\w+)$/i, ' % $1 == 0'],
  [/(?<=length) is (?:in the |exactly |equal to )?(?=\w+$)/i, ' == '],
  [/,? for (?:all|each|every|any)(?: valid)?(?: index| indices)? [ij](?:(?:,| and) [ij])?$/i, ''],
  [/,? for (?:all|each|every|any)(?: [ij] (?:where|such that|with))? /i, ' for '],
];

/** One spelling for each sign, without list marks or a full stop. */
export function tidied(line: string): string {
  return reworded(line, signs).trim();
}

/** Chinese in English words, as far as constraints go. */
export function translated(line: string): string {
  return /\p{Script=Han}/u.test(line) ? tidied(reworded(line, chinese)) : line;
}

/** Puts what words say of numbers into signs. `Node` stands for each tree or linked list. */
export function asMathematics(line: string): string {
  return reworded(line, english);
}

function reworded(line: string, rewordings: Rewording[]): string {
  return rewordings.reduce(
    (text, [pattern, by]) => (typeof by === 'string' ? text.replace(pattern, by) : text.replace(pattern, by)),
    line,
  );
}
