import type { Comparison } from '../../differential/translation';
import { describeFinding } from '../../differential/translation/findings';
import type { ParsedProgram } from '../../differential/translation/parsed-program';
import { isFailure } from '../../execution/verdict';
import { languageNamed } from '../../languages/registry';
import type { Message } from '../../models/model';
import type { Program } from '../../problem/program';
import { describeFiles } from '../../prompts/project';
import { fenced, renderPrompt } from '../../prompts/render';
import { shortened } from '../../wording';
import { Disclosure } from '../../workspace/disclosure';
import type { Helpers } from '../obtain';
import { untranslated, type Neighbour } from './neighbours';
import { inputRules } from './prompts';

/** Where a comparison stands, as far as the model's help goes. */
export interface ComparisonState {
  candidate: Program;
  comparison: Comparison;
  neighbours: Neighbour[];
  /** Whether the translation cannot be run for want of files that have yet to be translated. */
  lacksFiles: boolean;
  hasStandIns: boolean;
  /** Whether the model has had the chance to propose any. */
  hasInputs: boolean;
}

const mostRequests = 6;
const unreachedShown = 60;
const longestReport = 12_000;

/**
 * A conversation, apart from the one that writes the translation, in which a model helps to test it: with inputs, a map
 * of names, drivers and stand-ins.
 */
export class TestConversation {
  private readonly messages: Message[] = [];
  private readonly explained = new Set<string>();
  private readonly reported = new Set<string>();
  private shownCode?: string;
  private hasAimed = false;

  constructor(
    private readonly original: ParsedProgram,
    private readonly helpers: Helpers,
    private readonly sent?: Set<string>,
  ) {}

  get replies(): string[] {
    return this.messages.flatMap(({ role, text }) => (role === 'assistant' ? text : []));
  }

  /** Whether there is something that the model could help with, and has not been asked yet. */
  isNeeded({ comparison, lacksFiles, hasStandIns, hasInputs }: ComparisonState): boolean {
    const { findings, judgement, coverage, driverFaults = [] } = comparison;
    if (this.replies.length >= mostRequests || this.reported.has(this.gistOf(comparison))) return false;
    if (lacksFiles) return true;
    if (isFailure(judgement.verdict)) {
      const faults = findings.filter(({ status }) => status === 'differs');
      return hasStandIns || (faults.length > 0 && faults.every(({ driver }) => driver));
    }
    if (
      judgement.checks.length === 0 &&
      !hasStandIns &&
      findings.every((it) => it.status !== 'not-checked' || !it.wantsDriver)
    )
      return false;
    const isLacking = findings.some(
      (it) => it.status === 'thin' || (it.status === 'not-checked' && (it.wantsDriver ?? !hasInputs)),
    );
    const hasUnreached = Boolean(coverage?.unreached.length) || (!hasInputs && findings.length > 0);
    return isLacking || driverFaults.length > 0 || (hasUnreached && !this.hasAimed);
  }

  async ask(state: ComparisonState, signal?: AbortSignal): Promise<void> {
    this.reported.add(this.gistOf(state.comparison));
    this.hasAimed ||= state.comparison.coverage !== undefined;
    const request: Message = { role: 'user', text: this.promptFor(state) };
    const { message, usage } = await this.helpers.model.reply({
      messages: [...this.messages, request],
      signal,
    });
    this.helpers.spend?.(usage);
    this.messages.push(request, { ...message, toolCalls: [] });
  }

  /** Counts of inputs change with each proposal, and are no news. */
  private gistOf(comparison: Comparison): string {
    return `${reportOn(comparison).replace(/\b\d+ inputs?/g, '')}${comparison.coverage?.unreached.join()}`;
  }

  private promptFor({ candidate, comparison, neighbours, lacksFiles }: ComparisonState): string {
    const { original } = this;
    const [source, target] = [languageNamed(original.language), languageNamed(candidate.language)];
    const isFirst = this.messages.length === 0;
    const once = (topic: string, isRelevant: boolean): boolean =>
      isRelevant && this.explained.size < this.explained.add(topic).size;
    const lines = original.code.split('\n');
    const unreached = (comparison.coverage?.unreached ?? [])
      .slice(0, unreachedShown)
      .map((line) => `${line}: ${lines[line - 1]?.trim()}`);
    const isNew = this.shownCode !== candidate.code;
    this.shownCode = candidate.code;
    const disclosure = isFirst && original.place && new Disclosure(original.place.snapshot, '', this.sent);
    return renderPrompt('translate-testing', {
      ...{ isFirst, sourceLanguage: source.name, language: target.name },
      ...{ sourceExtension: source.extensions[0] ?? '', extension: target.extensions[0] ?? '' },
      path: original.place?.path ?? '',
      code: fenced(original.code, source.fence),
      imported: disclosure
        ? describeFiles(
            neighbours.map(({ path }) => path),
            disclosure,
          )
        : '',
      translation: isNew && fenced(candidate.code, target.fence),
      translationPath: candidate.place?.path ?? '',
      report: reportOn(comparison),
      unreached: unreached.length > 0 && fenced(unreached.join('\n')),
      isReview: isFailure(comparison.judgement.verdict),
      explainsInputs: once('inputs', true),
      inputs: inputRules(original),
      explainsNames: once(
        'names',
        lacksFiles || comparison.findings.some(({ status }) => status === 'not-checked'),
      ),
      explainsDrivers: once('drivers', source.syntax !== undefined && target.syntax !== undefined),
      className: [source, target].some(({ fileCase }) => fileCase === 'pascal') && 'Drivers',
      takesSetup: [source, target].some(({ semantics }) => semantics?.isDynamic),
      untranslated:
        once('stand-ins', lacksFiles) &&
        untranslated(neighbours)
          .map(({ path, translation }) => `- ${path}, to be ${translation?.path}`)
          .join('\n'),
    });
  }
}

function reportOn({ judgement, findings, driverFaults = [] }: Comparison): string {
  const rows = findings.map((it) => (it.status === 'agreed' ? `${it.name}: agreed` : describeFinding(it)));
  const wasRun = findings.some(({ status }) => status !== 'not-checked') || judgement.checks.length > 0;
  const faults = driverFaults.map((it) => `Your drivers: ${it}`);
  return shortened(
    [
      ...(wasRun ? rows : [judgement.reason ?? '', ...findings.map(({ name }) => `${name}: not checked`)]),
      ...faults,
    ].join('\n'),
    longestReport,
  );
}
