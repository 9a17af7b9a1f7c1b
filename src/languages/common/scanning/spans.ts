/** Offsets into a text. */
export interface Span {
  start: number;
  end: number;
}

export function spanOf({ startIndex, endIndex }: { startIndex: number; endIndex: number }): Span {
  return { start: startIndex, end: endIndex };
}

/** The text with one character in place of each in these spans, apart from line breaks. */
export function masked(code: string, spans: Span[], mask = ' '): string {
  let text = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    text += code.slice(text.length, start);
    text += code.slice(text.length, end).replace(/[^\n]/g, mask);
  }
  return text + code.slice(text.length);
}
