import type { Difference } from '../../judge/judgement';
import { shortened } from '../../wording';
import type { ReportRow } from '../jobs/job';

const shownCharacters = 1500;

export function rowOfDifference({ name, input, before, after, file, line }: Difference): ReportRow {
  const fields = Object.entries({ Call: input, Before: before, After: after });
  return {
    title: `${name} differs`,
    verdict: 'unchecked',
    detail: `${file}:${line}`,
    isOpen: true,
    fields: fields.map(([label, text]) => ({ label, text: shortened(text, shownCharacters) })),
    actions: [],
  };
}
