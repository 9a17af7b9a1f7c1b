import { parse } from 'yaml';
import { messageOf, UserError } from '../errors';
import { withPlainNewlines } from '../importers/text';
import { closestName } from '../prompts/near-miss';

/** A Markdown file's YAML header, without its lines of dashes, and the text below it. */
export function splitHeader(source: string): { header: string; body: string } {
  const text = withPlainNewlines(source);
  const [whole = '', header = ''] =
    /^\s*---[^\S\n]*\n(?:---|([^]*?)\n---)[^\S\n]*(?:\n|$)/.exec(text) ??
    /^\s*---[^\S\n]*\n([^]*?)\n[^\S\n]*---[^\S\n]*(?:\n|$)/.exec(text) ??
    [];
  return { header, body: text.slice(whole.length) };
}

export function fieldsOf(header: string, file: string): Record<string, unknown> {
  // Pasted text may be indented with no-break spaces. Every value is text, so that 3.10 and "no" stay as they are.
  const plain = header.replace(/^[ \u00a0]+|:\u00a0/gm, (spaces) => spaces.replaceAll('\u00a0', ' '));
  let fields: unknown;
  try {
    fields = parse(`\n${plain}\n`, { schema: 'failsafe', logLevel: 'error' }) ?? {};
  } catch (error) {
    throw new UserError(`The header of ${file} is not valid YAML. ${messageOf(error).trimEnd()}`);
  }
  if (typeof fields === 'object' && !Array.isArray(fields)) return { ...fields };
  throw new UserError(`The header of ${file} has no keys. Write each line of it as KEY: VALUE.`);
}

/** The same for a header that does not have to be right. What is wrong with it goes among the cautions. */
export function fieldsIfAny(header: string, file: string, cautions: string[]): Record<string, unknown> {
  try {
    return fieldsOf(header, file);
  } catch (error) {
    cautions.push(`${messageOf(error).replace(/:?\n[^]*/, '.')} Assay goes on without it.`);
    return {};
  }
}

export function unknownKeyCaution(key: string, known: string[], file: string): string {
  const meant = closestName(key, known);
  const remedy = meant ? `Did you mean "${meant}"?` : `The keys are ${known.join(', ')}.`;
  return `The header of ${file} has a key "${key}", which Assay does not use. ${remedy}`;
}
