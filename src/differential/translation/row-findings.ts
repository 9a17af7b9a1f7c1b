import { lacksHarness } from './borrowed-outline';
import type { Called } from './compare-calls';
import { asRowFinding, type DriverResults } from './driver-functions';
import { unmeasured, type Evidence } from './evidence';
import { testsRow, type Finding } from './findings';
import { sides, type Both, type Offered } from './matching';
import { isConstant } from './offers';
import type { Row } from './pairing';
import type { ParsedProgram } from './parsed-program';
import type { InPlace } from './project-tests';
import type { Scope } from './scope';

/** One finding for each row, from all the ways in which it was run. After them come those that belong to no row. */
export function findingsOf(
  rows: Row[],
  programs: Both<ParsedProgram>,
  { called, driven, inPlace }: { called: Called; driven: DriverResults; inPlace?: InPlace },
  evidence: Evidence,
  scope: Scope,
): Finding[] {
  const isHarnessed = sides.every((side) => !lacksHarness(programs[side]));
  const found = rows.flatMap((row): Finding[] => {
    const result = called.results.find(({ unit }) => unit.name === row.paired.name);
    const direct = 'status' in row.paired ? row.paired : result?.finding;
    const finding = direct && withOtherEvidence(direct, row, evidence, driven, inPlace);
    const isIdle = finding?.status === 'not-checked' && isHarnessed && evidence.linesIn(row.own).length === 0;
    // A logger or a pattern cannot be read, and an abstract method has nothing to run. Their users' rows show them.
    if (!finding || (isIdle && !isMade(row, programs.original))) return [];
    if (lacksHarness(programs.original)) return [finding];
    return [
      called.isMeasured || inPlace?.passed ? evidence.weighed(finding, row, rows) : unmeasured(finding),
    ];
  });
  const rowless = [
    ...driven.results.flatMap(({ row, finding }) =>
      row || (finding.status === 'agreed' && found.length > 0) ? [] : asRowFinding(finding, finding.name),
    ),
    ...(inPlace?.findings ?? []).filter(
      (it) =>
        it.name === testsRow ||
        (isOffered(it.name, programs.original, scope) && !rows.some((row) => isOwnedBy(row, it.name))),
    ),
  ];
  return [...found, ...rowless];
}

/** A row's finding, once its drivers and the project's tests have had their say. */
function withOtherEvidence(
  finding: Finding,
  row: Row,
  evidence: Evidence,
  driven: DriverResults,
  inPlace?: InPlace,
): Finding {
  if (finding.status === 'differs' || finding.status === 'missing') return finding;
  const { name } = finding;
  const recorded = inPlace?.findings.find((it) => isOwnedBy(row, it.name));
  if (recorded) return { ...recorded, name };
  const disagreeing = ['differs', 'in-doubt'].flatMap((status) =>
    driven.results.filter((it) => it.row === row && it.finding.status === status),
  );
  if (disagreeing[0]) return asRowFinding(disagreeing[0].finding, name);
  if (finding.status !== 'not-checked' || !finding.wantsDriver) return finding;

  const own = evidence.linesIn(row.own);
  const reaches = ({ lines }: Pick<InPlace, 'lines'>): boolean =>
    own.some((line) => lines.original.includes(line));
  const drivers = driven.results
    .filter((it) => it.row === row || reaches(it))
    .flatMap((it) => (it.finding.status === 'agreed' ? it.finding : []));
  const calls = inPlace?.calls.filter((it) => isOwnedBy(row, it.name)).length ?? 0;
  if (drivers[0])
    return {
      ...asRowFinding(drivers[0], name),
      inputs: drivers.reduce((sum, it) => sum + it.inputs, 0),
    } as Finding;
  if (!inPlace?.passed || (!reaches(inPlace) && calls === 0)) return finding;
  return {
    name,
    status: 'agreed',
    inputs: calls,
    isByTests: true,
    sample: { input: name, isTest: true, verdict: 'passed' },
    caveats: [],
  };
}

/** @param recorded The name of a function, a class or `Class.method`. */
function isOwnedBy({ own, paired }: Row, recorded: string): boolean {
  const qualified = (it: Pick<Offered, 'name' | 'owner'>): string =>
    it.owner ? `${it.owner}.${it.name}` : it.name;
  return paired.name === recorded || own.some((it) => qualified(it) === recorded);
}

/** Whether a recorded name that has no row is one that callers rely on. A private function is free to change. */
function isOffered(
  recorded: string,
  { variables, definitions }: ParsedProgram,
  { only, aimAt }: Scope,
): boolean {
  // A function that a script puts on an object is no definition, so only its recorded calls show a change to it.
  if (aimAt)
    return (
      recorded.includes('.') &&
      !definitions.some(({ kind, name }) => kind === 'class' && recorded.startsWith(`${name}.`))
    );
  return !only && variables.some(({ name, isPublic }) => name === recorded && isPublic);
}

/** Whether it is a function that a script makes as it loads, whose lines may all be another's. */
function isMade({ own }: Row, { variables }: ParsedProgram): boolean {
  return own.some(
    (it) => it.kind === 'function' && !isConstant(it) && variables.some(({ range }) => range === it.range),
  );
}
