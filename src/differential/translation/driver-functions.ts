// Where the harness cannot call a definition, the model writes a function on each side that builds what it needs, calls
// it, and returns plain data. Those functions are then compared as any others are.
import { childrenOf } from '../../languages/common/parsing/definitions';
import { withTree } from '../../languages/common/parsing/parser';
import { withImportsUngrouped } from '../../languages/common/scanning/snippets';
import { masked } from '../../languages/common/scanning/spans';
import { languageNamed } from '../../languages/registry';
import { plainName } from '../../problem/signature';
import type { Callers, RunningOriginal } from './callers';
import { linesRunBy } from './compare-calls';
import { compareUnit, type UnitResult } from './compare-unit';
import { whyNotBuilt } from './examination';
import { describeFinding, type Finding } from './findings';
import { sides, type Both, type Side } from './matching';
import { mutantsAt } from './mutants';
import { pairUp, type Row } from './pairing';
import { functionsIn, parseProgram, type ParsedProgram } from './parsed-program';
import type { Proposals } from './proposals';
import { isSame } from './reference';
import type { Scope } from './scope';
import { Unit } from './unit';

export interface DriverResults {
  /** Each driver that counts, with the row that it is named after, and the lines that its agreed inputs ran. */
  results: (UnitResult & { row?: Row; lines: Both<number[]> })[];
  /** What is wrong with the others, for the model. */
  faults: string[];
}

const prefix = 'drive';
const mostMutants = 6;
const fewestTellingMutants = 3;
const triedInputs = 150;

export async function compareThroughDrivers(
  programs: Both<ParsedProgram>,
  rows: Row[],
  callers: Callers,
  proposals: Proposals & Pick<Scope, 'answers' | 'aimAt'>,
): Promise<DriverResults> {
  const { drivers, inputs: suggested, disputes, answers, aimAt } = proposals;
  if (!drivers?.original || !drivers.translation) return { results: [], faults: [] };
  const extended = {
    original: await withDriver(programs.original, drivers.original),
    translation: await withDriver(programs.translation, drivers.translation),
  };
  const names = functionsIn(extended.original)
    .map(({ name }) => name)
    .filter(
      (it) => /^[dD]rive[_A-Z]/.test(it) && !functionsIn(programs.original).some(({ name }) => name === it),
    );
  const paired = pairUp(extended, names).map((it) => it.paired);
  const faults = paired.filter((it) => 'status' in it).map(describeFinding);
  const units = paired.flatMap((it) => ('status' in it ? [] : new Unit(it, extended, { suggested })));
  if (names.length === 0)
    faults.push(`The original's driver has no function whose name starts with "${prefix}".`);
  if (units.length === 0) return { results: [], faults };

  const [own, other] = await Promise.all([
    callers.original(extended.original, units, proposals),
    callers.translation(extended.translation, units, proposals),
  ]);
  try {
    if (own.failure) faults.push(whyNotBuilt('original', own.failure));
    if (other.failure) faults.push(whyNotBuilt('translation', other.failure));
    if (!own.reference || !other.caller) return { results: [], faults };
    const tracers = { original: own.tracer, translation: other.tracer };
    const results: DriverResults['results'] = [];
    for (const unit of units) {
      const row = rowNamedBy(unit.name, rows);
      const result = await compareUnit(unit, {
        reference: own.reference,
        translation: other.caller,
        tracers,
        disputes,
        answers,
        aimAt,
      });
      const run = await linesRunBy([result], tracers);
      const withoutDriver = (side: Side): number[] =>
        run[side].filter((line) => line <= programs[side].code.split('\n').length);
      const lines = { original: withoutDriver('original'), translation: withoutDriver('translation') };
      const fault = await faultOf(result, lines, own, callers, proposals);
      if (fault) faults.push(fault);
      else results.push({ ...result, row, lines });
    }
    return { results, faults };
  } finally {
    await other.close();
  }
}

/** A finding of a driver, as one of the row that it serves. */
export function asRowFinding(finding: Finding, name: string): Finding {
  return { ...finding, name, translatedAs: undefined, driver: finding.name };
}

function rowNamedBy(driver: string, rows: Row[]): Row | undefined {
  const wanted = plainName(driver).slice(prefix.length);
  const spellings = ({ paired: { name } }: Row): string[] =>
    [name.replace(/\(.*/, ''), name.replace(/\(.*/, '').replace(/^.*\./, '')].map((it) =>
      plainName(it).replace(/\W/g, ''),
    );
  const fit = (row: Row): number =>
    Math.max(0, ...spellings(row).map((it) => (wanted.startsWith(it) ? it.length : 0)));
  return rows.filter(fit).sort((a, b) => fit(b) - fit(a))[0];
}

/** An agreement counts only if it went through the code on both sides, and would end if the code were broken. */
async function faultOf(
  { unit, finding, agreed }: UnitResult,
  lines: Both<number[]>,
  own: RunningOriginal,
  callers: Callers,
  proposals: Proposals,
): Promise<string | undefined> {
  if (finding.status === 'not-checked') return describeFinding(finding);
  if (finding.status !== 'agreed') return undefined;
  const idle = sides.find((side) => lines[side].length === 0);
  if (idle) return `${unit.name} runs no line of the ${idle}.`;
  const { original } = unit.programs;
  let survivors = 0;
  for (const code of sampled(mutantsAt(original.code, original.skeleton, lines.original), mostMutants)) {
    const { caller } = await callers.open('original', { ...original, code }, [unit], proposals);
    if (!caller) continue;
    try {
      for (const { input, expected } of sampled(agreed, triedInputs)) {
        const result = await own.reference?.call(unit, unit.inputFor('original', input) ?? [], 1000, caller);
        if (result && expected && !isSame(unit, input, result, expected, true)) return undefined;
      }
      survivors++;
    } finally {
      await caller.runner.close();
    }
  }
  return survivors >= fewestTellingMutants
    ? `${unit.name} gave the same answers when the original was broken on purpose, so it shows too little.`
    : undefined;
}

function sampled<T>(items: T[], most: number): T[] {
  return items.filter((_, at) => at % Math.ceil(items.length / most) === 0);
}

/** The program with a driver at its end. Imports that have to come first join a line that is there, so no line moves. */
async function withDriver(program: ParsedProgram, driver: string): Promise<ParsedProgram> {
  const { syntax, semantics } = languageNamed(program.language);
  const { code } = program;
  const kinds = semantics?.leadingKinds;
  if (!syntax || !kinds) return parseProgram({ ...program, code: `${code}\n${driver}\n` });
  const leadingIn = (text: string): Promise<{ text: string; start: number; end: number; type: string }[]> =>
    withTree(syntax.grammar, text, (root) =>
      childrenOf(root, kinds.package, kinds.import).map((it) => ({
        text: it.text.trimEnd(),
        type: it.type,
        start: it.startIndex,
        end: it.startIndex + it.text.trimEnd().length,
      })),
    );
  const [own, added] = [await leadingIn(code), await leadingIn(driver)];
  const importsOf = (nodes: typeof own): string[] =>
    nodes
      .filter(({ type }) => type === kinds.import)
      .flatMap(({ text }) => withImportsUngrouped(text).split('\n'))
      .map((it) => it.trim().replace(/;$/, ''))
      .filter(Boolean);
  const imports = [...new Set(importsOf(added))].filter((it) => !importsOf(own).includes(it));
  const header = own.find(({ type }) => type === kinds.package);
  const joined =
    header && !header.text.endsWith(';') ? imports.map((it) => `; ${it}`) : imports.map((it) => ` ${it};`);
  const at = header?.end ?? 0;
  return parseProgram({
    ...program,
    code: `${code.slice(0, at)}${joined.join('')}${code.slice(at)}\n${masked(driver, added)}\n`,
  });
}
