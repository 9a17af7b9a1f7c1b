import { needsDriver } from '../../differential/translation/borrowed-outline';
import { describeFinding, type Finding } from '../../differential/translation/findings';
import { functionsIn, type ParsedProgram } from '../../differential/translation/listing';
import type { Judgement } from '../../judge/judgement';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import { hasTrait } from '../../languages/semantics';
import type { Program } from '../../problem/program';
import { failureMessage } from '../../prompts/feedback';
import { fenced, renderPrompt, type Placeholders } from '../../prompts/render';
import { stemFor } from './file-name';
import { describeNeighbours } from './neighbours';

const differencesShown = 8;
const unreachedShown = 40;

/** What every prompt about one file says. */
export function briefFor(
  original: ParsedProgram,
  target: Language,
  fileName?: string,
  sent?: Set<string>,
): Placeholders {
  const source = languageNamed(original.language);
  const className = target.fileCase === 'pascal' && stemFor(target, fileName);
  return {
    sourceLanguage: source.name,
    language: target.name,
    rules: renderPrompt('translate-rules', {
      language: target.name,
      className,
      ...describeNeighbours(original, target, sent),
    }),
    inputs:
      target.runtime && inputRules(original)
        ? `After the code, add a \`json\` block. ${inputRules(original)}`
        : '',
    code: fenced(original.code, source.fence),
  };
}

/** Asks for inputs alone, aimed at these lines of the original. */
export function inputsPrompt(original: ParsedProgram, unreached: number[]): string {
  const { name, fence } = languageNamed(original.language);
  const lines = original.code.split('\n');
  const shown = unreached.slice(0, unreachedShown).map((line) => `${line}: ${lines[line - 1]?.trim()}`);
  return renderPrompt('translate-more-inputs', {
    language: name,
    code: fenced(original.code, fence),
    unreached: shown.length > 0 && fenced(shown.join('\n')),
    inputs: inputRules(original),
  });
}

export function driverPrompt({ language, code }: Program, sample: string): string {
  const { name, fence } = languageNamed(language);
  return renderPrompt('write-driver', { language: name, sample: fenced(sample), code: fenced(code, fence) });
}

/** Empty for a file that takes no input of any kind. */
function inputRules(original: ParsedProgram): string {
  const wanted = {
    hasFunctions: needsDriver(original) || functionsIn(original).some(({ name }) => name !== 'main'),
    readsInput: original.readsInput,
    readsArguments: hasTrait(original.semantics, 'reads-arguments', original.skeleton),
  };
  return Object.values(wanted).includes(true) ? renderPrompt('translate-inputs', wanted) : '';
}

export function feedbackOn(judgement: Judgement, findings: Finding[]): string {
  const faults = judgement.verdict === 'compile-error' ? [] : findings.filter(isFault);
  return renderPrompt('translate-feedback', {
    differences: faults.slice(0, differencesShown).map(describeFinding).join('\n\n'),
    failure: failureMessage(judgement),
  });
}

export function isFault({ status }: Finding): boolean {
  return status === 'differs' || status === 'missing';
}
