// What the user can do about a difference that a check of changes has found.
import path from 'node:path';
import type { ChangedCode } from '../differential/change/changed-code';
import type { Found } from '../differential/change/differences';
import { errorIn } from '../differential/translation/deliberate-errors';
import { savedTests } from '../differential/translation/saved-tests';
import { UserError } from '../errors';
import { problemOf, type Problem } from '../problem/problem';
import { formatValue } from '../problem/values';
import { fenced, renderPrompt } from '../prompts/render';
import { saveAsNewFile } from '../store/new-file';
import { shortened } from '../wording';
import { hunksOf } from '../workspace/patch';
import type { JobHost } from './host';

const shownCharacters = 8000;

/** Writes a test that expects the new behaviour, and gives its file. No file is overwritten. */
export async function saveDifferenceJob(
  host: JobHost,
  { call }: Found,
  { after }: ChangedCode,
): Promise<string> {
  const tests =
    call &&
    after &&
    (await savedTests(host.workbench(), after, [call], host.control.signal, 'was changed on purpose'));
  if (!tests)
    throw new UserError(
      'Assay cannot write this call as a test, because the function is private or a value has no literal. Write it by hand.',
    );
  return saveAsNewFile(path.join(after.place.snapshot.project.root, tests.path), tests.text);
}

/** The task of bringing the old behaviour back. The old result is its example, where that is a plain value. */
export function problemOfRegression({ difference, call }: Found, { before, after }: ChangedCode): Problem {
  const { name, input, file } = difference;
  const old = call?.expected;
  const isPlainValue =
    old && !call.unit.methods && !errorIn(old) && formatValue(old.output) === difference.before;
  const change = hunksOf({ path: file, before: before?.code, after: after?.code });
  return problemOf({
    style: 'plain',
    title: `Restore what ${name} did`,
    task: renderPrompt('regression', {
      ...{ name, file },
      call: fenced(input),
      before: fenced(difference.before),
      change: change && fenced(shortened(change, shownCharacters), 'diff'),
    }),
    examples:
      isPlainValue && !call.unit.entry.original.access ? [{ input, expected: difference.before }] : [],
  });
}
