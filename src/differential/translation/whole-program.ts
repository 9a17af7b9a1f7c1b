import type { RunResult } from '../../execution/run-result';
import type { Runner } from '../../execution/runner';
import { isLimit } from '../../execution/verdict';
import { generateInputs } from '../../inputs/generation';
import type { BuildOptions, Built } from '../../judge/builder';
import type { CaseResult } from '../../judge/judgement';
import type { Workbench } from '../../judge/workbench';
import { hasTrait } from '../../languages/common/parsing/semantics';
import type { Parameter } from '../../problem/signature';
import { formatValue, keyOf, type Value } from '../../problem/values';
import { isThin, Tracer, type Coverage } from '../coverage';
import {
  caseOf,
  counterexampleIn,
  hitLimit,
  search,
  type Answer,
  type Policy,
  type RunPair,
} from '../engine';
import { lacksHarness } from './borrowed-outline';
import { otherSeeds, type Callers } from './callers';
import { unmeasured } from './evidence';
import { compiledIfStarted, whyNotBuilt, type Examination } from './examination';
import { notChecked, type Finding } from './findings';
import type { Side } from './matching';
import { describeOutputs, filesMatch, printsMatch } from './observations';
import { functionsIn, linesOf, textOutside, type ParsedProgram } from './parsed-program';
import type { Proposals, Suggestions } from './proposals';

const programName = 'The program';
const whole = { shape: 'stdin' } as const;

/** What the original prints for an input, each time. */
interface Transcript {
  input: string;
  answer: Answer;
  /** A guess at the format may be malformed, which some languages read on through and others refuse. */
  isGuess: boolean;
}

const mostSuggested = 12;
const enoughSuggested = 3;
const guessesOfEachForm = 4;
const exitLabel = '(exit status';

/** The original as a program that reads standard input or its arguments, or just prints. */
export class WholeProgram {
  private readonly known = new Map<string, RunResult>();
  /** An input is then the arguments, one a line. */
  private readonly takesArguments: boolean;
  private built?: Promise<Built>;
  private options?: BuildOptions;
  /** The latest, before its evidence was weighed. */
  private agreement?: Finding;

  constructor(
    private readonly workbench: Workbench,
    private readonly callers: Callers,
    private readonly program: ParsedProgram,
    private readonly signal?: AbortSignal,
  ) {
    this.takesArguments =
      !program.readsInput && hasTrait(program.semantics, 'reads-arguments', program.skeleton);
  }

  async compare(candidate: ParsedProgram, proposals: Proposals): Promise<Examination> {
    if (!mayBeProgram(this.program)) return { findings: [] };
    const suggestions = proposals.inputs ?? new Map<string, Value[]>();
    const optionsFor = (side: Side): BuildOptions => ({
      signal: this.signal,
      inputIsArgument: this.takesArguments && 'each line',
      observing: this.callers.observing(side, { original: this.program, translation: candidate }, proposals),
    });
    if (this.options?.observing?.setup !== proposals.setup?.original) await this.close();
    const own = await (this.built ??= this.workbench.build(
      this.program,
      whole,
      (this.options = optionsFor('original')),
    ));
    // Without a grammar, only a failure to build tells a library from a program.
    if (own.failure && lacksHarness(this.program) && !/\bmain\b/i.test(this.program.bare))
      return { findings: [] };
    if (own.failure) return { findings: [notChecked(programName, whyNotBuilt('original', own.failure))] };
    const transcripts = await this.transcripts(own.runner, suggestions);
    if (!Array.isArray(transcripts)) return { findings: [transcripts] };
    if (transcripts.length === 0) return { findings: [] };

    const { runner, failure } = await this.workbench.build(candidate, whole, optionsFor('translation'));
    if (failure)
      return { compiled: failure, findings: [notChecked(programName, whyNotBuilt('translation', failure))] };
    try {
      const { finding, agreed = [] } = await this.replay(transcripts, runner);
      const tracer =
        finding.status === 'agreed'
          ? await Tracer.open(this.workbench, this.program, whole, optionsFor('original'))
          : undefined;
      const original = await tracer?.coverageBy(agreed);
      await tracer?.close();
      return {
        findings: [this.weighed(finding, original)],
        compiled: compiledIfStarted(runner),
        coverage: { original },
      };
    } finally {
      await runner.close();
    }
  }

  async close(): Promise<void> {
    const { built } = this;
    this.built = undefined;
    this.known.clear();
    await (await built)?.runner?.close();
  }

  /** The lines that its definitions' own rows ran count for the program too, and so do those that tests ran. */
  withEvidence(examination: Examination, { coverage, testsPassed }: Examination): Examination {
    const [finding] = examination.findings;
    const [own, parts] = [examination.coverage?.original, coverage?.original];
    if (!finding || !parts) return examination;
    const isUnreached = (line: number): boolean => parts.unreached.includes(line) || !this.isInFunction(line);
    if (finding.status === 'not-checked' && testsPassed && !isThin(parts))
      return { ...examination, findings: [] };
    if (finding.status !== 'thin' || !own || !this.agreement) return examination;
    return {
      ...examination,
      findings: [this.weighed(this.agreement, { ...own, unreached: own.unreached.filter(isUnreached) })],
    };
  }

  private isInFunction(line: number): boolean {
    return functionsIn(this.program).some((it) => {
      const [first, last] = linesOf(this.program, it);
      return first <= line && line <= last;
    });
  }

  private weighed(finding: Finding, coverage?: Coverage): Finding {
    if (finding.status !== 'agreed' || lacksHarness(this.program)) return finding;
    this.agreement = finding;
    if (!coverage) return unmeasured(finding);
    return isThin(coverage)
      ? { name: finding.name, status: 'thin', inputs: finding.inputs, coverage }
      : finding;
  }

  /** The original's runs that prove something, or else the finding that none does; nothing if it does nothing. */
  private async transcripts(original: Runner, suggestions: Suggestions): Promise<Transcript[] | Finding> {
    const reads = this.program.readsInput || this.takesArguments;
    const suggested = this.takesArguments
      ? ['', ...argumentLines(suggestions.get('argv'))]
      : (suggestions.get('stdin') ?? []).filter((it) => typeof it === 'string');
    const transcripts = await this.record(original, reads ? suggested.slice(0, mostSuggested) : [''], false);
    if (reads && transcripts.length < enoughSuggested) {
      const guesses = guessedInputs().map((it) =>
        this.takesArguments ? it.split(/\s+/).filter(Boolean).join('\n') : it,
      );
      transcripts.push(...(await this.record(original, guesses, true)));
    }
    if (
      transcripts.some(
        ({ answer }) =>
          !textOf(answer).startsWith(exitLabel) &&
          (textOf(answer).trim() || describeOutputs(answer).length > 0),
      )
    )
      return transcripts.sort((a, b) => a.input.length - b.input.length);

    const failure = [...this.known.values()].find((result) => !result.ok);
    if (!reads && !failure) return [];
    return notChecked(
      programName,
      failure ? `The original gave no usable output. ${failure.reason}` : 'The original prints nothing.',
    );
  }

  private async replay(
    transcripts: Transcript[],
    translation: Runner,
  ): Promise<{ finding: Finding; agreed?: string[] }> {
    const name = programName;
    const transcriptOf = (input: string): Transcript | undefined =>
      transcripts.find((it) => it.input === input);
    const policy: Policy<string, 'malformed'> = {
      expect: (input) => Promise.resolve(transcriptOf(input)?.answer),
      run: (input) => this.run(translation, input, true),
      agrees: ({ input, expected, actual }) => {
        if (
          actual.ok &&
          expected &&
          printsMatch(actual.output, expected.output) &&
          filesMatch(expected, actual)
        )
          return Promise.resolve(true);
        const refuses = !actual.ok || [actual, expected].some((it) => it && textOf(it).includes(exitLabel));
        return Promise.resolve(refuses && transcriptOf(input)?.isGuess === true && 'malformed');
      },
      confirms: ({ input, expected }) => this.isSteady(input, expected),
    };
    const results = await search(
      policy,
      () => transcripts.map(({ input }) => input),
      (latest) => hitLimit(latest) || latest.cause === 'not-run',
    );
    const reasonOf = (result?: { actual?: RunResult }): string =>
      result?.actual?.ok === false ? result.actual.reason : '';
    if (results.at(-1)?.cause === 'not-run') return { finding: notChecked(name, reasonOf(results.at(-1))) };

    const compared = results.filter((result) => result.status !== 'skipped');
    const [inputs, sample] = [compared.length, compared[0]];
    const found = await counterexampleIn(policy, results);
    if (found && !found.isConfirmed)
      return {
        finding: notChecked(
          name,
          "The original's output depends on chance, on the clock or on the order of a table.",
        ),
      };
    if (found)
      return { finding: { name, status: 'differs', inputs, smallest: this.shown(found, 'wrong-answer') } };
    if (!sample)
      return { finding: notChecked(name, `No input of the right form was found. ${reasonOf(results[0])}`) };
    return {
      finding: { name, status: 'agreed', inputs, sample: this.shown(sample, 'passed'), caveats: [] },
      agreed: compared.map(({ input }) => input),
    };
  }

  /** Whether the original prints the same now, and under other seeds. */
  private async isSteady(input: string, expected?: Answer): Promise<boolean> {
    for (const seeds of this.program.semantics.isDynamic ? otherSeeds : [{}]) {
      const options = { ...this.options, observing: { seed: 0, ...this.options?.observing, ...seeds } };
      const { runner } = await this.workbench.build(this.program, whole, options);
      const again = runner && (await this.run(runner, input).finally(() => runner.close()));
      if (!again?.ok || again.output !== expected?.output) return false;
    }
    return true;
  }

  private async record(original: Runner, texts: string[], isGuess: boolean): Promise<Transcript[]> {
    const transcripts: Transcript[] = [];
    for (const input of new Set(texts.map((text) => text.replace(/(?<=[^\n])$/, '\n')))) {
      const result = this.known.get(input) ?? (await this.runTwice(original, input));
      this.known.set(input, result);
      if (result.ok) transcripts.push({ input, answer: result, isGuess });
      else if (isLimit(result.verdict)) break;
    }
    return transcripts;
  }

  private async runTwice(original: Runner, input: string): Promise<RunResult> {
    const first = await this.run(original, input);
    const second = first.ok ? await this.run(original, input) : first;
    if (!first.ok || (second.ok && second.output === first.output)) return first;
    return { ok: false, verdict: 'unchecked', reason: 'Its output changes from one run to the next.' };
  }

  /** A status with which the program chose to end is part of its answer. */
  private async run(runner: Runner, input: string, recheck = false): Promise<RunResult> {
    const [result] = await runner.run([input], { signal: this.signal, recheck });
    if (!result) return { ok: false, verdict: 'unchecked', reason: 'Not run.' };
    if (result.ok || !result.exit) return result;
    return {
      ok: true,
      output: `${result.exit.output.trimEnd()}\n${exitLabel} ${result.exit.status})`.trimStart(),
    };
  }

  private shown(runs: RunPair<string>, verdict: 'passed' | 'wrong-answer'): CaseResult {
    const args = `arguments ${formatValue(runs.input.split('\n').slice(0, -1))}`;
    return caseOf(runs, verdict, this.takesArguments ? args : runs.input, (it) =>
      [textOf(it), ...describeOutputs(it)].filter(Boolean).join('\n'),
    );
  }
}

/** Whether a file may do something when it is run, as against only defining things. */
function mayBeProgram(program: ParsedProgram): boolean {
  const topLevel = textOutside(program, program.definitions).replace(/^[ \t]*(#|import\b|@).*/gm, '');
  const hasMain = functionsIn(program).some(({ name }) => name === 'main');
  return hasMain || lacksHarness(program) || (program.semantics.isScript === true && /\w\(/.test(topLevel));
}

/** Each library words its help in its own way, so no program is asked for that. */
function argumentLines(proposed: Value[] = []): string[] {
  return proposed
    .filter((args) => Array.isArray(args))
    .map((args) => args.map(keyOf))
    .filter((args) => !args.some((it) => /\n|\0|^(-h|--help)$/.test(it)))
    .map((args) => args.map((it) => `${it}\n`).join(''));
}

function textOf({ output }: Answer): string {
  return output as string;
}

/** The commonest forms of input: a count and that many numbers, two numbers, a line of words, and one number. */
function guessedInputs(): string[] {
  const params: Parameter[] = [
    { name: 'numbers', type: { kind: 'array', of: { kind: 'integer' } } },
    { name: 'words', type: { kind: 'array', of: { kind: 'string' } } },
  ];
  const inputs: string[] = [];
  for (const input of generateInputs(params, { profile: 'small' })) {
    const [numbers, words] = input as [number[], string[]];
    if (numbers.length < 3 || new Set(numbers).size < 2) continue;
    const signed = numbers.map((number, at) =>
      at === 0 && inputs.length % 2 === 1 ? -number - 1 : number + 1,
    );
    inputs.push(`${signed.length}\n${signed.join(' ')}`, signed.slice(0, 2).join(' '), words.join(' '));
    if (inputs.length === 3 * guessesOfEachForm) return [...inputs, ...signed.slice(-2).map(String)];
  }
  return inputs;
}
