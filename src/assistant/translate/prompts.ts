import { lacksHarness } from '../../differential/translation/borrowed-outline';
import { describeFinding, isFault, type Finding } from '../../differential/translation/findings';
import { functionsIn, type ParsedProgram } from '../../differential/translation/parsed-program';
import type { Judgement } from '../../judge/judgement';
import { hasTrait } from '../../languages/common/parsing/semantics';
import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import type { Program } from '../../problem/program';
import type { Place } from '../../problem/snapshot';
import { failureMessage } from '../../prompts/feedback';
import { fenced, renderPrompt, type Placeholders } from '../../prompts/render';
import { stemFor } from './file-name';
import { describeNeighbours } from './neighbours';

const differencesShown = 8;

/** What every prompt about one file says. */
export function briefFor(
  original: ParsedProgram,
  target: Language,
  fileName?: string,
  destination?: Place,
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
      imported: describeNeighbours(original, target, destination, sent),
    }),
    inputs:
      target.runtime && inputRules(original)
        ? `After the code, add a \`json\` block. ${inputRules(original)}`
        : '',
    code: fenced(original.code, source.fence),
  };
}

export function driverProgramPrompt({ language, code }: Program, sample: string): string {
  const { name, fence } = languageNamed(language);
  return renderPrompt('write-driver', { language: name, sample: fenced(sample), code: fenced(code, fence) });
}

/** Empty for a file that takes no input of any kind. */
export function inputRules(original: ParsedProgram): string {
  const wanted = {
    hasFunctions: lacksHarness(original) || functionsIn(original).some(({ name }) => name !== 'main'),
    readsInput: original.readsInput,
    readsArguments: hasTrait(original.semantics, 'reads-arguments', original.skeleton),
  };
  return Object.values(wanted).includes(true) ? renderPrompt('translate-inputs', wanted) : '';
}

export function feedbackOn(
  judgement: Judgement,
  findings: Finding[],
  { driver, mayDispute = true }: { driver?: string; mayDispute?: boolean } = {},
): string {
  const faults =
    judgement.verdict === 'compile-error' ? [] : findings.filter(isFault).slice(0, differencesShown);
  const disputable = faults.find((it) => it.status === 'differs' && !it.smallest.isTest);
  return renderPrompt('translate-feedback', {
    differences: faults.map(describeFinding).join('\n\n'),
    driver: driver !== undefined && faults.some((it) => it.driver) && fenced(driver),
    row: mayDispute && (disputable?.driver ?? disputable?.name ?? ''),
    failure: failureMessage(judgement),
  });
}
