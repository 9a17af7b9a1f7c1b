import path from 'node:path';
import * as z from 'zod';
import { newRunState } from '../assistant/state';
import { translate, type Translation } from '../assistant/translate';
import { neighboursOf, placeBeside } from '../assistant/translate/neighbours';
import { UserError } from '../errors';
import { languageNamed } from '../languages/registry';
import { isFault } from '../leetcode/faults';
import type { Problem } from '../problem/problem';
import type { Place } from '../problem/snapshot';
import { requestFields } from '../store/history';
import { withHistory, type Progress } from './history';
import { modelFor, type JobHost } from './host';
import { problemOfFile, type SourceFile } from './problems';
import { placed, placeOfTranslation, screenedFrom } from './snapshots';

export const translateRequestSchema = requestFields
  .pick({ problem: true, firstPrompt: true, fileName: true, selection: true, destination: true })
  .partial()
  .extend({ program: requestFields.shape.program, language: z.string() });

/** Where no problem is given, `source` may name one. */
export type TranslateOrder = z.infer<typeof translateRequestSchema> & { source?: SourceFile };

export interface TranslationResult extends Translation {
  language: string;
  /** Where the translation stood when it was run. */
  place?: Place;
  /** That of its run in History, if a model took part. */
  runId?: string;
}

/** Translates a program, and checks the translation on its problem's cases or against the original. */
export async function translateJob(
  host: JobHost,
  { source, ...request }: TranslateOrder,
  progress: Progress = { state: newRunState(request.language) },
): Promise<TranslationResult & { model: string }> {
  const { state } = progress;
  const target = languageNamed(request.language);
  const workbench = host.workbench();
  const problem = request.problem ?? (source && (await problemIfAny(host, source)));
  const original = await placed(host, request.program, { withModel: true, problem });
  const destination =
    request.destination &&
    (await placeOfTranslation(host, original, request.destination, { withModel: true }));
  if (original.place && neighboursOf(original, target).length > 0)
    await host.confirmSharing?.(original.place.snapshot.project);
  const model = await modelFor(host, problem);
  const run = {
    ...request,
    problem,
    title: path.basename(request.fileName ?? 'Untitled'),
    model: model.name,
    state,
  };
  const { runId, ...translation } = await withHistory(
    host,
    { job: 'translate', ...run },
    progress,
    (control) =>
      translate(
        {
          ...request,
          original,
          destination,
          target,
          problem,
          state,
          model: screenedFrom(model, original, problem),
          workbench,
        },
        control,
      ),
  );
  const place = destination ?? (original.place && placeBeside(original.place, target));
  return { ...translation, model: model.name, language: target.id, place, runId };
}

async function problemIfAny(host: JobHost, source: SourceFile): Promise<Problem | undefined> {
  try {
    return (await problemOfFile(host, source, { onlyIfNamed: true }))?.problem;
  } catch (error) {
    if (!(error instanceof UserError) || isFault(error, 'live-contest')) throw error;
    return void host.warn(
      `The file's problem could not be read, so the translation is only compared with the original. ${error.message}`,
    );
  }
}
