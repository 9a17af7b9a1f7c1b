import type { Language } from '../../languages/language';
import { languageNamed } from '../../languages/registry';
import { problemOf } from '../../problem/problem';
import { chatVariables, type AgentFormat } from '../../prompts/agent-wording';
import { inputVariable } from '../../prompts/input-variables';
import { renderPrompt } from '../../prompts/render';
import { isAsWritten, isPart, parts, type ReusablePrompt } from '../../prompts/reusable';
import { defaultStrategy, strategyNamed } from '../strategies';
import { wordingOf } from './built-in';
import { textOf } from './fill';
import { isAboutEditor, partsAskedBy, valuesOf, variablesOf } from './variables';

/** The prompt's text, with a blank in place of everything that it would ask for. */
export function sketchOf(prompt: ReusablePrompt, blank: (name: string) => string): string {
  const { job, fixed } = prompt;
  const asked = [...partsAskedBy(prompt), ...variablesOf(prompt)].filter((name) => name !== 'strategy');
  const blanks = Object.fromEntries(asked.map((name) => [name, blank(name)]));
  const anyLanguage = (name: string): Language => ({ ...languageNamed(name), name: blank(name), fence: '' });
  const fixedLanguage = job !== 'optimize' && fixed.language !== undefined;
  const language = fixedLanguage
    ? languageNamed(valuesOf(prompt, blanks).parts.language ?? '')
    : anyLanguage('language');
  const { parts: given, variables } = valuesOf(prompt, blanks, language.name);
  const { task = '', constraints = '', examples = '', requirements = '', template = '' } = given;
  const rules = renderPrompt('translate-rules', {
    language: language.name,
    ...{ className: '', imported: '', translated: '' },
  });
  return textOf({
    job,
    language,
    strategy: strategyNamed(fixed.strategy ?? defaultStrategy.id),
    template: wordingOf(prompt),
    problem: problemOf({
      title: blank('title'),
      task: isAboutEditor(prompt) ? (fixed.task ?? '') : task,
      constraints,
      templates: { [language.id]: template },
    }),
    original: {
      language: job === 'translate' ? anyLanguage('sourceLanguage') : language,
      code: blank('code'),
    },
    variables: { ...variables, examples, requirements, ...(job === 'translate' && { rules }) },
    canRunCode: fixedLanguage ? undefined : true,
  });
}

const hints = new Map([
  ['code', 'The code to work on'],
  ['sourceLanguage', 'The language of that code'],
  ['selection', 'The selected text'],
  ['file', 'The text of the open file'],
  ['fileName', 'The name of the open file'],
]);

/** The prompt's text for an agent. VS Code fills in what its editor holds for a prompt file, but not for a skill. */
export function exportedText(prompt: ReusablePrompt, format: AgentFormat): string {
  return sketchOf(prompt, (name) => {
    const own = Object.hasOwn(prompt.variables, name) ? prompt.variables[name] : undefined;
    if (own) return own.default && isAsWritten(own.default) ? own.default : inputVariable(name, own);
    const [chat] =
      [...chatVariables].find(([, ours]) => ours === (name === 'code' ? 'selection' : name)) ?? [];
    if (chat && format === 'prompt-file') return `\${${chat}}`;
    return inputVariable(name, { description: isPart(name) ? parts[name].description : hints.get(name) });
  });
}
