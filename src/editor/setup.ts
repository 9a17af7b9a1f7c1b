import { window } from 'vscode';
import { setupJob, type Setup } from '../jobs/setup';
import type { Judgement } from '../judge/judgement';
import { languageNamed } from '../languages/registry';
import { unlessAborted } from '../languages/common/building/tools';
import type { Isolation } from '../sandbox/types';
import { describeIsolation } from '../wording';
import { commandAction, linkAction, type Action } from './actions';
import type { App } from './app';
import { hostFor } from './jobs/host';
import type { Job } from './jobs/job';
import { changeSetting, setting } from './settings';

/** Where code did not run for want of a compiler or a sandbox, offers the way to one. */
export async function offerToolchain(
  app: App,
  job: Job,
  { language, judgement }: { language: string; judgement: Judgement },
): Promise<void> {
  if (judgement.verdict !== 'unchecked' || judgement.checks.length > 0) return;
  const { sandbox, toolchains } = await setupJob(hostFor(app));
  const remedy = toolchains.find((report) => report.language === language)?.remedy;
  if (!remedy) return;
  const message = `${languageNamed(language).name} cannot run on this machine yet.`;
  job.notify({ tone: 'warning', message, actions: toolchainActions(sandbox, language) });
}

/** Shows what works on this machine, and beside all that does not, its remedy. */
export function checkSetup(app: App): Promise<void> {
  return app.jobs.run('Setup', async (job) => {
    job.report('Running a small program in each language');
    const { sandbox: isolation, toolchains } = await unlessAborted(
      setupJob(hostFor(app), { proves: true }),
      job.signal,
    );
    const describe = (it?: Isolation): string =>
      it ? describeIsolation(it.name, it.gaps) : 'none, so they do not run';
    for (const { language, remedy } of toolchains) {
      if (remedy)
        job.notify({ tone: 'warning', message: remedy, actions: toolchainActions(isolation, language) });
    }
    if (!isolation.native) {
      for (const { name, reason, remedy } of isolation.rejected)
        job.notify({ tone: 'info', message: `${name}: ${reason}. ${remedy}` });
    }
    const rows = [
      ['Model', await app.models.chosen()],
      ...toolchains.map(({ language, version = 'not found' }) => [languageNamed(language).name, version]),
      ['Sandbox for compilers', describe(isolation.native)],
      ['Sandbox for engines', describe(isolation.engines)],
    ];
    job.show({
      table: { headers: ['Part', 'In use'], rows },
      actions: [
        commandAction('Choose model', 'assay.selectModel'),
        commandAction('Check again', 'assay.doctor'),
      ],
    });
  });
}

function toolchainActions({ native }: Setup['sandbox'], language: string): Action[] {
  if (!native) return [{ label: 'Run without isolation…', run: consentToNoIsolation }];
  const { name, download } = languageNamed(language);
  return [
    ...(download ? [linkAction(`Get ${name}`, download)] : []),
    { label: 'Locate the compiler…', run: () => locateToolchain(language) },
  ];
}

async function locateToolchain(language: string): Promise<void> {
  const [file] =
    (await window.showOpenDialog({ title: `The compiler for ${languageNamed(language).name}` })) ?? [];
  if (file) await changeSetting('toolchains', { ...setting('toolchains'), [language]: file.fsPath });
}

async function consentToNoIsolation(): Promise<void> {
  const detail =
    'Code that a model wrote will be able to read your files and use the network. Time and memory stay limited.';
  if (
    await window.showWarningMessage(
      'Run compiled languages without isolation?',
      { modal: true, detail },
      'Allow',
    )
  ) {
    await changeSetting('allowUnisolated', true);
  }
}
