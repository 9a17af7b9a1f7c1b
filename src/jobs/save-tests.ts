import path from 'node:path';
import { savedTests } from '../differential/translation/saved-tests';
import { isFailure } from '../execution/verdict';
import { chosenFileOf } from '../problem/project';
import { saveAsNewFile } from '../store/new-file';
import { counted } from '../wording';
import { locateProject } from '../workspace/locate';
import type { JobHost } from './host';
import { snapshotOf } from './snapshots';
import type { TranslationResult } from './translate';

/**
 * Writes a few of the calls on which a translation agreed as tests of it. No file is overwritten.
 *
 * @param file Where the translation is saved, or is to be.
 */
export async function saveTestsJob(
  host: JobHost,
  { language, code = '', place, calls = [], findings, judgement }: TranslationResult,
  file: string,
): Promise<{ saved?: string; message: string }> {
  if (isFailure(judgement.verdict)) return { message: 'No tests were saved, since the translation failed.' };
  const project = locateProject({ file, root: place?.snapshot.project.root });
  const own = {
    snapshot:
      place?.snapshot.project.root === project.root
        ? place.snapshot
        : await snapshotOf(host, project, { withModel: false }),
    path: chosenFileOf(project) ?? '',
    data: place?.data,
  };
  const tests = await savedTests(
    host.workbench(),
    { language, code, place: own },
    calls,
    host.control.signal,
  );
  if (!tests)
    return { message: 'No tests were saved, since none of the compared calls can be written as one.' };
  const saved = await saveAsNewFile(path.join(project.root, tests.path), tests.text);
  const indirect = findings.filter((it) => it.status === 'agreed' && (it.driver ?? it.isByTests));
  const caveats = [
    tests.share < 1 &&
      `They run ${Math.floor(100 * tests.share)}% of what the compared calls did, since the others cannot be written as tests.`,
    indirect.length > 0 &&
      `They leave out what only a driver or your own tests can call: ${indirect.map(({ name }) => name).join(', ')}.`,
  ];
  return {
    saved,
    message: [`Saved ${counted(tests.count, 'test')} in ${saved}.`, ...caveats].filter(Boolean).join(' '),
  };
}
