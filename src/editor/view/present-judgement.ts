import * as z from 'zod';
import { isFailure } from '../../execution/verdict';
import { describeProject, verdictNames } from '../../judge/evidence';
import type { CaseResult, Judgement } from '../../judge/judgement';
import { resultFields } from '../../judge/result-fields';
import type { Problem } from '../../problem/problem';
import type { Signature } from '../../problem/signature';
import { describeIsolation, shortened } from '../../wording';
import { drawInput, drawResult } from './drawings';
import type { ActionView, CaseView, FieldView, JudgementView } from './messages';
import { capitalised, nameOfCase, wordVerdict } from './verdicts';

const shownCharacters = 1500;
const shownCases = 30;
const shownRows = 50;

export function presentJudgement(
  judgement: Judgement,
  problem: Problem | undefined,
  actionsFor: (result: CaseResult, index: number) => ActionView[],
): JudgementView {
  const { verdict, reason, cases, isolation, isolationGaps } = judgement;
  const firstFailure = cases.findIndex((result) => isFailure(result.verdict));
  const shown = cases.flatMap((result, index) => {
    if (index >= shownCases && index !== firstFailure) return [];
    const name = nameOfCase(result, cases, problem);
    const title = result.isTest ? name : capitalised(name);
    return { title, ...presentCase(result, problem?.signature), actions: actionsFor(result, index) };
  });
  const isToldByCase = isFailure(verdict) && cases.some((result) => result.reason === reason);
  const isToldByVerdict = reason?.toLowerCase() === `${verdictNames[verdict]} on LeetCode.`.toLowerCase();
  const wording = wordVerdict(judgement, problem);
  return {
    verdict,
    ...wording,
    reason: reason && !isToldByCase && !isToldByVerdict ? shortened(reason, shownCharacters) : undefined,
    notes: [...wording.notes, ...describeProject(judgement)],
    isolation: isolation && `Isolation: ${describeIsolation(isolation, isolationGaps)}`,
    cases: shown,
    casesLeftOut: cases.length - shown.length,
  };
}

function presentCase(result: CaseResult, signature?: Signature): Omit<CaseView, 'title' | 'actions'> {
  const { expected, origin, output, verdict, reason, timeMs } = result;
  const expectedLabel = origin === 'reference' ? 'The reference gives' : 'Expected';
  const { given, ...results } = resultFields(result, expectedLabel);
  const drawers: Record<string, (text: string) => FieldView['drawings']> = {
    Input: (text) => drawInput(text, signature),
    [expectedLabel]: (text) => drawResult(text, output, signature),
    Output: (text) => drawResult(text, expected, signature),
  };
  const field = (
    label: string,
    text?: string,
    draw?: (text: string) => FieldView['drawings'],
  ): FieldView[] =>
    text === undefined
      ? []
      : [
          {
            label,
            text: shortened(text, shownCharacters),
            tables: tablesIn(text),
            drawings: isFailure(verdict) ? draw?.(text) : undefined,
          },
        ];
  const time = timeMs === undefined ? '' : `${timeMs < 1 ? '<1' : Math.round(timeMs)} ms`;
  return {
    verdict,
    detail: [verdictNames[verdict], time].filter(Boolean).join(' · '),
    fields: [
      ...Object.entries({ ...(!result.isTest && given), ...results.expected, ...results.actual }).flatMap(
        ([label, text]) => field(label, text, drawers[label]),
      ),
      ...field('Read from', result.sentence),
      ...field(isFailure(verdict) ? 'Error' : 'Why', reason),
    ],
  };
}

const headers = z.array(z.string());
const rows = z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]).transform(String)));
const resultTable = z.object({ headers, values: rows });
const inputTables = z.object({ headers: z.record(z.string(), headers), rows: z.record(z.string(), rows) });

/** The tables of a database problem's input or result, unless they are too large to draw. */
function tablesIn(text: string): FieldView['tables'] {
  if (!/^\{\s*"headers"/.test(text) || text.length > 20 * shownCharacters) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  const result = resultTable.safeParse(json).data;
  const input = inputTables.safeParse(json).data;
  const tables = result
    ? [{ headers: result.headers, rows: result.values }]
    : Object.entries(input?.headers ?? {}).map(([name, headers]) => ({
        name,
        headers,
        rows: input?.rows[name] ?? [],
      }));
  return tables.length > 0 && tables.every((table) => table.rows.length <= shownRows) ? tables : undefined;
}
