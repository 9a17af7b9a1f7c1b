import { hasSolutionClass } from '../../languages/conventions';
import { guessLanguage, templateLength } from '../../languages/common/scanning/pasted-template';
import type { Program } from '../../problem/program';
import { textOf, type Line } from './sections';

/** Finds the starting code that was pasted with a statement, and gives the lines without it. */
export function takeTemplate(lines: Line[]): { lines: Line[]; template?: Program } {
  const lastOutput = lines.findLastIndex(({ text }) => /^\s*(?:Sample )?(?:Output|输出)/.test(text));
  const texts = lines.map(({ text }) => text);
  for (let start = 0; start < lines.length; start++) {
    const length = templateLength(texts, start);
    if (length === 0) continue;
    const end = start + length;
    const code = textOf(lines.slice(start, end));
    const language = guessLanguage(code);
    // Code among the task's own words shows a data structure or the judge, unless it is the Solution class.
    if (language && (start > lastOutput || hasSolutionClass(code))) {
      return { lines: lines.toSpliced(start, end - start), template: { language, code: `${code}\n` } };
    }
    start = end - 1;
  }
  return { lines };
}
