import { isFailure } from '../../execution/verdict';
import { describeEvidence } from '../../judge/evidence';
import type { CaseResult, Judgement } from '../../judge/judgement';
import { counted, shortened } from '../../wording';

const most = { cases: 5, items: 10, characters: 1000 };

/**
 * A judgement with no more than an agent needs, since all of it goes into a model's context: the cases that did not
 * pass, the smallest failing input first, and nothing that lists the project.
 */
export function briefOf(judgement: Judgement, remarks: string[]): object {
  const { verdict, cases, reason, notes = [], isolation, isolationGaps } = judgement;
  const size = ({ input, isTest }: CaseResult): number => (isTest ? 0 : input.length);
  const failed = cases.filter((it) => isFailure(it.verdict)).sort((a, b) => size(a) - size(b));
  const open = [...failed, ...cases.filter((it) => it.verdict === 'unchecked')];
  const shown = open.slice(0, most.cases);
  const leftOut =
    open.length > shown.length ? [`${counted(open.length - shown.length, 'more case')} did not pass.`] : [];
  const unwanted = {
    projectFiles: undefined,
    projectFileCount: undefined,
    checker: undefined,
    isUnsettled: undefined,
  };
  const first = {
    verdict,
    cases: shown.map((it) => ({ ...it, memoryKb: undefined, doubt: undefined })),
    evidence: describeEvidence(judgement),
  };
  return {
    ...{ ...first, ...judgement, ...first, ...unwanted },
    differences: judgement.differences?.toSorted((a, b) => a.input.length - b.input.length),
    reason: shown.some((it) => it.reason === reason) ? undefined : reason,
    notes: [...new Set([...leftOut, ...remarks, ...notes])],
    isolation: isolationGaps?.length ? isolation : undefined,
  };
}

/** Every text in some plain data. */
export function textsIn(data: unknown): string[] {
  if (typeof data === 'string') return [data];
  return typeof data === 'object' && data !== null ? Object.values(data).flatMap(textsIn) : [];
}

/** The data as JSON, with each text and each list cut short. `hide` comes first, since half a secret is not recognised. */
export function shortJson(data: object, hide: (text: string) => string): string {
  return JSON.stringify(data, (key, value: unknown) => {
    if (typeof value === 'string') return shortened(hide(value), most.characters);
    if (!Array.isArray(value)) return value;
    const items: unknown[] = value;
    if (items.length === 0 && key !== 'cases') return undefined;
    return items.length > most.items
      ? [...items.slice(0, most.items), `and ${items.length - most.items} more`]
      : items;
  });
}
