import { diffArrays } from 'diff';

/** A stretch of a text, with that text, so that it can be found again after the file has been edited. */
export interface Selected {
  text: string;
  start: number;
  end: number;
}

/** The lines that now stand where the selected ones stood. */
export function selectedNow(selected: Selected, text: string): Selected {
  if (text === selected.text) return selected;
  const linesOf = (whole: string): string[] => whole.split(/(?<=\n)/);
  let [before, after] = [0, 0];
  let [start, end] = [text.length, 0];
  let isReplacing = false;
  for (const { added, removed, value } of diffArrays(linesOf(selected.text), linesOf(text)))
    for (const { length } of value) {
      const isInside: boolean = added
        ? isReplacing || (selected.start < before && before < selected.end)
        : before < selected.end && selected.start < before + length;
      if (!added) [before, isReplacing] = [before + length, removed && (isInside || isReplacing)];
      if (removed) continue;
      if (isInside) [start, end] = [Math.min(start, after), after + length];
      after += length;
    }
  return { text, start: Math.min(start, end), end };
}
