import type { Item, Outline } from '../../languages/common/parsing/outline';
import { withImportsUngrouped } from '../../languages/common/scanning/snippets';
import type { Span } from '../../languages/common/scanning/spans';

/** The edits that give a file those imports of a block that it lacks. None of its own is lost. */
export function importsAdded({
  file,
  block,
}: {
  file: Outline;
  block: Outline;
}): (Span & { text: string })[] {
  const importsOf = ({ items }: Outline): Item[] => items.filter(({ kind }) => kind === 'import');
  const textOf = ({ code }: Outline, { codeStart, end }: Item): string => code.slice(codeStart, end);
  const linesOf = (text: string): string[] =>
    withImportsUngrouped(text) === text ? [text] : withImportsUngrouped(text).split('\n');
  const own = importsOf(file);
  const present = own.flatMap((it) => linesOf(textOf(file, it))).map((line) => wordsOf(line).join());
  const edits: (Span & { text: string })[] = [];
  const added: string[] = [];
  for (const item of importsOf(block)) {
    const text = textOf(block, item);
    const same = own.filter(({ name }) => name === item.name && linesOf(text).length === 1);
    if (text.startsWith('package') || same.some((it) => holdsAll(textOf(file, it), text))) continue;
    const old = same.find(
      (it) => holdsAll(text, textOf(file, it)) || [text, textOf(file, it)].every((part) => names.test(part)),
    );
    if (old && linesOf(textOf(file, old)).length === 1)
      edits.push({ start: old.codeStart, end: old.end, text: joined(textOf(file, old), text) });
    else added.push(...linesOf(text).filter((line) => !present.includes(wordsOf(line).join())));
  }
  if (added.length === 0) return edits;

  const first = file.items.find((it) => it.kind !== 'import' && !/^r?["']/.test(textOf(file, it)));
  const last = file.items.findLast((it) => !first || it.end <= first.start);
  const at = last?.end ?? first?.start ?? 0;
  const gap = last?.kind === 'import' && !textOf(file, last).startsWith('package') ? '\n' : '\n\n';
  return [...edits, { start: at, end: at, text: last ? gap + added.join('\n') : added.join('\n') + gap }];
}

const names = /\{([^{}]*)\}/;

/** Two imports of one module as one. A language with braces refuses a name that is imported twice. */
function joined(old: string, given: string): string {
  if (holdsAll(given, old)) return given;
  const all = [old, given].flatMap((text) =>
    (names.exec(text)?.[1] ?? '').split(',').map((name) => name.trim()),
  );
  return old.replace(names, () => `{ ${[...new Set(all.filter(Boolean))].join(', ')} }`);
}

function holdsAll(text: string, other: string): boolean {
  const words = wordsOf(text);
  return wordsOf(other).every((word) => words.includes(word));
}

function wordsOf(text: string): string[] {
  return text.match(/[\w$*]+/g) ?? [];
}
