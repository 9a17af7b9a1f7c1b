import { rm } from 'node:fs/promises';
import path from 'node:path';
import { Uri, type Disposable } from 'vscode';
import * as z from 'zod';
import { runStateSchema } from '../../assistant/state';
import { messageOf } from '../../errors';
import { verdictSchema } from '../../execution/verdict';
import { judgementSchema } from '../../judge/judgement';
import { problemSchema } from '../../problem/problem';
import { writeAtomically } from '../../store/atomic';
import { isSolveRun, readRun, runSchema } from '../../store/history';
import { formatVersioned, readVersioned, type Format } from '../../store/versioned';
import { commandAction, type Action } from '../actions';
import { addressSchema, type Address, type Target } from '../address';
import type { App } from '../app';
import { restoreStudy } from '../comparison/running';
import { proposalSchema } from '../solution/proposal';
import { proposalActions } from '../solution/proposing';
import { Solving } from '../solving';
import { hintPassage } from '../view/markup';
import { Throttle } from '../view/throttle';
import type { Job } from './job';

const rowSchema = z.object({
  title: z.string(),
  verdict: verdictSchema,
  detail: z.string(),
  fields: z.array(z.object({ label: z.string(), text: z.string() })),
});

const shownSchema = z.object({
  title: z.string(),
  subtitle: z.string().optional(),
  modelName: z.string().optional(),
  origin: addressSchema.extend({ command: z.string().startsWith('assay.') }).optional(),
  result: judgementSchema,
  headline: z.string().optional(),
  problem: problemSchema.optional(),
  run: runStateSchema.optional(),
  hint: z.string().optional(),
  rows: z.array(rowSchema).optional(),
  proposal: proposalSchema.optional(),
});

const resultSchema = z.union([z.object({ run: runSchema, submits: z.boolean().optional() }), shownSchema]);
const format: Format<z.infer<typeof resultSchema>> = { version: 2, schema: resultSchema };

/** Keeps what the Result tab shows, and shows it again after a reload. A run of Solve can then be carried on. */
export function keepLastResult(app: App): Disposable {
  const file = path.join(app.storageFolder, 'last-result.json');
  const report = (error: unknown): undefined =>
    void app.log.warn(`The last result is not kept. ${messageOf(error)}`);
  void restore(app, file).catch(report);
  const write = new Throttle(0, () => {
    const stored = app.jobs.current && storedOf(app.jobs.current);
    return (
      stored ? writeAtomically(file, formatVersioned(stored, format)) : rm(file, { force: true })
    ).catch(report);
  });
  return app.jobs.onDidChange((what) => (what === 'started' || what === 'ended') && write.request());
}

function storedOf(job: Job): z.infer<typeof resultSchema> | undefined {
  const { title, subtitle, modelName, origin } = job;
  if (origin && 'run' in origin) return origin;
  const { result, headline, problem, run, passage, rows, proposal } = job.describe();
  const hint = passage?.html && passage.text;
  return (
    result && { title, subtitle, modelName, origin, result, headline, problem, run, hint, rows, proposal }
  );
}

async function restore(app: App, file: string): Promise<void> {
  const stored = await readVersioned(file, format);
  if (!stored) return restoreStudy(app);
  if (!('title' in stored)) {
    // History has every step that the run took after it began.
    const run = (await readRun(stored.run)) ?? stored.run;
    return isSolveRun(run) ? new Solving(app, run, { submits: stored.submits }).restore() : undefined;
  }
  const { title, subtitle, modelName, origin, hint, rows, ...content } = stored;
  const passage = hint ? await hintPassage(hint) : undefined;
  const actionsFor = ({ command, ...address }: NonNullable<typeof origin>): Action[] =>
    content.proposal
      ? proposalActions(content.proposal, address)
      : [{ ...commandAction('Run again', command, targetOf(address)), primary: true }];
  app.jobs.restore(title, (job) => {
    Object.assign(job, { subtitle, modelName, origin });
    job.show({
      ...content,
      passage,
      rows: rows?.map((row) => ({ ...row, actions: [] })),
      actions: origin && actionsFor(origin),
    });
    job.notify({ tone: 'info', message: 'This result is from before the window was reloaded.' });
  });
}

/** Every command takes a file as a menu gives it, so only one that stored more than that gets an address. */
function targetOf(address: Address): Target {
  return (address.draftId ?? address.problemFile ?? address.reference) ? address : Uri.parse(address.file);
}
