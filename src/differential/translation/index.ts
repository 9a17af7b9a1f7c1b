import { isFailure } from '../../execution/verdict';
import { diagnosticsIn } from '../../judge/grading';
import { notRun, type Judgement } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import { describeCoverage, type Coverage } from '../coverage';
import { Callers } from './callers';
import { DefinitionComparer } from './compare-definitions';
import type { DriverWriter } from './driver';
import type { Examination } from './examination';
import { diagnosticsOf, judgementFrom, notChecked, type Finding } from './findings';
import { parseProgram, type ParsedProgram } from './listing';
import { lineOfDefinition } from './names';
import type { Suggestions } from './subject';
import { WholeProgram } from './whole-program';

export interface TranslationCheck {
  judgement: Judgement;
  findings: Finding[];
  /** Absent where it is not measured. */
  coverage?: Coverage;
}

export interface CheckerOptions {
  /** Without it, code in a language that has no harness is only compiled, or run as a whole program. */
  writeDriver?: DriverWriter;
  signal?: AbortSignal;
}

/** Judges translations of one program by running both on the same inputs. Close it to end the original's processes. */
export class TranslationChecker {
  private readonly original: ParsedProgram;
  private readonly program: WholeProgram;
  private readonly definitions: DefinitionComparer;
  private readonly signal?: AbortSignal;

  constructor(
    private readonly workbench: Workbench,
    given: ParsedProgram,
    { writeDriver, signal }: CheckerOptions = {},
  ) {
    this.signal = signal;
    // Its types may come from declarations that are not here, and it is taken as right in any case.
    const original = (this.original = { ...given, skipsTypeCheck: true });
    this.program = new WholeProgram(workbench, original, signal);
    this.definitions = new DefinitionComparer(new Callers(workbench, writeDriver, signal), original);
  }

  async compare(candidate: Program, suggestions: Suggestions = new Map()): Promise<TranslationCheck> {
    const translation = await parseProgram(candidate);
    const { whole, parts } = await this.examine(translation, suggestions);
    const findings = [
      ...(parts?.findings ?? []).map((it) => this.located(it, translation)),
      ...whole.findings,
    ];
    const compiled =
      parts?.compiled ?? whole.compiled ?? (await this.workbench.compile(candidate, this.signal));
    if (compiled.verdict === 'compile-error') return this.withCompileError(compiled, findings);

    const judgement = judgementFrom(findings, compiled.checks.length > 0);
    const { isolation, isolationGaps } = compiled;
    const wasRun = findings.some(({ status }) => status !== 'not-checked');
    // A comparison stops at a difference, so the lines that it did not get to say nothing.
    const coverage = wasRun && !isFailure(judgement.verdict) ? parts?.coverage : undefined;
    const notes = [
      ...(parts?.notes ?? []),
      ...(coverage ? [describeCoverage(coverage, "the original's")] : []),
    ];
    return {
      findings,
      coverage,
      judgement: {
        ...judgement,
        ...(!wasRun && { reason: judgement.reason ?? whyNothingRan(compiled) }),
        ...(isFailure(judgement.verdict) && {
          diagnostics: diagnosticsOf(findings),
          ...diagnosticsIn(judgement.reason ?? ''),
        }),
        ...(isolation && { isolation, isolationGaps }),
        ...(notes.length > 0 && { notes }),
      },
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.program.close(), this.definitions.close()]);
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
    suggestions: Suggestions,
  ): Promise<{ whole: Examination; parts?: Examination }> {
    const { name, runtime } = languageNamed(this.original.language);
    if (!runtime) return { whole: { findings: [notChecked('The file', `Assay cannot run ${name}.`)] } };
    const whole = await this.program.compare(candidate, suggestions);
    // The functions of a program that reads input lean on what it has read, so they are not called alone.
    const isSettled =
      whole.compiled?.checks.length === 0 ||
      (this.original.readsInput && whole.findings.some(({ status }) => status !== 'not-checked'));
    if (isSettled) return { whole };
    return { whole, parts: await this.definitions.compare(candidate, suggestions) };
  }

  /** An original that leans on code that is not here cannot be expected to give a translation that compiles alone. */
  private async withCompileError(error: Judgement, findings: Finding[]): Promise<TranslationCheck> {
    const rows = findings.map((it) =>
      it.status === 'missing' ? it : notChecked(it.name, 'The translation does not compile.'),
    );
    const own = await this.workbench.compile(this.original, this.signal);
    if (own.verdict !== 'compile-error') return { judgement: error, findings: rows };
    const reason = `Neither the original nor the translation can be built alone here.\n${error.reason}`;
    const judgement = judgementFrom(rows, false);
    return { judgement: isFailure(judgement.verdict) ? judgement : notRun(reason), findings: rows };
  }
}

function whyNothingRan({ checks, reason }: Judgement): string | undefined {
  return checks.length > 0 ? 'The original has no public function to call, and prints nothing.' : reason;
}
