import { isTag, isText, type ChildNode, type Element } from 'domhandler';
import { findOne, getElementsByTagName, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { UserError } from '../../errors';
import { outsideFences } from '../../problem/fences';
import { plainMath } from './math';
import { isSampleHeading, sampleEnd } from './sections';

const nestingLimit = 500;

const unseenTags =
  /^(head|title|script|style|template|noscript|button|nav|footer|svg|select|textarea|iframe)$/;
const paragraphTags = /^(p|pre|h[1-6]|table|blockquote|section|hr)$/;
const lineTags = /^(div|li|ul|ol|tr|dt|dd|article|main|header|details|summary|center)$/;

const hidingClass =
  /^(hidden|invisible|d-none|sr-only|visually-hidden|MathJax\w*|input-output-copier|btn-copy)$/;
const hidingStyle = new RegExp(
  `(?:^|;)(?:${[
    'display:none',
    'visibility:(?:hidden|collapse)',
    'opacity:(?:0|0?\\.0\\d*)%?',
    'font-size:(?:0[a-z%]*|0?\\.\\d+px|1px)',
    'color:(?:transparent|rgba\\([^)]*,0\\))',
    '(?:margin-)?(?:left|right|top|text-indent):-\\d{3,}[a-z]*',
    'clip:rect\\([01px,]*\\)',
    'transform:scale\\(0\\)',
    '(?:max-)?(?:height|width):[01](?:px)?;(?:.*;)?overflow:hidden',
    'overflow:hidden;(?:.*;)?(?:max-)?(?:height|width):[01](?:px)?',
  ].join('|')})(?:!important)?(?:;|$)`,
);

export function looksLikeHtml(text: string): boolean {
  // A statement about markup quotes its tags, so only tags that start or end a line count.
  return /^[ \t]*<(?:!doctype|html|body|meta|p|div|pre|ul|h[1-6]|section)\b[^<>]*>|^[ \t]*<span\b[^<>]*><(?:p|div)\b|<\/(?:p|div|pre|li)>[ \t]*$/im.test(
    outsideFences(text),
  );
}

/** The text that a reader of the page sees, with exponents as `10^5`. */
export function visibleText(html: string): string {
  const { children } = parseDocument(html);
  checkNesting(children);
  const page = new Page(hiddenBySheets(children));
  const statement = findOne((element) => isStatement(element), children);
  page.write(statement ? [statement] : children, false);
  return page.text();
}

/** The part of a saved Codeforces page that holds the problem. */
function isStatement(element: Element): boolean {
  return classesOf(element).includes('problem-statement');
}

class Page {
  private readonly parts: string[] = [];
  /** How many line breaks the text ends with. */
  private breaks = 2;
  /** The last heading was a sample's, so the next preformatted block is that sample. */
  private awaitsSample = false;

  constructor(private readonly hiddenSelectors: Set<string>) {}

  text(): string {
    return this.parts.join('').trim();
  }

  write(nodes: ChildNode[], preformatted: boolean): void {
    let item = 0;
    for (const node of nodes) {
      if (isText(node)) {
        // Text outside any element may be Markdown, whose line breaks count.
        const verbatim = preformatted || (!isTag(node.parent ?? node) && /\S/.test(node.data));
        this.add(verbatim ? node.data : this.collapsed(node.data));
      } else if (isTag(node)) {
        if (node.name === 'li') item++;
        this.writeElement(node, preformatted, item);
      }
    }
  }

  private writeElement(element: Element, preformatted: boolean, item: number): void {
    const { name, children, parent } = element;
    const formula = formulaOf(element);
    if (formula !== undefined) return this.add(plainMath(formula));
    if (this.isHidden(element)) return;
    if (name === 'br') return this.add('\n');
    const samples = name === 'table' ? sampleCells(element) : [];
    if (samples.length > 0) return samples.forEach(([heading, sample]) => this.writeSample(heading, sample));
    if (/^h[1-6]$/.test(name)) this.awaitsSample = isSampleHeading(textContent(element));
    if (name === 'sup' || name === 'sub') return this.add(this.script(element));

    const breaks = paragraphTags.test(name) && !preformatted ? 2 : Number(lineTags.test(name));
    const opensItem = parent && isTag(parent) && parent.name === 'li' && name === 'p';
    if (!opensItem) this.breakLine(breaks);
    if (name === 'li') this.add(parent && isTag(parent) && parent.name === 'ol' ? `${item}. ` : '- ');
    if (name === 'td' || name === 'th') this.add('| ');
    this.write(children, preformatted || name === 'pre');
    if (name === 'td' || name === 'th') this.add(' ');
    if (name === 'tr') this.add('|');
    this.breakLine(breaks);
    if (name === 'pre' && this.awaitsSample) this.endSample();
  }

  private writeSample(heading: Element, sample: Element): void {
    this.breakLine(2);
    this.add(`${textContent(heading).trim()}\n`);
    this.write(sample.children, false);
    this.endSample();
  }

  private endSample(): void {
    this.awaitsSample = false;
    this.breakLine(1);
    this.add(`${sampleEnd}\n`);
  }

  private script({ name, children }: Element): string {
    const inner = new Page(this.hiddenSelectors);
    inner.write(children, false);
    const text = inner.text().replace(/[\u200b\u00a0]/g, '');
    const trailing = /\s$/.test(textContent(children)) ? ' ' : '';
    if (/^(st|nd|rd|th|)$/.test(text)) return text + trailing;
    return `${name === 'sup' ? '^' : '_'}${/^-?\w+\W?$/.test(text) ? text : `(${text})`}${trailing}`;
  }

  private isHidden(element: Element): boolean {
    const { name, attribs } = element;
    return (
      unseenTags.test(name) ||
      'hidden' in attribs ||
      hides(attribs.style ?? '') ||
      this.hiddenSelectors.has(`#${attribs.id}`) ||
      classesOf(element).some((word) => hidingClass.test(word) || this.hiddenSelectors.has(`.${word}`))
    );
  }

  private collapsed(text: string): string {
    const spaced = text.replace(/[ \t\r\n]+/g, ' ');
    return this.breaks > 0 || this.parts.at(-1)?.endsWith(' ') ? spaced.replace(/^ /, '') : spaced;
  }

  private breakLine(count: number): void {
    if (count > this.breaks) this.add('\n'.repeat(count - this.breaks));
  }

  private add(text: string): void {
    if (!text) return;
    this.parts.push(text);
    let ending = 0;
    while (text[text.length - 1 - ending] === '\n') ending++;
    this.breaks = ending === text.length ? this.breaks + ending : ending;
  }
}

/** Kattis sets a sample's input and output side by side, each under its heading. */
function sampleCells(table: Element): [heading: Element, sample: Element][] {
  const [headings = [], ...rows] = getElementsByTagName('tr', table).map(({ children }) =>
    children.filter(isTag),
  );
  if (headings.length !== 2 || !headings.every((cell) => isSampleHeading(textContent(cell)))) return [];
  return rows.flatMap((cells) =>
    cells.flatMap((cell, at): [Element, Element][] => (headings[at] ? [[headings[at], cell]] : [])),
  );
}

/** The TeX behind a formula that KaTeX or MathJax draws, whose glyphs alone lose their exponents. */
export function texOf(element: Element): string | undefined {
  const { name, attribs, children } = element;
  if (name === 'script' && attribs.type?.startsWith('math/tex')) return textContent(element);
  const source = classesOf(element).includes('katex') && findOne((it) => it.name === 'annotation', children);
  return source && !hides(attribs.style ?? '') ? textContent(source) : undefined;
}

/** Some sites leave their TeX undrawn, in `var` elements. */
function formulaOf(element: Element): string | undefined {
  const isUndrawn = element.name === 'var' && element.children.every(isText);
  return isUndrawn && !hides(element.attribs.style ?? '') ? textContent(element) : texOf(element);
}

function hiddenBySheets(nodes: ChildNode[]): Set<string> {
  const rules = textContent(getElementsByTagName('style', nodes)).split('}');
  return new Set(
    rules.flatMap((rule) => {
      const [selectors = '', style = ''] = rule.split('{');
      return hides(style) ? selectors.split(',').map((selector) => selector.trim().replace(/^\w+/, '')) : [];
    }),
  );
}

function hides(style: string): boolean {
  return hidingStyle.test(style.toLowerCase().replace(/\s/g, ''));
}

function classesOf({ attribs }: Element): string[] {
  return attribs.class?.split(/\s+/) ?? [];
}

function checkNesting(nodes: ChildNode[]): void {
  for (let depth = 0; nodes.length > 0; depth++) {
    if (depth > nestingLimit) {
      throw new UserError(
        `The HTML is nested more than ${nestingLimit} deep. Paste the page's text instead.`,
      );
    }
    nodes = nodes.flatMap((node) => (isTag(node) ? node.children : []));
  }
}
