import { problemOf, type Case, type Problem } from '../../problem/problem';
import { imported, type Imported, type ImportNotice, type ImportOptions } from '../imported';
import { cleanText } from '../text';
import { contestSignature } from './contest';
import { examplesOf, gather, type Example, type ExampleLines, type ExampleStyle } from './examples';
import { keptExponents, restoreExponents } from './exponents';
import { looksLikeHtml, visibleText } from './html';
import { lineFinder } from './line-finder';
import { looksLikeMarkdown, markdownText } from './markdown';
import { withPlainMath } from './math';
import { linkedSource, readPage } from './page';
import { proseOf, splitSections, textOf, type Line } from './sections';
import { hasTable, isBareTable, schemaOf } from './tables';
import { takeTemplate } from './template';

export interface Statement {
  task: string;
  constraints: string;
  examples: Example[];
  hasImages: boolean;
}

export const noExample: ImportNotice = {
  reason: 'Found no example. Add one with "Input:" and "Output:" lines.',
};
export const missingImages: ImportNotice = {
  reason:
    'The statement has images, which are missing here. If they show something that the text does not, describe it in the task.',
};

const stdinSigns =
  /^[ \t]*(?:sample input|input ?copy|input format|time limit|入力例|输入格式|输入样例|样例输入)|standard input|stdin\b/im;

/** Reads a statement as it was copied from a site: text, Markdown or HTML, with the page around it. */
export function importStatement(source: string, options: ImportOptions = {}): Imported {
  const text = plainText(source);
  const { lines, template } = takeTemplate(numbered(text));
  const page = readPage(lines);
  const isStdin = stdinSigns.test(text);
  const parts = gather(splitSections(page.lines, isStdin), isStdin);
  const style = styleOf(text, parts.drafts);
  const examples = examplesOf(parts.drafts, style);

  const isFlattened = options.restoreExponents !== false && !keptExponents(text);
  const [task, constraints] = (['task', 'constraints'] as const).map((field) =>
    isFlattened ? restoreExponents(parts[field], field) : { lines: parts[field], corrections: [] },
  ) as [Restored, Restored];
  const origin = { ...linkedSource(source), ...page.source, ...(hasImages(source) && { hasImages: true }) };
  const problem = problemOf({
    title: page.title,
    task: taskOf(task.lines, examples),
    examples: examples.filter(({ input }) => input).map(caseOf),
    constraints: constraintsOf(constraints.lines),
    ...(template && { templates: { [template.language]: template.code } }),
    ...signatureOf(style, textOf(task.lines), text),
    ...(page.limits && { limits: page.limits }),
    ...(Object.keys(origin).length > 0 && { source: origin }),
  });

  const inSource = looksLikeHtml(source) ? lineFinder(text, source) : (line: number) => line;
  return imported(problem, {
    notices: [
      ...faultsOf(examples).map(({ line, reason }) => ({ line: inSource(line), reason })),
      ...(examples.length === 0 ? [noExample] : []),
      ...(origin.hasImages ? [missingImages] : []),
    ],
    corrections: [...task.corrections, ...constraints.corrections]
      .map((correction) => ({ ...correction, line: inSource(correction.line) }))
      .sort((a, b) => a.line - b.line),
  });
}

/** Reads a statement that a site's API gave: there is no page around it, and its style is known. */
export function readStatement(source: string, style: ExampleStyle): Statement {
  const { task, constraints, drafts } = gather(splitSections(numbered(plainText(source))));
  const examples = examplesOf(drafts, style);
  return {
    task: taskOf(task, examples),
    constraints: constraintsOf(constraints),
    examples,
    hasImages: hasImages(source),
  };
}

export function faultsOf(examples: Example[]): Required<ImportNotice>[] {
  return examples.flatMap(({ line, fault }, at) =>
    fault ? { line, reason: `Example ${at + 1}: ${fault}` } : [],
  );
}

export function caseOf({ input, expected, explanation }: Case): Case {
  return { input, ...(expected !== undefined && { expected }), ...(explanation && { explanation }) };
}

type Restored = ReturnType<typeof restoreExponents>;

function plainText(source: string): string {
  const clean = cleanText(source);
  const text = looksLikeHtml(clean) ? cleanText(visibleText(clean)) : clean;
  const outsideTags = text === clean ? clean : clean.replace(/<(pre|p|ul|ol)\b[^]*?(?:<\/\1>|$)/g, '');
  return looksLikeMarkdown(outsideTags) ? cleanText(markdownText(text)) : text;
}

function numbered(text: string): Line[] {
  return text.split('\n').map((line, at) => ({ number: at + 1, text: line }));
}

function hasImages(source: string): boolean {
  return /<img\b|!\[[^[\]]*\]\(/i.test(source);
}

function styleOf(text: string, drafts: ExampleLines[]): ExampleStyle {
  const inputs = drafts.flatMap(({ input }) => (input ? textOf(input) : []));
  const takesFrame = /\b(?:pandas|data ?frames?|df)\b/i.test(text) && inputs.every(isBareTable);
  if (inputs.some(hasTable)) return takesFrame ? 'arguments' : 'tables';
  if (
    inputs.length > 0 &&
    inputs.every((input) => /^\s*[a-z_]\w*(?:\[\w*\])* ?= ?\S|^\s*\[\s*"/i.test(input))
  ) {
    return /time limit per test|入力例/.test(text) ? 'stdin' : 'arguments';
  }
  const isBare = (input: string): boolean => !/[=[\]",]/.test(input);
  const hasRows = inputs.every(isBare) && inputs.some((input) => /^-?\d+ +-?\d/m.test(input));
  return hasRows || stdinSigns.test(text) ? 'stdin' : 'arguments';
}

function signatureOf(style: ExampleStyle, task: string, page: string): Pick<Problem, 'signature'> {
  if (style === 'tables') return { signature: { shape: 'sql', schema: schemaOf(task) } };
  return style === 'stdin' ? { signature: contestSignature(page) } : {};
}

/** An example without an input cannot be a case, but its words still belong to the statement. */
function taskOf(lines: Line[], examples: Example[]): string {
  const told = examples
    .filter(({ input }) => !input)
    .map(({ expected, explanation }) =>
      ['Example:', expected && `Output: ${expected}`, explanation].filter(Boolean).join('\n'),
    );
  return [withPlainMath(proseOf(lines)), ...told].join('\n\n').trim();
}

function constraintsOf(lines: Line[]): string {
  return lines
    .map(({ text }) => withPlainMath(text.trim().replace(/^(?:[-•*·] +|•|\d{1,2}\. +)/, '')))
    .filter((text) => text && text !== '-')
    .join('\n');
}
