import { commands, workspace, type Disposable } from 'vscode';
import { isSame } from '../../problem/merge-problems';
import { libraryFiles } from '../../store/prompt-library';
import { ActionTable, once } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import { guidanceFor } from '../form/guidance';
import { paste } from '../form/importing';
import type { Channel } from './channel';
import type { Form, FromView } from './messages';
import { Throttle } from './throttle';

/** The host's end of a form, in the sidebar or in a tab: it sends what to show, and does what the buttons ask. */
export class FormController implements Disposable {
  private actions = new ActionTable();
  /** What the page holds. */
  private shown?: { draft: Draft; form: Form };
  private editCount = 0;
  private readonly rescued = new Map<string, Draft>();
  private readonly redraw = new Throttle(100, () => this.app.guarded(() => this.send()));
  private readonly subscriptions: Disposable[];

  constructor(
    private readonly app: App,
    private readonly channel: Channel,
    private readonly draftToShow: () => Draft,
  ) {
    const refresh = (): void => this.redraw.request();
    const templates = workspace.createFileSystemWatcher(libraryFiles);
    this.subscriptions = [
      templates,
      ...[templates.onDidCreate, templates.onDidChange, templates.onDidDelete].map((event) => event(refresh)),
      workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('assay') && refresh()),
      workspace.onDidGrantWorkspaceTrust(refresh),
      app.context.secrets.onDidChange(refresh),
      app.jobs.onDidChange((what) => (what === 'started' || what === 'ended') && refresh()),
      app.drafts.onDidChange((draft) => draft === draftToShow() && refresh()),
      channel.onDidReceiveMessage((message) => app.guarded(() => this.receive(message))),
    ];
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private receive(message: FromView): unknown {
    const { drafts } = this.app;
    if (message.type === 'ready') {
      this.shown = undefined;
      this.editCount = 0;
      return this.redraw.request();
    }
    if (message.type === 'act') return this.actions.run(message.id, message.text);
    if (message.type === 'answer') return undefined;
    const draft = drafts.withId(message.draft) ?? this.rescued.get(message.draft ?? '');
    switch (message.type) {
      case 'edit':
        this.editCount = message.count;
        if (draft && draft === this.shown?.draft) this.shown = { draft, form: message.form };
        return (draft ?? this.rescue(message.draft)).type(message.form, message.fields);
      case 'paste':
        return paste(this.app, draft ?? drafts.current, message.text, message.asTask);
      case 'command':
        if (draft) drafts.show(draft);
        return once(`${message.draft}/${message.command}`, () =>
          commands.executeCommand(`assay.${message.command}`),
        );
    }
  }

  /** A blank draft is forgotten when the form turns away. What was typed into it at that moment gets a new one. */
  private rescue(id: string): Draft {
    const draft = this.app.drafts.create();
    this.rescued.set(id, draft);
    return draft;
  }

  /** A form goes with its guidance, so that the page never shows one problem's fields under another's name. */
  private async send(): Promise<void> {
    if (!this.channel.isReady) return;
    const draft = this.draftToShow();
    const table = new ActionTable(`${draft.id}/`);
    const guidance = await guidanceFor(this.app, draft, table);
    if (draft !== this.draftToShow()) return;
    const { form } = draft;
    if (draft !== this.shown?.draft || !isSame(form, this.shown.form)) {
      this.shown = { draft, form };
      const isInTab = this.channel !== this.app.view.channel;
      this.channel.post({ type: 'form', draft: draft.id, form, count: this.editCount, isInTab });
    }
    this.actions = table;
    this.channel.post({ type: 'guidance', guidance });
  }
}
