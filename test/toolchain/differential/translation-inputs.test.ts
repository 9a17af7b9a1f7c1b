import assert from 'node:assert/strict';
import { block, scriptedTranslations } from '../../support/translating';

/** `slip` turns the right translation into a wrong one, which only the kind of input that is named can show. */
const kinds = [
  {
    kind: 'texts of several lines',
    from: 'python',
    original: 'def row_count(text: str) -> int:\n    return len(text.strip().splitlines())',
    to: 'js',
    right: 'const rowCount = (text) => (text.trim() ? text.trim().split(/\\n/).length : 0);',
    slip: ['/\\n/', '/\\n+/'],
  },
  {
    kind: 'a sentence that is wider than a page',
    from: 'python',
    original: 'def preview(text: str) -> str:\n    return " ".join(text.split(" ")[:12])',
    to: 'js',
    right: "const preview = (text) => text.split(' ').slice(0, 12).join(' ');",
    slip: ['12', '14'],
  },
  {
    kind: 'a pattern without a repeat',
    from: 'typescript',
    original: 'export const isSeat = (text: string): boolean => /^seat-[A-F]$/.test(text);',
    to: 'python',
    right: 'import re\ndef is_seat(text: str) -> bool:\n    return bool(re.fullmatch("seat-[A-F]", text))',
    slip: ['A-F', 'A-D'],
  },
  {
    kind: 'a pattern that is written in parts, for a parameter that takes numbers too',
    from: 'python',
    original: `import re
SIZE = re.compile(
    r"(\\d+)"  # the number
    "(kilo|mega)?"
)
def size_of(size):
    found = SIZE.fullmatch(str(size))
    if not found:
        raise ValueError(size)
    if found[2]:
        return [found[1], found[2]]
    return [found[1]]`,
    to: 'js',
    right: `function sizeOf(size) {
  const found = /^(\\d+)(kilo|mega)?$/.exec(String(size));
  if (!found) throw new Error(size);
  return found[2] ? [found[1], found[2]] : [found[1]];
}`,
    slip: ['kilo|mega', 'kilo'],
  },
  {
    kind: 'an option that has to be true',
    from: 'js',
    original:
      '/** @param {string} name */\nfunction greet(name, options = {}) {\n  return options.loud === true ? `${name}!` : name;\n}',
    to: 'python',
    right:
      "def greet(name, options=None):\n    return name + '!' if (options or {}).get('loud') is True else name",
    slip: ["'!'", "'?'"],
  },
  {
    kind: 'a number that is halfway between two rounded ones',
    from: 'java',
    original: 'class Trip {\n  static long hoursOf(int seconds) { return Math.round(seconds / 3600.0); }\n}',
    to: 'python',
    right: 'import math\ndef hours_of(seconds: int) -> int:\n    return math.floor(seconds / 3600 + 0.5)',
    slip: ['math.floor(seconds / 3600 + 0.5)', 'round(seconds / 3600)'],
  },
  {
    kind: 'the punctuation that only a regular expression names',
    from: 'typescript',
    original: String.raw`export const noteOf = (line: string): string => line.split(/#(.+)/)[1]?.replace(/\$/g, '') ?? '';`,
    to: 'python',
    right: String.raw`import re
def note_of(line: str) -> str:
    found = re.search('#([^\n\r]+)', line)
    return found[1].replace('$', '') if found else ''`,
    slip: [".replace('$', '')", ''],
  },
  {
    kind: 'branches that combine, in a function that returns a labelled tuple',
    from: 'typescript',
    original: `export function flagsOf(text: string): [isNegated: boolean, depth: number] {
  let [at, isNegated, depth] = [0, false, 0];
  if (text[at] === 'q') { isNegated = true; at++; }
  if (text[at] === 'k') { depth = 1; at++; }
  if (text[at] === 'w') { depth += 2; at++; }
  if (text[at] === 'j') { depth += 4; at++; }
  return [isNegated, depth];
}`,
    to: 'python',
    right: `def flags_of(text: str) -> tuple[bool, int]:
    rest, depth = text.removeprefix('q'), 0
    for letter, worth in zip('kwj', (1, 2, 4)):
        if rest.startswith(letter):
            rest, depth = rest[1:], depth + worth
    return text.startswith('q'), depth`,
    slip: ["text.startswith('q')", "text.startswith('q') and depth < 7"],
  },
  {
    kind: 'a text in a dictionary that is just as long as the code allows',
    from: 'python',
    original: `def fits(notes: dict[str, str]) -> bool:
    for note in notes.values():
        if len(note) > 2400:
            return False
    return True`,
    to: 'js',
    right: 'const fits = (notes) => Object.values(notes).every((it) => !([...it].length > 2400));',
    slip: ['> 2400', '>= 2400'],
  },
  {
    kind: 'a dictionary that has no type',
    from: 'python',
    original: `def file_under(shelves, label, item):
    if label in shelves:
        shelves[label].append(item)
    else:
        shelves[label] = [item]`,
    to: 'js',
    right: 'function fileUnder(shelves, label, item) {\n  (shelves[label] ??= []).push(item);\n}',
    slip: ['push', 'unshift'],
  },
];

describe('the inputs for a translation', () => {
  const run = scriptedTranslations();

  for (const { kind, from, original, to, right, slip } of kinds) {
    it(`include ${kind}`, async () => {
      const wrong = right.replace(slip[0], slip[1]);
      const { verdicts, report } = await run(from, original, to, [block(wrong), block(right)]);
      assert.notEqual(verdicts[0], 'passed', report);
      assert.equal(verdicts[1], 'passed', report);
    });
  }
});
