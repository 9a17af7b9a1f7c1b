import sortedLastIndex from 'lodash/sortedLastIndex';
import type { CaseResult, Difference } from '../../judge/judgement';
import { suitesFor } from '../../judge/tests/before-and-after';
import { shortcutTo } from '../../judge/tests/nearest-first';
import type { Selection, TestBench } from '../../judge/tests/test-run';
import type { Program } from '../../problem/program';
import { isTestFile } from '../../runners/table';
import type { Versions } from '../../workspace/base';
import { withProbes } from '../coverage';
import type { Comparison } from '../translation';
import type { Behaviours } from '../translation/behaviours';
import { shown as caseShowing } from '../translation/compare-unit';
import type { Scope } from '../translation/scope';
import { differenceOf, testsRow, type Finding } from '../translation/findings';
import type { KeptCall } from '../translation/kept-calls';
import type { ParsedProgram } from '../translation/parsed-program';
import { record } from '../translation/recording';
import type { Unit } from '../translation/unit';
import { holds, membersOf, type ChangedCode, type SourceFile } from './changed-code';
import { textsFromTests } from './test-texts';

/** Runs the old and the new code of one file. */
export type CompareFile = (
  before: ParsedProgram,
  after: Program,
  scope: Scope,
  signal: AbortSignal,
) => Promise<Comparison>;

/** Compares them again, with a model's inputs and drivers. `statements` are the changed lines that hold any. */
export type Help = (
  file: { before: SourceFile; after: SourceFile; scope: Scope; statements: number[] },
  plain: Comparison,
  signal: AbortSignal,
) => Promise<Comparison>;

/** A difference, with what it takes to judge it and to write it as a test. */
export interface Found {
  difference: Difference;
  shown: CaseResult;
  /** Whether callers can see it, and it is no accident of a table's order or of input that the docs rule out. */
  isCertain: boolean;
  call?: KeptCall;
}

/** What came of running the old and the new code of one file. */
export interface FileReport {
  code: ChangedCode;
  found: Found[];
  findings: Finding[];
  behaviours: Behaviours[];
  /** The functions and classes on which both sides agreed, as they were called. */
  units: Unit[];
  /** The changed lines that hold statements, and those of them that neither a test nor an input ran. */
  statements: number[];
  unrun: number[];
  /** Why some of its changed code was not compared. */
  gaps: string[];
}

export interface FileComparing {
  compare: CompareFile;
  /** Is tried where that leaves some of the change unexplained. It has no time limit, since it waits for a model. */
  help?: Help;
  bench: TestBench;
  versions: Versions;
  /** The tests that the user named. */
  named?: Selection;
  /** Whether any test passes with the change. */
  wasTested: boolean;
}

const fileMs = 600_000;

export async function compareFile(code: ChangedCode, comparing: FileComparing): Promise<FileReport> {
  const { path, before, after, targets } = code;
  const { compare, help, bench, versions, named, wasTested } = comparing;
  const report: FileReport = {
    code,
    found: [],
    findings: [],
    behaviours: [],
    units: [],
    statements: [],
    unrun: [],
    gaps: [],
  };
  if (!after) return report;
  const executable = [...new Set((await withProbes(after, {}))?.lines)].sort((a, b) => a - b);
  report.unrun = report.statements = statementsAt(code.lines, executable, after);
  if (before && !after.semantics.instrument)
    report.gaps.push(`${path}: Assay cannot read this language's functions.`);

  const whole = named ?? suitesFor([path]);
  const only = [...new Set(targets.map(({ label }) => label))];
  const near = await shortcutTo(
    whole,
    versions.before,
    [path],
    targets.map(({ name }) => name),
  );
  let limit: AbortSignal | undefined;
  const limited = (): AbortSignal => AbortSignal.any([bench.signal, (limit = AbortSignal.timeout(fileMs))]);
  try {
    const tests = near ? { files: near.filter((it) => versions.after.has(it)) } : whole;
    const inputs =
      before && !before.semantics.recordsCalls ? await textsFromTests(before, targets) : undefined;
    const scope = { only, aimAt: aimOf(code, report.statements), tests, inputs };
    const loose = before ? outsideMembers(report.statements, after) : [];
    const plain =
      before && only.length + loose.length > 0 ? await compare(before, after, scope, limited()) : undefined;
    limit = undefined;
    const comparison =
      before && plain && help && (loose.length > 0 || wantsHelp(plain, report))
        ? await help({ before, after, scope, statements: report.statements }, plain, bench.signal)
        : plain;
    report.findings = comparison?.findings.filter(({ name }) => name !== testsRow) ?? [];
    report.units = [...new Set(comparison?.calls?.map(({ unit }) => unit))];
    report.behaviours = comparison?.behaviours ?? [];
    report.found = report.findings.flatMap((it) => foundIn(it, report, after));
    if (loose.length > 0 && !comparison?.behaviours?.some(({ driven }) => driven))
      report.gaps.push(`${path}:${loose[0]} is in a function that Assay cannot call by its name.`);
    report.gaps.push(...report.findings.flatMap((it) => gapIn(it, path)));
    const unreached = comparison?.translationCoverage?.unreached ?? executable;
    report.unrun = report.unrun.filter((line) => unreached.includes(line));
    const haveAllRun =
      comparison?.judgement.checks.some(({ kind }) => kind === 'tests') &&
      !near &&
      !versions.changed.some(isTestFile);
    if (report.unrun.length === 0 || !wasTested || haveAllRun) return report;
    const { lines = [], results = [] } = (await record({ ...bench, signal: limited() }, after, whole)) ?? {};
    report.unrun = report.unrun.filter((line) => !lines.includes(line));
    if (results.length > 0 && !results.some(({ outcome }) => outcome === 'passed')) {
      report.gaps.push(`${path}: Assay could not measure which of its lines the tests run.`);
      report.unrun = report.statements = [];
    }
  } catch (error) {
    if (!limit?.aborted || bench.signal.aborted) throw error;
    report.gaps.push(`${path}: Running the old and the new code took more than ${fileMs / 60_000} minutes.`);
    report.unrun = report.statements = [];
  }
  return report;
}

/**
 * One difference does not show that there is no other. So help is spared only where Assay could itself call all of the
 * changed code, run each changed line, and see each edited function differ.
 */
function wantsHelp(
  { findings, behaviours = [], translationCoverage }: Comparison,
  { code, statements }: FileReport,
): boolean {
  const edited = (code.after ? membersOf(code.after) : []).filter((it) =>
    statements.some((line) => holds(it, line)),
  );
  const isWanting = (finding: Finding): boolean => {
    if (finding.status === 'not-checked') return finding.wantsDriver === true;
    if (finding.status === 'differs')
      return !behaviours.some(({ unit, smallest }) => unit.name === finding.name && smallest.length > 0);
    if (finding.status !== 'agreed') return finding.status === 'thin';
    const own = finding.name.replace(/\(.*/s, '');
    return (
      finding.isByTests === true ||
      edited.some(({ name, label }) => name === own || label.split('.')[0] === own || label === own)
    );
  };
  return findings.some(isWanting) || statements.some((it) => translationCoverage?.unreached.includes(it));
}

/** Those in a callback, or in a function that is put on an object, which only tests and drivers can reach. */
function outsideMembers(statements: number[], program: SourceFile): number[] {
  const members = membersOf(program);
  return statements.filter((line) => !members.some((it) => holds(it, line)));
}

/** A line in the middle of a statement counts as the line on which that begins. */
function statementsAt(lines: number[], executable: number[], program: SourceFile): number[] {
  const members = membersOf(program);
  const starts = lines.flatMap((line) => {
    const start = executable[sortedLastIndex(executable, line) - 1] ?? 0;
    const hasCode = /[\p{L}\d]/u.test(
      program.bare
        .split('\n', line)
        .at(-1)
        ?.replace(/\belse\b/, '') ?? '',
    );
    return start === line || (hasCode && members.some((it) => holds(it, line) && holds(it, start)))
      ? start
      : [];
  });
  return [...new Set(starts)];
}

/** The changed statements, and the last line of each function on the way to them. */
function aimOf({ after, targets }: ChangedCode, statements: number[]): number[] {
  const ends = (after ? membersOf(after) : [])
    .filter(
      (it) => targets.some(({ label }) => label === it.label) && !statements.some((line) => holds(it, line)),
    )
    .map(({ lines }) => lines[1]);
  return [...statements, ...ends];
}

function foundIn(
  finding: Finding,
  { code: { path, targets }, behaviours, statements }: FileReport,
  after: SourceFile,
): Found[] {
  if (finding.status !== 'differs' && finding.status !== 'in-doubt') return [];
  const own = finding.name.replace(/\(.*/s, '');
  const isPrivate = targets.some((it) => !it.isPublic && (it.label === own || it.name === own));
  const labels = targets.map(({ label }) => label);
  const methods = membersOf(after).filter(
    ({ label }) => label.startsWith(`${own}.`) && labels.includes(label),
  );
  const callsOf = (isDriven: boolean): KeptCall[] =>
    behaviours
      .filter(({ unit, driven }) => (isDriven ? driven : !driven && unit.name) === finding.name)
      .flatMap(({ unit, smallest }) => smallest.map((runs) => ({ ...runs, unit, statements: [] })));
  const [direct, driven] = [callsOf(false), callsOf(true)];
  // Otherwise the finding's own call is one of those.
  const isApart =
    direct.length === 0 &&
    (driven.length === 0 || (!finding.driver && driven.every(({ unit }) => unit.name !== finding.name)));
  // The comparer pairs a name that has gone with one like it. That suits a translation, but here they are two functions.
  const isOneFunction = (call?: KeptCall): boolean =>
    !call ||
    call.unit.callsOf(call.input).every(({ routine }) => routine.original.name === routine.translation.name);
  return [...(isApart ? [undefined] : []), ...direct, ...driven].filter(isOneFunction).map((call) => {
    const shown = call ? caseShowing(call.unit, call, 'wrong-answer') : finding.smallest;
    // A class is compared by sequences of calls, and the last of them may only show what a changed method did.
    const called =
      call?.unit.callsOf(call.input).map(({ routine }) => `${own}.${routine.original.name}`) ?? [];
    const method =
      methods.find(({ label }) => label === called.findLast((it) => labels.includes(it))) ??
      (labels.includes(own) ? undefined : methods[0]);
    const start = method && after.bare.indexOf(method.name, method.definition.range.start);
    const line = start
      ? after.bare.slice(0, start).split('\n').length
      : (finding.lines?.translation ?? outsideMembers(statements, after)[0] ?? 1);
    const name = method?.label ?? finding.name;
    return {
      difference: { ...differenceOf({ name, smallest: shown }), file: path, line },
      // A driver is not in the project, so no test can call it.
      ...{
        shown,
        call: direct.find((it) => it === call),
        isCertain: finding.status === 'differs' && !isPrivate,
      },
    };
  });
}

function gapIn(finding: Finding, path: string): string[] {
  if (finding.status === 'missing' || (finding.status === 'differs' && finding.translatedAs))
    return [`${finding.name} in ${path}: The change removes it.`];
  if (finding.status !== 'not-checked') return [];
  return [`${finding.name} in ${path}: ${inTermsOfChange(finding.reason).split('\n', 1)[0]}`];
}

/** The comparer speaks of an original and its translation. */
export function inTermsOfChange(text: string): string {
  return text
    .replace(/\b(T|t)he original\b/g, '$1he old code')
    .replace(/\b(T|t)he translation\b/g, '$1he new code');
}
