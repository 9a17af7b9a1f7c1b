import MarkdownIt, { type Env } from 'markdown-it';
import { visibleText } from './html';

/** Statements indent and draw tables as plain text does, and use many characters that are not meant as markup. */
const parser = new MarkdownIt({ html: true }).disable(['code', 'table', 'html_block', 'newline', 'autolink']);
const { escapeHtml } = parser.utils;

const formattingTag = /^<\/?(?:span|font|sup|sub|code|kbd|var|strong|em|b|i|u|a|img|br)[\s/>]/i;
const codeSpan = /`[^`]*`/;
/** Quoted strings, TeX's commands and products, in which no character is markup. */
const literal =
  /(?<![\\=])"(?:[^"\\\n]|\\.){0,10000}"|\\[^\w[\]*<>=.#\n-]|(?<=[\w)])\*\*?(?=[\w(])|(?<!\w)__\w+__\(/;
const codeOrLiteral = new RegExp(`${codeSpan.source}|${literal.source}`, 'g');

parser.renderer.rules.html_inline = (tokens, at) => {
  const tag = tokens[at]?.content ?? '';
  // What only looks like a tag is text, as in List<int>.
  return formattingTag.test(tag) ? tag.replace(/^<br.*/, '') : escapeHtml(tag);
};
parser.renderer.rules.code_inline = (tokens, at) =>
  escapeHtml(tokens[at]?.content.replace(/<sup>(-?\w+)<\/sup>/g, '^$1') ?? '');
parser.renderer.rules.hardbreak = () => '\n';

/** A fence, a heading, a line that opens in bold, or an example that is quoted or set as code. */
export function looksLikeMarkdown(text: string): boolean {
  return /^[ \t]*(?:```|~~~|# +\S.*\n[ \t]*\n|#{2,6} |(?:[>*-] *)?(\*\*|__)[^\s*_].{0,40}\1(?!\()|> *(?:Input|输入)|(?:Input|输入)[:：] *`)/m.test(
    text,
  );
}

/** Takes the markup out of Markdown. Every line keeps its number, and a fence becomes an empty line. */
export function markdownText(markdown: string): string {
  const lines = markdown.split('\n').fill('');
  const references = {};
  const tokens = parser.parse(withoutHiddenText(markdown), references);
  let bullet = '';
  for (const { type, content, map, info, markup } of tokens) {
    if (type === 'list_item_open') bullet += info ? `${info}${markup} ` : '- ';
    if (!map || (type !== 'fence' && type !== 'inline')) continue;
    const text =
      type === 'fence' ? `\n${content.replace(/\n$/, '')}` : bullet + proseText(content, references);
    text.split('\n').forEach((line, at) => (lines[map[0] + at] = line));
    bullet = '';
  }
  return lines.join('\n');
}

function withoutHiddenText(markdown: string): string {
  const onlyNewlines = (text: string): string => text.replace(/[^\n]/g, '');
  return markdown
    .replace(/<!--[^]{0,10000}?-->/g, onlyNewlines)
    .replace(/<span\b[^<>]*>[^]{0,2000}?<\/span>/g, (span) =>
      visibleText(span) ? span : onlyNewlines(span),
    );
}

function proseText(markdown: string, references: Env): string {
  const strict = markdown
    // CommonMark would not end the bold of `**Input:**nums`, though every reader does.
    .replace(/\*\*([^*\n]{1,40}?)([:：] ?)\*\*/g, '**$1**$2')
    .replace(codeOrLiteral, (text) => (text.startsWith('`') ? text : text.replace(/[\\*_[\]<&`]/g, '\\$&')));
  return parser.renderInline(strict, references).replace(/\S.*/g, visibleText);
}
