import { diffArrays } from 'diff';

/** Edits are made on a text with plain line ends and no byte order mark. */
export function plainText(exact: string): string {
  return exact.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
}

/** An edited text as its file would hold it. Each untouched line keeps its own end, and a new one gets the usual. */
export function exactText(edited: string, original = ''): string {
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  if (!original.includes('\r\n')) return mark + edited;
  const exact = linesOf(original.slice(mark.length));
  const usual = exact.filter((line) => line.endsWith('\r\n')).length * 2 >= exact.length - 1 ? '\r\n' : '\n';
  let at = 0;
  const parts = diffArrays(exact.map(plainText), linesOf(edited)).flatMap(({ added, removed, value }) => {
    if (added) return value.map((line) => line.replace('\n', usual));
    at += value.length;
    return removed ? [] : exact.slice(at - value.length, at);
  });
  return mark + parts.join('');
}

/** Each with its end. */
export function linesOf(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/);
}
