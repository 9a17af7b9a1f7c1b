import assert from 'node:assert/strict';
import type { FrameLocator, Locator } from 'playwright-core';
import { openEditor, type Editor } from '../support/editor';
import { eventually } from '../support/eventually';

describe('the manual in the installed extension', function () {
  this.timeout(240_000);
  let editor: Editor;
  before(async function () {
    editor = await openEditor(this);
  });
  after(() => editor?.close());

  const webview = (selector: string) =>
    editor.page
      .locator(`iframe.webview.ready${selector}`)
      .last()
      .contentFrame()
      .frameLocator('#active-frame');
  const pictureWidths = (frame: FrameLocator) =>
    frame.locator('img').evaluateAll((all) => all.map((picture) => picture.naturalWidth));
  const isInView = (element: Locator) =>
    element.evaluate((it) => {
      const { top } = it.getBoundingClientRect();
      return top >= 0 && top < it.ownerDocument.documentElement.clientHeight;
    });

  it("is on the extension's page, which has no dead link or picture", async () => {
    await editor.page.locator('.activitybar a[aria-label^="Extensions"]').click();
    await editor.page.locator('.extension-list-item', { hasText: 'Assay' }).first().click();
    const page = webview('');
    const link = page.getByRole('link', { name: 'the guide', exact: true });
    await link.waitFor({ timeout: 120_000 });
    await editor.snapshot('extension-page');

    // VS Code takes the address off a link or a picture that it will not follow.
    const dead = await page.locator('a:not([id])').evaluateAll((all) =>
      all
        .filter((it) => {
          const target = it.getAttribute('href') ?? '';
          return !target.startsWith('https://') && !it.ownerDocument.getElementById(target.slice(1));
        })
        .map((it) => it.textContent),
    );
    assert.deepEqual(dead, []);
    assert.ok(!(await pictureWidths(page)).includes(0));

    const guide = page.getByRole('heading', { name: 'Getting started' });
    assert.ok(!(await isInView(guide)));
    await link.click();
    await eventually(async () => assert.ok(await isInView(guide)));
    await editor.snapshot('extension-page-guide');
  });

  it('opens with its pictures, and leads from page to page', async () => {
    await editor.command('Assay: Open Manual');
    const preview = webview('[src*="markdown-language-features"]');
    const showsPictures = async (title: string) => {
      await preview.getByRole('heading', { name: title, level: 1 }).waitFor({ timeout: 120_000 });
      await eventually(async () => {
        const widths = await pictureWidths(preview);
        assert.ok(widths.length > 0 && !widths.includes(0), String(widths));
      });
    };
    await showsPictures('Getting started');
    await preview.getByRole('link', { name: 'Solving a task' }).click();
    await showsPictures('Solving a task');
    await editor.snapshot('manual');
  });
});
