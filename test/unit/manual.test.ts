import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { extensionPage, slugOf } from '../../scripts/extension-page';
import { scratchFolder } from '../support/scratch';

const root = path.resolve(__dirname, '../..');
const pages = readdirSync(path.join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const htmlOf = (markdown: string) => new MarkdownIt({ html: true }).render(markdown);
const read = (file: string) => readFileSync(path.join(root, file), 'utf8');
const found = (html: string, pattern: RegExp) => [...html.matchAll(pattern)].map((match) => match[1]);
const localTargets = (html: string) =>
  found(html, /<(?:a href|img src)="([^"]*)"/g).filter((target) => !target.startsWith('https://'));

describe('the manual', () => {
  for (const page of ['README.md', 'CHANGELOG.md', ...pages])
    it(`has no dead link or picture in ${page}`, () => {
      const dead = localTargets(htmlOf(read(page))).filter((target) => {
        const [name, slug] = target.split('#');
        const file = name ? path.join(path.dirname(page), name) : page;
        if (!existsSync(path.join(root, file))) return true;
        return (
          slug &&
          !found(read(file), /^#+ (.*)/gm)
            .map(slugOf)
            .includes(slug)
        );
      });
      assert.deepEqual(dead, []);
    });

  it('has each of its pages in the README', () => {
    const linked = localTargets(htmlOf(read('README.md')));
    assert.deepEqual(
      pages.filter((page) => !linked.includes(page)),
      [],
    );
  });
});

describe("the extension's page", () => {
  it('links only to the web, and to places that it has once', () => {
    const html = htmlOf(extensionPage(root));
    const places = found(html, /<a id="([^"]*)"/g).map((id) => `#${id}`);
    const targets = localTargets(html);
    assert.ok(targets.length > pages.length);
    assert.deepEqual(
      targets.filter((target) => places.filter((it) => it === target).length !== 1),
      [],
    );
  });

  it('keeps code and web links as they are, and only the words of a link that it cannot follow', () => {
    const code = '```sh\n# a comment\ncalls[0](x)\n```';
    const page = extensionPage(
      scratchFolder({
        'README.md': `# A\n\n${code}\n\n![shot](a.png)\n\n[web](https://example.com/a) and [terms](LICENSE).\n`,
      }),
    );
    assert.ok(page.includes(`${code}\n\n[web](https://example.com/a) and terms.\n`), page);
  });
});
