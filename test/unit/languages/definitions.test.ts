import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describeType } from '../../../src/execution/binding/type-text';
import { trimCache } from '../../../src/sandbox/trim-cache';
import { definitionsOf } from '../../../src/languages/common/parsing/program';
import { scratchFolder } from '../../support/scratch';

describe('definitionsOf', () => {
  const sources = {
    python3: 'def tally(words: list[str], n: int) -> bool:\n    """Counts é."""\n    return True',
    javascript:
      '/**\n * Counts é.\n * @param {string[]} words\n * @param {int} n\n * @return {boolean}\n */\nvar tally = function (words, n) {};',
    typescript: '// Counts é.\nexport const tally = (words: Array<string>, n: int): boolean => true;',
    cpp: '// Counts é.\nstatic bool tally(const std::vector<std::string> &words, int n) { return true; }',
    golang: '// Counts é.\nfunc tally(words []string, n int) (ok bool) { return }',
    rust: "/// Counts é.\npub fn tally<'a>(words: &'a [&'a str], n: i32) -> bool { true }",
    java: '/** Counts é. */ static boolean tally(final String words[], int n) { return true; }',
  };
  for (const [language, text] of Object.entries(sources)) {
    it(`reads names, types, the doc comment and the range in ${language}`, async () => {
      const code = language === 'java' ? `class A {\n${text}\n}` : `\n\n${text}\n`;
      const [first] = await definitionsOf({ language, code });
      const { name, params, returns, doc, range } = first?.kind === 'class' ? first.methods[0]! : first!;
      assert.equal(
        `${name}(${params.map((it) => `${it.name}: ${describeType(it.type)}`).join(', ')}): ${describeType(returns)}`,
        'tally(words: string[], n: integer): boolean',
      );
      assert.match(doc!, /Counts é\./);
      assert.equal(code.slice(range.start, range.end), text);
    });
  }
});

describe('types', () => {
  const taking: Record<string, (type: string) => string> = {
    python3: (type) => `def f(a: ${type}): pass`,
    typescript: (type) => `function f(a: ${type}) {}`,
    java: (type) => `class F { void f(${type} a) {} }`,
    cpp: (type) => `void f(${type} a) {}`,
    golang: (type) => `func f(a ${type}) {}`,
    rust: (type) => `fn f(a: ${type}) {}`,
  };
  const typeOf = async (language: string, text: string, before = '') => {
    const last = (await definitionsOf({ language, code: `${before}\n${taking[language]!(text)}` })).at(-1);
    return (last?.kind === 'class' ? last.methods[0] : last)?.params[0]?.type;
  };

  const rows: [language: string, text: string, described: string, before?: string][] = [
    ['python3', "Optional['TreeNode']", 'TreeNode'],
    ['rust', 'Option<Rc<RefCell<TreeNode>>>', 'TreeNode'],
    ['typescript', '(ListNode | null)[]', 'ListNode[]'],
    ['cpp', 'vector<ListNode *>', 'ListNode[]'],
    ['golang', '[][]byte', 'character[][]'],
    ['golang', '[]byte', 'character[]'],
    ['golang', '[]byte', 'bytes', 'package wire'],
    ['cpp', 'unsigned long long', 'long'],
    ['java', 'Map<String, List<? extends Integer>>', 'map<string, integer[]>'],
    ['golang', 'map[string][]int', 'map<string, integer[]>'],
    ['python3', 'tuple[int, ...]', 'integer[]'],
    ['rust', '(i32, String)', '(integer, string)'],
    ['python3', 'int | None', 'optional<integer>'],
    ['cpp', 'int*', 'int*'],
    ['python3', 'List[Employee]', 'List[Employee]'],
    ['python3', 'Iterator[int]', 'Iterator[int]'],
    ['python3', 'datetime.date', 'date'],
    ['python3', 'Literal["a b", -1]', '"a b" | -1'],
    ['python3', 'Grid', 'integer[][]', 'Grid = list[list[int]]'],
    ['typescript', "'asc' | 'desc' | undefined", 'optional<"asc" | "desc">'],
    ['typescript', '{ [id: string]: Date[] }', 'map<string, datetime[]>'],
    ['typescript', 'Pair<string>', '(string, string)', 'type Pair<T> = [T, T];\nconst view = <b>bold</b>;'],
    ['java', 'Pair', 'Pair', 'record Pair(int a, int b) {}'],
    ['cpp', 'ids', 'long[]', 'using ids = std::vector<long long>;'],
  ];
  for (const [language, text, described, before] of rows) {
    it(`${language}: ${text}`, async () =>
      assert.equal(describeType((await typeOf(language, text, before))!), described));
  }

  const enums = {
    python3: 'class Level(enum.IntEnum):\n  LOW = 1\n  HIGH = 2',
    typescript: 'enum Level { LOW = 1, HIGH }',
    java: 'enum Level { LOW(1), HIGH(2); Level(int rank) {} }',
    cpp: 'enum class Level { LOW = 1 << 0, HIGH };',
    golang: 'type Level int\nconst (\n LOW Level = iota + 1\n HIGH\n)',
    rust: 'enum Level { LOW = 1, HIGH = 2 }',
  };
  for (const [language, code] of Object.entries(enums)) {
    it(`reads an enum's values in ${language}`, async () => {
      const type = await typeOf(language, 'Level', code);
      assert.deepEqual(type?.kind === 'enum' && type.members, [
        { name: 'LOW', value: 1 },
        { name: 'HIGH', value: 2 },
      ]);
    });
  }

  it('gives up on types that unfold without bound', async () => {
    const layers = Array.from({ length: 40 }, (_, n) => `interface T${n} { a: T${n + 1}; b: T${n + 1} }`);
    assert.equal(
      (await typeOf('typescript', 'T0', `${layers.join('\n')}\ntype T40 = number;`))?.kind,
      'opaque',
    );
  });

  it('ends on any text', async () => {
    const token = fc.constantFrom(
      ...'List map int tuple Literal [ ] < > ( ) { } : " , | * ... & None'.split(' '),
    );
    const language = fc.constantFrom(...Object.keys(taking));
    await fc.assert(
      fc.asyncProperty(language, fc.array(token, { maxLength: 20 }), async (id, tokens) => {
        await assert.doesNotReject(typeOf(id, tokens.join(' ')));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('trimCache', () => {
  it('removes what was used longest ago until the rest fits', async () => {
    const root = scratchFolder();
    for (const [name, daysAgo] of Object.entries({ old: 3, recent: 1, middling: 2 })) {
      mkdirSync(path.join(root, name));
      writeFileSync(path.join(root, name, 'file'), Buffer.alloc(100_000));
      utimesSync(path.join(root, name), 0, Date.now() / 1000 - daysAgo * 86_400);
    }
    await trimCache(root, 250_000);
    assert.deepEqual(readdirSync(root).sort(), ['middling', 'recent']);
  });
});
