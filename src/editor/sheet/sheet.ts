import { Disposable, ViewColumn, window, workspace, type WebviewPanel } from 'vscode';
import { messageOf, UserError } from '../../errors';
import { ActionTable, type Action, type Notice } from '../actions';
import type { App } from '../app';
import { loadPage } from '../view/page';
import { Throttle } from '../view/throttle';
import { fromSheetSchema, type FromSheet, type SheetContent } from './messages';

export type Content = SheetContent<Action, Notice>;

/** One page of a sheet. The host holds its values, so hiding the tab loses nothing. */
export interface Screen {
  /** By field. A field that the user has not touched has none. */
  values: Record<string, string>;
  /** Asked at every redraw. */
  describe(): Promise<Content>;
  /** Called once the user has changed a value. */
  onSet?(): unknown;
}

interface SheetOptions {
  viewType: string;
  title: string;
  column?: ViewColumn;
  /** Follows whatever else the sheet's screens show. */
  listen?: (redraw: () => void) => Disposable[];
}

/** A tab that shows a screen of fields, lists and buttons, which the host describes. */
export class Sheet {
  private static readonly open = new Map<string, Sheet>();
  private screen?: Screen;
  private screenNumber = 0;
  private isClosed = false;
  private actions = new ActionTable();
  /** How the last action went. */
  private notice?: Notice;
  private readonly drawing = new Throttle(80, () => this.app.guarded(() => this.draw()));
  private readonly listeners: Disposable[];

  private constructor(
    private readonly app: App,
    private readonly panel: WebviewPanel,
  ) {
    const redraw = (): void => this.redraw();
    this.listeners = [
      panel.webview.onDidReceiveMessage((data) =>
        app.guarded(() => this.receive(fromSheetSchema.parse(data))),
      ),
      panel.onDidChangeViewState(redraw),
      workspace.onDidSaveTextDocument(redraw),
      workspace.onDidChangeConfiguration(redraw),
    ];
    panel.onDidDispose(() => {
      this.screen = undefined;
      this.isClosed = true;
      Disposable.from(...this.listeners).dispose();
    });
    loadPage(panel.webview, app.context.extensionUri, 'sheet');
  }

  /** Brings the sheet of this kind to the front, or opens one. */
  static reveal(app: App, { viewType, title, column, listen }: SheetOptions): Sheet {
    const known = Sheet.open.get(viewType);
    known?.panel.reveal(column);
    if (known) return known;
    const panel = window.createWebviewPanel(viewType, title, column ?? ViewColumn.Active);
    const sheet = new Sheet(app, panel);
    sheet.listeners.push(...(listen?.(() => sheet.redraw()) ?? []));
    Sheet.open.set(viewType, sheet);
    panel.onDidDispose(() => Sheet.open.delete(viewType));
    return sheet;
  }

  /** Also shows the values that the host has changed in the current screen. */
  show(screen: Screen, notice?: Notice): void {
    if (this.isClosed) return;
    this.screen = screen;
    this.notice = notice;
    this.screenNumber += 1;
    this.redraw();
  }

  notify(notice: Notice): void {
    this.notice = notice;
    this.redraw();
  }

  redraw(): void {
    this.drawing.request();
  }

  close(): void {
    this.panel.dispose();
  }

  private async receive(message: FromSheet): Promise<void> {
    if (message.type === 'ready') return this.redraw();
    if (!this.screen || message.screen !== this.screenNumber) return;
    this.notice = undefined;
    try {
      if (message.type === 'act') return await this.actions.run(message.id);
      this.screen.values[message.field] = message.value;
      void this.screen.onSet?.();
    } catch (error) {
      if (!(error instanceof UserError) || !this.screen) throw error;
      this.notice = { tone: 'error', message: messageOf(error) };
    } finally {
      this.redraw();
    }
  }

  private async draw(): Promise<void> {
    const { screen, screenNumber } = this;
    if (!screen || !this.panel.visible) return;
    const content = await screen.describe();
    if (screen !== this.screen) return;
    const table = (this.actions = new ActionTable());
    const { notice } = this;
    const notices = content.notices.filter(({ message }) => message !== notice?.message);
    void this.panel.webview.postMessage({
      ...content,
      screen: screenNumber,
      sections: content.sections.map(({ items, actions, ...section }) => ({
        ...section,
        items: items?.map((item) => ({
          ...item,
          actions: table.offer(`${section.title}/${item.title}/${item.detail}`, item.actions),
        })),
        actions: table.offer(section.title ?? '', actions),
      })),
      notices: table.offerNotices('sheet', notice ? [...notices, notice] : notices),
      actions: table.offer('sheet', content.actions),
    });
  }
}

/** Gives what a piece of work gives, or else the message of the fault that the user can mend. */
export async function orFault<Result>(
  work: () => Promise<Result> | Result,
): Promise<{ result?: Result; fault?: string }> {
  try {
    return { result: await work() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { fault: error.message };
  }
}
