import { commands, env, Uri, window } from 'vscode';
import type { ActionView, NoticeView } from './view/messages';

export type FaultySetting = 'model' | 'account';

/** Something that the user can do next, shown as a button. */
export interface Action extends Omit<ActionView, 'id'> {
  /** Gets the text that `input` asked for. */
  run(text: string): unknown;
  /** It is a remedy for the fault that its notice tells of, and that is mended once this has changed. */
  mends?: FaultySetting;
}

export interface Notice extends Omit<NoticeView, 'actions'> {
  actions?: Action[];
}

export function commandAction(label: string, command: string, ...args: unknown[]): Action {
  return { label, run: () => commands.executeCommand(command, ...args) };
}

export function linkAction(label: string, url: string): Action {
  return { label, run: () => env.openExternal(Uri.parse(url)) };
}

export async function copy(text: string, what: string): Promise<void> {
  await env.clipboard.writeText(text);
  window.setStatusBarMessage(`Copied ${what}`, 3000);
}

/** The notices once a fault has been mended. Those that told of it say `news`, and keep only their other buttons. */
export function mended(notices: Notice[], what: FaultySetting, news: string): Notice[] {
  return notices.map((notice) => {
    const { actions = [] } = notice;
    const others = actions.filter(({ mends }) => mends !== what);
    return others.length < actions.length
      ? { tone: 'info', message: `${news} Try again.`, actions: others }
      : notice;
  });
}

const underWay = new Set<string>();

/** Does what a button asks, unless that button's last click is still at work. So a double click is one click. */
export async function once(button: string, work: () => unknown): Promise<void> {
  if (underWay.has(button)) return;
  underWay.add(button);
  try {
    await work();
  } finally {
    underWay.delete(button);
  }
}

/** The buttons of one rendering. An id names a button's place, so a click still lands after a redraw. */
export class ActionTable {
  private readonly actions = new Map<string, Action>();

  /** With a `scope`, such as a draft's id, a late click cannot land on the same button of something else. */
  constructor(private readonly scope = '') {}

  offer(place: string, actions: Action[] = []): ActionView[] {
    return actions.map((action) => {
      const { label, primary, icon, inMenu, input } = action;
      const id = `${this.scope}${place}/${label}`;
      this.actions.set(id, action);
      return { id, label, primary, icon, inMenu, input };
    });
  }

  offerNotices(place: string, notices: Notice[]): NoticeView[] {
    return notices.map((notice, index) => ({
      ...notice,
      actions: this.offer(`${place}/notice ${index}`, notice.actions),
    }));
  }

  async run(id: string, text = ''): Promise<void> {
    const action = this.actions.get(id);
    if (action) await once(id, () => action.run(text));
  }
}
