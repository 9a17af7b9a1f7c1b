import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import type { Frame, Locator, Page } from 'playwright-core';
import { requireCodeServer, startCodeServer, startupMs } from './code-server';
import { eventually } from './eventually';
import { newProfile, requireVsix, vsix, type ProfileOptions } from './profile';

export const themes = { dark: 'Dark Modern', light: 'Light Modern', 'high-contrast': 'Dark High Contrast' };

const inTab = '[data-parent-flow-to-element-id^="webview-editor"] *';

interface EditorOptions extends ProfileOptions {
  trusted?: boolean;
  /** One of the files, to open as a workspace of several roots. */
  workspaceFile?: string;
}

/** Installs the packaged extension in a clean profile of a real VS Code, and opens a workspace there. */
export async function openEditor(context, options: EditorOptions = {}) {
  requireVsix(context);
  requireCodeServer(context);
  const { profile, workspace, env } = newProfile(options);
  const flags = options.trusted === false ? [] : ['--disable-workspace-trust'];
  const { page, url, stop } = await startCodeServer({ profile, env, extensions: [vsix], flags });
  const editor = new Editor(page, workspace, profile, stop);
  context.test?.parent.afterEach(async function () {
    const folder = process.env.ASSAY_SCREENSHOTS;
    if (folder && this.currentTest.isFailed())
      await page.screenshot({ path: path.join(folder, `failed-${this.currentTest.title.slice(0, 20)}.png`) });
  });
  try {
    const { workspaceFile } = options;
    const opened = workspaceFile ? { workspace: path.join(workspace, workspaceFile) } : { folder: workspace };
    await page.goto(`${url}/?${new URLSearchParams(opened)}`);
    await editor.activityIcon.waitFor({ timeout: startupMs });
  } catch (error) {
    // The suite has no editor to close, and a server that is left running keeps Mocha from ending.
    await stop();
    throw error;
  }
  return editor;
}

/** VS Code as a user drives it. */
export class Editor {
  readonly policyViolations: string[] = [];

  constructor(
    readonly page: Page,
    readonly workspace: string,
    readonly profile: string,
    readonly close: () => Promise<void>,
  ) {
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text()) && /nonce-/.test(message.text()))
        this.policyViolations.push(message.text());
    });
  }

  get activityIcon() {
    return this.page.locator('.activitybar a[aria-label^="Assay"]');
  }

  get view() {
    return this.webview(`:not(${inTab})`);
  }

  /** The webview in an editor's tab: a report, a statement, or a problem file's form. Of several, the newest. */
  get report() {
    return this.webview(inTab);
  }

  private webview(filter: string) {
    const frames = this.page.locator(`iframe.webview.ready[src*="extensionId=assay.assay"]:is(${filter})`);
    return frames.last().contentFrame().frameLocator('iframe#active-frame');
  }

  field(id: string) {
    return this.view.locator(`#${id} textarea, #${id} input`);
  }

  button(name: string | RegExp) {
    return this.view.getByRole('button', { name, exact: true });
  }

  /** Chooses from the menu of the result's toolbar, or from the one that has this name. */
  async fromMenu(item: string, menu = 'More actions') {
    await this.button(menu).click();
    await this.snapshot('menu');
    await this.view.getByRole('menuitem', { name: item }).click();
  }

  /** Answers the modal question that holds this text. */
  async confirm(question: string | RegExp, answer: string) {
    const dialog = this.page.getByRole('dialog').filter({ hasText: question });
    await dialog.getByRole('button', { name: answer, exact: true }).click();
  }

  async showTab(name: 'Problem' | 'Result') {
    await this.view.getByRole('tab', { name }).click();
  }

  /** Waits for the form to be editing this problem. */
  async formShows(name: string) {
    await this.view.locator('#identity').getByRole('heading').getByText(name, { exact: true }).waitFor();
  }

  async lens(title: string) {
    await this.page
      .locator('.editor-group-container.active .codelens-decoration a', { hasText: title })
      .first()
      .click();
  }

  /** Types over the first line of the active editor that holds this text, and keeps its indentation. */
  async retype(text: string, line: string) {
    await this.page.locator('.editor-group-container.active .view-line', { hasText: text }).first().click();
    for (const key of ['End', 'Shift+Home']) await this.page.keyboard.press(key);
    await this.page.keyboard.insertText(line);
    await this.page.keyboard.press('Escape');
  }

  read(file: string) {
    return readFileSync(path.join(this.workspace, file), 'utf8');
  }

  filesHolding(secret: string, folder: string) {
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    return files
      .map((file) => path.join(file.parentPath, file.name))
      .filter((file) => readFileSync(file).includes(secret));
  }

  /** The command waits until VS Code has stored its tabs. The browser's own reload may lose the last seconds of them. */
  async reload() {
    const loaded = this.page.waitForEvent('load', { timeout: startupMs });
    await Promise.all([loaded, this.command('Developer: Reload Window')]);
    await this.activityIcon.waitFor({ timeout: startupMs });
  }

  async openView() {
    await this.command('Assay: Focus on Assistant View');
    await this.view.locator('body[data-ready]').waitFor({ timeout: startupMs });
  }

  async command(title: string) {
    await this.quickOpen(`>${title}`, title);
  }

  async openFile(file: string) {
    await this.quickOpen(file, path.basename(file));
    await this.activeTab(path.basename(file));
  }

  /** Picks from the list that is open. */
  async pick(label: string) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  /** Answers the input box whose title or prompt holds this text. */
  async answer(question: string, text: string) {
    const box = this.page.locator('.quick-input-widget:visible', { hasText: question });
    await box.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Answers the folder dialog. It accepts the folder that it has listed, which lags behind what is typed. */
  async chooseFolder(title: string, folder: string) {
    const dialog = this.page.locator('.quick-input-widget:visible', { hasText: title });
    const absolute = path.join(this.workspace, folder, path.sep);
    const subfolders = readdirSync(absolute, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    const entries = ['..', ...subfolders.map(({ name }) => name)].sort();
    const listed = dialog.locator('.quick-input-list .label-name:visible');
    await listed.first().waitFor();
    await dialog.locator('.quick-input-box input').fill(absolute);
    await eventually(async () => assert.deepEqual((await listed.allInnerTexts()).sort(), entries));
    await dialog.getByRole('button', { name: 'OK' }).click();
    await dialog.waitFor({ state: 'hidden' });
  }

  /** Answers the file dialog with a file at the top of the workspace. It drops what is typed while it lists a folder. */
  async chooseFile(name: string) {
    const dialog = this.page.locator('.quick-input-widget');
    await dialog.getByRole('button', { name: 'OK' }).waitFor();
    await eventually(async () => {
      if (await dialog.isHidden()) return;
      await dialog.locator('input[type=text]').fill(`${this.workspace}/`, { timeout: 3000 });
      await dialog.locator('.monaco-list-row', { hasText: name }).click({ timeout: 3000 });
      await dialog.waitFor({ state: 'hidden', timeout: 3000 });
    });
  }

  async choose(dropdown: string, option: string) {
    await this.view.locator(`#${dropdown}`).click();
    await this.snapshot(`choosing-${dropdown}`);
    await this.view.locator(`#${dropdown}`).getByRole('option', { name: option, exact: true }).click();
  }

  async paste(field: string, text: string) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.field(field).click();
    await this.page.keyboard.press('Control+V');
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async activeTab(name: string) {
    await this.page.locator('.editor-group-container.active .tab.active', { hasText: name }).waitFor();
  }

  async editorShows(text: string) {
    const lines = this.page.locator('.editor-group-container.active .view-lines').last();
    await eventually(async () =>
      assert.ok((await lines.innerText()).replaceAll('\u00a0', ' ').includes(text), text),
    );
  }

  /** Waits for the Result tab's verdict to read so. */
  async verdict(pattern: RegExp) {
    await eventually(async () => {
      const verdict = this.view.locator('#verdict');
      const shown = await ((await verdict.count()) ? verdict : this.view.locator('main')).innerText();
      assert.ok(
        (await verdict.count()) && pattern.test(shown),
        `Expected ${pattern}, but the view shows:\n${shown}`,
      );
    }, 90);
  }

  async setTheme(theme: keyof typeof themes) {
    await this.command('Preferences: Color Theme');
    await this.page.locator('input[placeholder*="Color Theme"]').fill(themes[theme]);
    await this.pick(themes[theme]);
    const kind = { dark: 'vs-dark', light: 'vs', 'high-contrast': 'hc-black' }[theme];
    await this.page.locator(`.monaco-workbench.${kind}`).waitFor();
  }

  async setSidebarWidth(width: number) {
    const box = (await this.page.locator('.part.sidebar').boundingBox())!;
    await this.page.mouse.move(box.x + box.width, box.y + 15);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + width, box.y + 15, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The runs of letters in these elements that a line's end has cut in two. */
  brokenWords(elements: Locator) {
    return elements.evaluateAll((all) =>
      all.flatMap((element) => {
        const walker = element.ownerDocument.createTreeWalker(element, 4);
        const broken = [];
        for (let node; (node = walker.nextNode());)
          for (const { 0: word, index } of node.data.matchAll(/[A-Z]?[a-z]+/g)) {
            const range = element.ownerDocument.createRange();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            if (range.getClientRects().length > 1) broken.push(word);
          }
        return broken;
      }),
    );
  }

  /** Holds the view to an axe scan, the content policy and its width. With ASSAY_SCREENSHOTS, saves it in each theme, and narrow. */
  async review(screen: string) {
    const body = await this.view.locator('body').elementHandle();
    await this.scan(screen, (await body!.ownerFrame())!);
    await this.photograph(screen);
  }

  /** Saves what a change of theme would close, in the present theme. */
  async snapshot(screen: string) {
    const folder = process.env.ASSAY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${screen}.png`) });
  }

  async photograph(screen: string) {
    const folder = process.env.ASSAY_SCREENSHOTS;
    if (!folder || !new RegExp(process.env.ASSAY_SCREENS ?? '').test(screen)) return;
    mkdirSync(folder, { recursive: true });
    const wanted = process.env.ASSAY_SCREENS
      ? (['light', 'dark'] as const)
      : (['light', 'high-contrast', 'dark'] as const);
    for (const theme of wanted) {
      await this.setTheme(theme);
      await sleep(500);
      await this.page.screenshot({ path: path.join(folder, `${screen}-${theme}.png`) });
    }
    const { width } = (await this.page.locator('.part.sidebar').boundingBox())!;
    await this.setSidebarWidth(220);
    await sleep(300);
    await this.page.screenshot({ path: path.join(folder, `${screen}-narrow.png`) });
    await this.setSidebarWidth(width);
  }

  /** A webview that may run no script cannot run axe either, so the report is scanned as the file that it also is. */
  async scanFile(file: string) {
    const page = await this.page.context().newPage();
    try {
      await page.goto(pathToFileURL(path.join(this.workspace, file)).href);
      await this.scan(file, page.mainFrame());
    } finally {
      // A page that is left in front slows the editor's drawing for every later test.
      await page.close();
    }
  }

  async scan(screen: string, frame: Frame) {
    await frame.evaluate(axe.source);
    // The toolkit draws a control's label a frame after the control.
    await frame.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
    const { violations } = await frame.evaluate<axe.AxeResults>('axe.run()');
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], screen);
    assert.deepEqual(this.policyViolations, []);
    const overflow = await frame.evaluate(
      'document.documentElement.scrollWidth - document.documentElement.clientWidth',
    );
    assert.equal(overflow, 0, `${screen} is wider than the sidebar`);
  }

  private async quickOpen(typed: string, label: string) {
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.locator('.part.statusbar').focus();
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(typed, { timeout: 3000 });
      const name = this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true });
      // Waiting for a slow reload would time out, and the retry would reload again.
      await name.first().click({ timeout: 5000, noWaitAfter: true });
    });
  }
}
