import assert from 'node:assert/strict';
import type { Frame } from 'playwright-core';
import type { Editor } from './editor';
import { eventually } from './eventually';

/** A tab of Assay's, such as the prompt library, as a user drives it. */
export class Sheet {
  private frame: Frame;

  constructor(private readonly editor: Editor) {}

  async open(command: string, heading: string) {
    await this.editor.command(command);
    await this.find(heading);
  }

  /** Waits for the tab with this heading, and drives that one from then on. */
  async find(heading: string) {
    await eventually(async () => {
      for (const frame of this.editor.page.frames()) {
        const title = frame.getByRole('heading', { level: 1, name: heading, exact: true });
        if (await title.isVisible().catch(() => false)) return void (this.frame = frame);
      }
      assert.fail(`No tab is headed "${heading}".`);
    });
    return this.frame;
  }

  field(id: string) {
    return this.frame.locator(`[id="${id}"]`).locator('textarea, input');
  }

  item(name: string) {
    return this.frame
      .getByRole('listitem')
      .filter({ has: this.frame.getByRole('heading', { name, exact: true }) });
  }

  async use(name: string) {
    await this.item(name).getByRole('button', { name: 'Use' }).click();
    await this.find(name);
  }

  async press(name: string) {
    await this.frame.getByRole('button', { name, exact: true }).click();
  }

  async tick(id: string) {
    await this.frame.locator(`[id="${id}"]`).click();
  }

  async choose(id: string, option: string) {
    await this.tick(id);
    await this.frame.locator(`[id="${id}"]`).getByRole('option', { name: option, exact: true }).click();
  }

  async says(text: string) {
    await this.frame.locator('footer').getByText(text).waitFor();
  }

  async previews(pattern: RegExp) {
    const preview = this.frame.locator('#preview pre');
    await eventually(async () => assert.match(await preview.innerText(), pattern));
    return preview.innerText();
  }

  async review(screen: string) {
    await this.editor.scan(screen, this.frame);
    assert.deepEqual(await this.editor.brokenWords(this.frame.locator('.tick-field vscode-checkbox')), []);
    await this.editor.photograph(screen);
  }
}
