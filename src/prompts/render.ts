import { readFileSync } from 'node:fs';
import Mustache from 'mustache';
import { messageOf, UserError } from '../errors';
import { assetPath } from '../paths';

export type Placeholders = Record<string, string | boolean>;

const bundled = new Map<string, string>();

/** Fills in one of the prompts in templates/. */
export function renderPrompt(name: string, placeholders: Placeholders): string {
  return renderTemplate(bundledWording(name), placeholders);
}

export function bundledWording(name: string): string {
  const template = bundled.get(name) ?? readFileSync(assetPath('prompts', 'templates', `${name}.md`), 'utf8');
  bundled.set(name, template);
  return template;
}

export function renderTemplate(template: string, placeholders: Placeholders): string {
  const known = Object.keys(placeholders);
  const unknown = placeholdersOf(template).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const choices = known.map((name) => `{{${name}}}`).join(', ');
    throw new UserError(
      `The prompt template has an unknown placeholder, {{${unknown}}}. Use one of ${choices}, or a name of your own.`,
    );
  }
  return Mustache.render(template, placeholders, {}, { escape: String }).trim();
}

export function placeholdersOf(template: string): string[] {
  return tagsIn(parse(withoutProse(template))).map(([, name]) => name);
}

/** The placeholders that decide whether a part of the template is shown. */
export function sectionsOf(template: string): string[] {
  return tagsIn(parse(withoutProse(template))).flatMap(([type, name]) =>
    type === '#' || type === '^' ? name : [],
  );
}

/** The placeholders whose text comes out with these values. A section whose value is not known counts as shown. */
export function placeholdersShown(template: string, values: Placeholders): string[] {
  const shownIn = (spans: Mustache.TemplateSpans): string[] =>
    spans.flatMap(([type, name, , , inner]) => {
      if (!Array.isArray(inner)) return type === 'name' || type === '&' ? name : [];
      return !Object.hasOwn(values, name) || Boolean(values[name]) === (type === '#') ? shownIn(inner) : [];
    });
  return shownIn(parse(withoutProse(template)));
}

/** Text as a template has to spell it, so that its braces come out as they are, whatever follows. */
export function literally(text: string): string {
  return text.replace(/\{{2,}|\{$/g, '{{=<% %>=}}$&<%={{ }}=%>');
}

/** A template's tags alone. Mustache makes a token of every character, which is slow over a library of long skills. */
export function withoutProse(template: string): string {
  const plain = template.replace(/\{\{=<% %>=\}\}\{+<%=\{\{ \}\}=%>/g, ' ');
  return plain.includes('{{=') ? template : (plain.match(/\{\{(?:[^}]|\}(?!\}))*\}{0,3}/g) ?? []).join('');
}

/** A Markdown code block that no backticks in the code can close early. */
export function fenced(code: string, tag = ''): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${tag}\n${code.trimEnd()}\n${fence}`;
}

function parse(template: string): Mustache.TemplateSpans {
  try {
    return Mustache.parse(template);
  } catch (error) {
    throw new UserError(
      `The prompt template cannot be read: ${messageOf(error)}. Close every {{ and {{#section}}.`,
    );
  }
}

function tagsIn(spans: Mustache.TemplateSpans): Mustache.TemplateSpans {
  return spans.flatMap((span) => {
    const [type, , , , inner] = span;
    if (['text', '!', '='].includes(type)) return [];
    return [span, ...(Array.isArray(inner) ? tagsIn(inner) : [])];
  });
}
