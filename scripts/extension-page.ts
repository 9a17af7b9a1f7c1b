// VS Code's page for an extension keeps only web addresses and links within the page. It drops a picture that is a file
// of the package or a data: address. So, with no repository to link to, the page holds the manual and no pictures.
import { readFileSync } from 'node:fs';
import path from 'node:path';

const readme = 'README.md';
const link = /\[([^[\]]+)\]\(([^()\s]+)\)/g;
const pictureLine = /^!\[[^\]]*\]\([^)]*\)\n+/gm;
const heading = /^(#+) (\S.*)$/gm;
const codeBlock = /(^ *```[^]*?^ *```$)/m;
const notice = 'To read this manual with its pictures, run **Assay: Open Manual**.';

/** The README, followed by each page that it links to. */
export function extensionPage(root: string): string {
  const read = (file: string): string => readFileSync(path.join(root, file), 'utf8');
  const linked = [...read(readme).matchAll(link)].map(([, , target = '']) => target.replace(/#.*/, ''));
  // The README ends with the table of pages, so a page's last link gives its place.
  const pages = [
    readme,
    ...linked.filter((file, at) => file.endsWith('.md') && linked.lastIndexOf(file) === at),
  ];
  const [first, ...manual] = pages.map((page) => asSection(page, read(page), pages));
  return [first, notice, ...manual].join('\n\n');
}

/** The name by which GitHub and VS Code's preview link to a heading. */
export function slugOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');
}

function asSection(page: string, text: string, pages: string[]): string {
  const anchorOf = (file: string, slug = ''): string => `${slugOf(path.basename(file, '.md'))}--${slug}`;
  const withinPage = (whole: string, label: string, target: string): string => {
    if (URL.canParse(target)) return whole;
    const [name, slug] = target.split('#');
    const file = name ? path.posix.join(path.posix.dirname(page), name) : page;
    return pages.includes(file) ? `[${label}](#${anchorOf(file, slug)})` : label;
  };
  const rewritten = (prose: string): string =>
    prose
      .replace(pictureLine, '')
      .replace(link, withinPage)
      .replace(heading, (whole, level: string, title: string) => {
        return `<a id="${anchorOf(page, level === '#' ? '' : slugOf(title))}"></a>\n\n${whole}`;
      });
  return text
    .split(codeBlock)
    .map((part, at) => (at % 2 === 0 ? rewritten(part) : part))
    .join('');
}
