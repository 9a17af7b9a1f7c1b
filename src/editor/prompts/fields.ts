import { strategies } from '../../assistant/strategies';
import { knownLanguages, languageNamed } from '../../languages/registry';
import { estimateTokens } from '../../models/tokens';
import { parts, type Part } from '../../prompts/reusable';
import { counted, shortened } from '../../wording';
import type { Field } from '../sheet/messages';
import type { Content } from '../sheet/sheet';

const previewedCharacters = 20_000;

const placeholders: Partial<Record<Part, string>> = {
  requirements: 'Use only the standard library.',
  task: 'Write slugify(title), which turns a title into part of a URL.',
  examples: 'slugify("Hello, World") -> "hello-world"',
};

/** The field in which a part of a prompt is given. */
export function partField(part: Part, value: string): Field {
  const field = { id: part, label: parts[part].label, value };
  if (part === 'strategy') {
    const hint = strategies.find(({ id }) => id === value)?.summary;
    return { ...field, hint, kind: 'choice', choices: strategies.map(({ id, name }) => ({ id, name })) };
  }
  if (part === 'language') {
    const chosen = languageNamed(value);
    const choices = [...new Set([...knownLanguages(), chosen])].map(({ id, name }) => ({ id, name }));
    return { ...field, value: chosen.id, kind: 'choice', choices };
  }
  const isCode = part === 'examples' || part === 'template';
  return { ...field, kind: isCode ? 'code' : 'text', placeholder: placeholders[part] };
}

export function previewOf(text: string): Content['preview'] {
  const detail = `about ${counted(estimateTokens(text), 'token')}`;
  return { title: 'Preview', detail, text: shortened(text, previewedCharacters) };
}
