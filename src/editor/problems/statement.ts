import { importStatement } from '../../importers/statement';
import { looksLikeHtml } from '../../importers/statement/html';
import { fileFields, inputFields } from '../../problem/case-fields';
import type { Case, Problem } from '../../problem/problem';
import { titleOf } from '../../store/problem-folder';
import { shortened } from '../../wording';
import { hasInput } from '../drafts/restating';
import { escapeHtml, renderHtml, renderMarkdown, type MarkupOptions } from '../view/markup';

const shownExamples = 20;
const shownCharacters = 2000;

/** A problem as a page to read. `original` is its statement as a site or a paste formatted it. */
export async function renderStatement(
  problem: Problem,
  { original, showsImages }: { original?: string; showsImages: boolean },
): Promise<string> {
  const options = { showsImages, setsPlainMath: true };
  const parts =
    original === undefined
      ? await fromFields(problem, options)
      : await fromOriginal(problem, original, options);
  return [header(problem), ...parts].join('\n');
}

function header(problem: Problem): string {
  const { source = {}, limits = {} } = problem;
  const page = URL.parse(source.url ?? '');
  const facts = [
    source.difficulty &&
      `<span class="difficulty ${source.difficulty.toLowerCase()}">${source.difficulty}</span>`,
    limits.timeMs && `<span>${limits.timeMs / 1000} s</span>`,
    limits.memoryMb && `<span>${limits.memoryMb} MB</span>`,
    page &&
      /^https?:$/.test(page.protocol) &&
      `<a href="${escapeHtml(page.href)}">Open on ${escapeHtml(page.host)}</a>`,
  ];
  const title = escapeHtml(`${source.number ? `${source.number}. ` : ''}${titleOf(problem)}`);
  return `<header><h1>${title}</h1><p class="facts">${facts.filter(Boolean).join(' ')}</p></header>`;
}

async function fromFields(problem: Problem, options: MarkupOptions): Promise<string[]> {
  const { task, examples, source } = problem;
  const lacksImages = source?.hasImages && '<p class="aside">The statement has images that are not here.</p>';
  return [
    task.trim()
      ? await renderMarkdown(withTablesFenced(task), options)
      : '<p class="aside">This problem came without its statement. Paste that into the form.</p>',
    lacksImages || '',
    ...(await exampleSections(examples, examples, options)),
    await constraintSection(problem.constraints, 'Constraints', options),
  ];
}

/** What the user has corrected or added since comes after it. */
async function fromOriginal(problem: Problem, original: string, options: MarkupOptions): Promise<string[]> {
  const stated = importStatement(original).problem;
  const isStated = (example: Case): boolean =>
    stated.examples.some((it) => it.expected?.trim() === example.expected?.trim() && hasInput([it], example));
  const own = problem.examples.filter((example) => !isStated(example));
  const constraints = problem.constraints.split('\n').filter((line) => !stated.constraints.includes(line));
  return [
    looksLikeHtml(original)
      ? await renderHtml(original, options)
      : await renderMarkdown(original, { ...options, allowsHtml: true }),
    ...(await exampleSections(own, problem.examples, options, ', as in the form')),
    await constraintSection(constraints.join('\n'), 'Constraints, as in the form', options),
  ];
}

function exampleSections(shown: Case[], all: Case[], options: MarkupOptions, remark = ''): Promise<string[]> {
  const field = (label: string, text?: string): string =>
    text === undefined
      ? ''
      : `<dt>${escapeHtml(label)}</dt><dd><pre>${escapeHtml(shortened(text, shownCharacters))}</pre></dd>`;
  return Promise.all(
    shown.slice(0, shownExamples).map(async (example) => {
      const { expected, expectedFiles, explanation = '' } = example;
      const fields = {
        ...inputFields(example),
        Output: expected,
        ...fileFields(expectedFiles, (name) => `Left in ${name}`),
      };
      const heading = `<h2>Example ${all.indexOf(example) + 1}${remark}</h2>`;
      return `${heading}<dl>${Object.entries(fields)
        .map(([label, text]) => field(label, text))
        .join('')}</dl>${await renderMarkdown(explanation, options)}`;
    }),
  );
}

async function constraintSection(text: string, title: string, options: MarkupOptions): Promise<string> {
  const items = text
    .split('\n')
    .flatMap((line) => (line.trim() ? `- ${line.trim().replace(/^[-*] +/, '')}` : []));
  return items.length > 0 ? `<h2>${title}</h2>${await renderMarkdown(items.join('\n'), options)}` : '';
}

/** A table that is drawn in characters needs a font of even width. */
function withTablesFenced(text: string): string {
  return text.includes('```')
    ? text
    : text.replace(/^\+[-+]+\+\n(?:[|+].*(?:\n|$))+/gm, (table) => `\`\`\`\n${table.trimEnd()}\n\`\`\`\n`);
}
