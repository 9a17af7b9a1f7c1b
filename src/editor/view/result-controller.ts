import type { Disposable } from 'vscode';
import { ActionTable, once } from '../actions';
import type { App } from '../app';
import { presentJob } from './present-job';
import { answersTo } from './questions';
import { Throttle } from './throttle';

/** The host's end of the sidebar's Result tab. */
export function followJobs(app: App): Disposable[] {
  const { jobs, view } = app;
  const { channel } = view;
  let actions = new ActionTable();
  function send(): void {
    if (!channel.isReady) return;
    actions = new ActionTable();
    channel.post({ type: 'job', job: jobs.current && presentJob(jobs.current, actions) });
  }
  function answer(id: number, texts: string[]): unknown {
    const content = jobs.current?.id === id ? jobs.current.describe() : {};
    const answers = answersTo(content.result?.questions ?? [], texts);
    return answers.length > 0 && content.answer?.(answers);
  }
  const all = new Throttle(50, send);
  const text = new Throttle(50, () => channel.post({ type: 'text', text: jobs.current?.text ?? '' }));
  return [
    channel.onDidReceiveMessage((message) => {
      if (message.type === 'ready') send();
      if (message.type === 'act')
        // What a button has done may have made it needless.
        void app.guarded(() => actions.run(message.id, message.text)).then(() => all.request());
      if (message.type === 'answer')
        void app.guarded(() => once(`answer ${message.job}`, () => answer(message.job, message.answers)));
    }),
    jobs.onDidChange((what) => {
      if (what !== 'started') return (what === 'text' ? text : all).request();
      send();
      all.request();
      void view.show('result');
    }),
  ];
}
