import { isFailure } from '../../execution/verdict';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { describeCoverage, type Coverage } from '../coverage';
import { Callers } from './callers';
import { DefinitionComparer } from './compare-definitions';
import type { DriverProgramWriter } from './driver-program';
import type { Examination } from './examination';
import {
  diagnosticsOf,
  differencesIn,
  judgementFrom,
  notChecked,
  type Difference,
  type Finding,
} from './findings';
import { lineOfDefinition } from './names';
import { parseProgram, type ParsedProgram } from './parsed-program';
import { ProjectTests } from './project-tests';
import type { Proposals } from './proposals';
import type { Scope } from './scope';
import { WholeProgram } from './whole-program';

export interface Comparison extends Pick<Examination, 'calls' | 'behaviours' | 'driverFaults'> {
  judgement: Judgement;
  /** One for each public definition, and for the program as a whole. */
  findings: Finding[];
  differences: Difference[];
  /** Which lines of the original ran on the inputs that were compared. Absent where it is not measured. */
  coverage?: Coverage;
  /** The same for the translation. A comparison stops at a difference, so there it is no more than a lower bound. */
  translationCoverage?: Coverage;
}

export interface ComparerOptions {
  /** Without it, code in a language that has no harness is only compiled, or run as a whole program. */
  writeDriverProgram?: DriverProgramWriter;
  signal?: AbortSignal;
}

/**
 * Compares one program with others by all that they are seen to do: with its translations, or with what it has become
 * after a change. Each runs where it is placed. Close it to end the original's processes.
 */
export class Comparer {
  private readonly original: ParsedProgram;
  private readonly program: WholeProgram;
  private readonly callers: Callers;
  private readonly tests: ProjectTests;
  private readonly definitions: DefinitionComparer;
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly workbench: Workbench,
    given: ParsedProgram,
    { writeDriverProgram, signal: callers }: ComparerOptions = {},
  ) {
    const signal = (this.signal = AbortSignal.any([this.closing.signal, ...(callers ? [callers] : [])]));
    // Its types may come from declarations that are not here, and it is taken as right in any case.
    const original = (this.original = { ...given, skipsTypeCheck: true });
    this.callers = new Callers(workbench, writeDriverProgram, signal);
    this.tests = new ProjectTests(workbench, original, signal);
    this.program = new WholeProgram(workbench, this.callers, original, signal);
    this.definitions = new DefinitionComparer(workbench, this.callers, this.tests, original, signal);
  }

  /** Starts the project's tests on the original, as while the model writes a translation for this place. */
  prepare(translation: Omit<Program, 'code'>, scope: Scope = {}): void {
    void this.tests.recorded({ ...translation, code: '' }, scope);
  }

  async compare(given: Program, proposals: Proposals = {}, scope: Scope = {}): Promise<Comparison> {
    const { place } = given;
    const standIns =
      place && proposals.standIns?.length ? place.snapshot.with(proposals.standIns) : undefined;
    const candidate = await parseProgram(
      place && standIns ? { ...given, place: { ...place, snapshot: standIns } } : given,
    );
    const { whole, parts } = await this.examine(candidate, proposals, scope);
    const findings = [...(parts?.findings ?? []).map((it) => this.located(it, candidate)), ...whole.findings];
    let compiled =
      parts?.compiled ?? whole.compiled ?? (await this.workbench.compile(candidate, this.signal));
    if (compiled.verdict === 'compile-error') {
      // An original that depends on code that is not here cannot be expected to give a translation that compiles.
      const isSameLanguage = candidate.language === this.original.language;
      const own = await this.workbench.compile(
        { ...this.original, skipsTypeCheck: !isSameLanguage },
        this.signal,
      );
      if (own.verdict !== 'compile-error') return uncompiled(compiled, findings);
      compiled = notRun(
        `Neither the original nor the translation can be built alone here.\n${compiled.reason}`,
      );
    }

    const judgement = judgementFrom(findings, compiled.checks.length > 0);
    const { isolation, isolationGaps } = compiled;
    const wasRun = findings.some(({ status }) => status !== 'not-checked');
    const measured = parts?.coverage ?? whole.coverage;
    const coverage = wasRun && !isFailure(judgement.verdict) ? measured?.original : undefined;
    const notes = [
      ...(parts?.notes ?? []),
      ...(coverage ? [describeCoverage(coverage, "the original's")] : []),
    ];
    const passedTests = parts?.testsPassed ? [{ kind: 'tests', count: parts.testsPassed } as const] : [];
    return {
      findings,
      differences: differencesIn(findings),
      coverage,
      translationCoverage: measured?.translation,
      calls: parts?.calls,
      behaviours: parts?.behaviours,
      driverFaults: parts?.driverFaults,
      judgement: {
        ...judgement,
        checks: [...judgement.checks, ...(isFailure(judgement.verdict) ? [] : passedTests)],
        ...(!wasRun && {
          reason:
            compiled.checks.length > 0
              ? (judgement.reason ?? nothingToCall)
              : (compiled.reason ?? judgement.reason),
        }),
        ...(isFailure(judgement.verdict) && { diagnostics: diagnosticsOf(findings) }),
        ...(isolation && { isolation, isolationGaps }),
        ...(notes.length > 0 && { notes }),
      },
    };
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.program.close(), this.callers.close(), this.tests.settled()]);
  }

  private located(finding: Finding, translation: ParsedProgram): Finding {
    const { name, translatedAs = name } = finding;
    const lines = {
      original: lineOfDefinition(this.original, name),
      translation: lineOfDefinition(translation, translatedAs),
    };
    return { ...finding, lines };
  }

  private async examine(
    candidate: ParsedProgram,
    proposals: Proposals,
    scope: Scope,
  ): Promise<{ whole: Examination; parts?: Examination }> {
    const { name, runtime } = languageNamed(this.original.language);
    if (!runtime) return { whole: { findings: [notChecked('The file', `Assay cannot run ${name}.`)] } };
    const whole = scope.only ? { findings: [] } : await this.program.compare(candidate, proposals);
    // The functions of a program that reads input depend on what it has read, so they are not called alone.
    const isSettled =
      this.original.readsInput &&
      whole.findings.some(({ status }) => status === 'agreed' || status === 'differs');
    if (isSettled) return { whole };
    const parts = await this.definitions.compare(candidate, proposals, scope);
    return { whole: this.program.withEvidence(whole, parts), parts };
  }
}

const nothingToCall = 'The original has no public function to call, and prints nothing.';

function uncompiled(judgement: Judgement, findings: Finding[]): Comparison {
  const rows = findings.map((it) =>
    it.status === 'missing' ? it : notChecked(it.name, 'The translation does not compile.'),
  );
  return { judgement, findings: rows, differences: [] };
}
