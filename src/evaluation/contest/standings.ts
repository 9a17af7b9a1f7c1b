import * as z from 'zod';
import { UserError } from '../../errors';
import { checked, parseJson } from '../../importers/json';
import { readTextFile } from '../../importers/text';
import { readTable } from '../table';
import type { Entrant } from './ranking';

export interface Standings {
  entrants: Entrant[];
  /** By problem id, where the standings say. */
  points: Record<string, number>;
}

const ownSchema = z.object({
  points: z.record(z.string(), z.number()).default({}),
  entrants: z.array(
    z.object({
      score: z.number().min(0),
      minutes: z.number().min(0).optional(),
      solved: z.array(z.string()).optional(),
    }),
  ),
});

/** A page of LeetCode's ranking, with the contest's start added where the page lacks it. */
const pageSchema = z.object({
  start_time: z.number().optional(),
  questions: z.array(z.object({ question_id: z.number(), title_slug: z.string(), credit: z.number() })),
  total_rank: z.array(z.object({ score: z.number(), finish_time: z.number() })),
  submissions: z.array(z.record(z.string(), z.unknown())),
});

const isScore = (header: string): boolean => /^(total )?(score|points)$/i.test(partsOf(header).name);
const isTime = (header: string): boolean =>
  /^((finish|total)[ _]?time|time|minutes)$/i.test(partsOf(header).name);
/** By a pattern for the unit that a header names, how many minutes that is. */
const timeUnits: [RegExp, number][] = [
  [/^(|m|mins?|minutes?|h+:mm:ss)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1 / 60],
  [/^(h|hrs?|hours?)$/i, 60],
];

/** Reads a contest's standings from CSV or JSON. `problems` are the ids that may have a column. */
export async function readStandings(file: string, problems: string[]): Promise<Standings> {
  const text = await readTextFile(file);
  const standings = /^\s*[[{]/.test(text)
    ? fromJson(parseJson(text, file), file)
    : fromTable(text, file, problems);
  if (standings.entrants.length === 0)
    throw new UserError(
      `${file} lists no entrant. It needs a header with a "score" column, and a row for each.`,
    );
  return standings;
}

function fromJson(json: unknown, file: string): Standings {
  const first: unknown = [json].flat()[0];
  const has = (key: string): boolean => typeof first === 'object' && first !== null && key in first;
  if (!has('total_rank')) return checked(Array.isArray(json) ? { entrants: json } : json, ownSchema, file);

  const pages = checked([json].flat(), z.array(pageSchema), file);
  const questions = pages[0]?.questions ?? [];
  // Whoever scored nothing is given the contest's start as their finish.
  const start =
    pages[0]?.start_time ??
    pages.flatMap((page) => page.total_rank).find(({ score }) => score === 0)?.finish_time;
  if (start === undefined)
    throw new UserError(
      `${file} does not tell when the contest began. Add "start_time", in seconds, to its first page.`,
    );
  return {
    points: Object.fromEntries(questions.map((question) => [question.title_slug, question.credit])),
    entrants: pages.flatMap(({ total_rank: rows, submissions }) =>
      rows.map(({ score, finish_time: finish }, index) => ({
        score,
        minutes: (finish - start) / 60,
        solved: questions
          .filter(({ question_id: id }) => submissions[index]?.[id])
          .map((question) => question.title_slug),
      })),
    ),
  };
}

function fromTable(text: string, file: string, problems: string[]): Standings {
  const { headers, rows } = readTable(text, file, isScore);
  const [scoreAt, timeAt] = [headers.findIndex(isScore), headers.findIndex(isTime)];
  const columns = headers.flatMap((header, at) => {
    const [, name = '', points] = /^(.*?)(?<!\s)\s*(?:\((\d+)\))?$/.exec(header.normalize('NFKC')) ?? [];
    const id = problems.find((problem) => lettersOf(problem) === lettersOf(name));
    return id ? { id, at, points } : [];
  });
  const { unit } = partsOf(headers[timeAt] ?? '');
  const [, unitMinutes] = timeUnits.find(([pattern]) => pattern.test(unit)) ?? [];
  if (!unitMinutes)
    throw new UserError(`${file} gives times in "${unit}". Give them in minutes, seconds, hours or h:mm:ss.`);
  const entrants = rows.map(({ line, cells }): Entrant => {
    const read = (at: number, reader: (cell: string) => number, form: string): number => {
      const value = reader(cells[at] ?? '');
      if (Number.isNaN(value))
        throw new UserError(
          `${file}, line ${line}: "${cells[at] ?? ''}" is no ${headers[at]}. Write ${form}.`,
        );
      return value;
    };
    if (cells.slice(headers.length).some(Boolean))
      throw new UserError(
        `${file}, line ${line}, has more cells than the header. Quote any cell that holds the separator.`,
      );
    return {
      score: read(scoreAt, numberOf, 'a number without thousands separators'),
      minutes: cells[timeAt]
        ? read(
            timeAt,
            (cell) => minutesOf(cell, unitMinutes),
            `${unitMinutes === 1 ? 'minutes' : 'a number'}, or h:mm:ss`,
          )
        : undefined,
      solved:
        columns.length > 0
          ? columns
              .filter(({ at }) => !/^(|0([.,]0+)?|[-–—]+|no|false|n\/?a|null)$/i.test(cells[at] ?? ''))
              .map(({ id }) => id)
          : undefined,
    };
  });
  return {
    entrants,
    points: Object.fromEntries(columns.flatMap(({ id, points }) => (points ? [[id, Number(points)]] : []))),
  };
}

/** "Time (min)", "Time [s]" and "time_min" are each a name and a unit. */
function partsOf(header: string): { name: string; unit: string } {
  const [, name = header, bracketed, appended] =
    /^(.*?)(?: ?[([]([^([]*?)\.?[)\]]|(?:[ _]in)?[ _](mins?|minutes|secs?|seconds|hours))$/i.exec(
      header.normalize('NFKC'),
    ) ?? [];
  return { name, unit: (bracketed ?? appended ?? '').trim() };
}

/** "Lift Distance" heads the column of `lift-distance`. */
function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** A comma before three digits could be either separator, so that is refused. */
function numberOf(cell: string): number {
  return /^\d+(\.\d+|,\d{1,2})?$/.test(cell) ? Number(cell.replace(',', '.')) : NaN;
}

function minutesOf(cell: string, unitMinutes: number): number {
  const [, hours, minutes, seconds] = /^(\d+):([0-5]\d):([0-5]\d)$/.exec(cell) ?? [];
  return hours ? 60 * Number(hours) + Number(minutes) + Number(seconds) / 60 : numberOf(cell) * unitMinutes;
}
