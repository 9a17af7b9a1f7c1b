// Reads the text of a skill or of a VS Code prompt file as a wording of ours.
import { findLanguage } from '../languages/registry';
import { fencedLines, fencesIn } from '../problem/fences';
import { inputPattern, Inputs } from './input-variables';
import { describeQuestion } from './question';
import { bundledWording, literally, placeholdersOf, renderPrompt } from './render';
import { editorPlaceholders, isReserved, placesTask, type PromptJob, type ReusablePrompt } from './reusable';

export type AgentFormat = 'skill' | 'prompt-file';

/** What a file says of itself, if Assay exported it. */
export interface Origin {
  job: PromptJob;
  language?: string;
}

/** VS Code's variables that Assay's editor has too. In a skill, the same signs are only a script's. */
export const chatVariables = new Map([
  ['selection', 'selection'],
  ['selectedText', 'selection'],
  ['file', 'file'],
  ['fileBasename', 'fileName'],
]);

const placeholder = new RegExp(
  [
    inputPattern,
    String.raw`\$\{(?<chat>selection|selectedText|file(?:Basename(?:NoExtension)?|Dirname)?|workspaceFolder(?:Basename)?)\}`,
    String.raw`(?<request>\$ARGUMENTS)(?![\w[])`,
    String.raw`(?<![{$])\{\{ *(?<section>[#^/]?)(?<name>\p{L}[\p{L}\d_-]*) *\}\}(?!\})`,
  ].join('|'),
  'gu',
);

export function agentWording(
  body: string,
  format: AgentFormat,
  origin?: Origin,
): Pick<ReusablePrompt, 'job' | 'wording' | 'variables'> {
  const job = origin?.job ?? (body.includes('${input:sourceLanguage') ? 'translate' : 'solve');
  const inputs = new Inputs([
    ...(origin ? ['title', ...editorPlaceholders] : []),
    ...(job === 'solve' ? [] : ['code', 'sourceLanguage']),
  ]);
  const text = withoutNote(
    body
      .replaceAll('\u00a0', ' ')
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n'),
  ).trim();
  const fenced = text.includes('{{') ? fencedLines(fencesIn(text)) : undefined;
  const lines = text.split('\n').map((line, at) => respelled(line, format, inputs, fenced?.has(at)));
  const wording = withLanguage(folded(lines.join('\n'), job), job, origin?.language);
  return { job, wording: `${wording}\n`, variables: Object.fromEntries(inputs.variables) };
}

/** An exported skill tells its agent how to fill the variables, which Assay does itself. A formatter may have rewrapped that. */
function withoutNote(text: string): string {
  const words = bundledWording('skill-inputs').match(/\w+/g) ?? [];
  return text.replace(new RegExp(`${words.join('\\W+')}\\.`), '');
}

/** In a block of code, double braces are the code's own. Elsewhere they stay as they are until they get a value. */
function respelled(line: string, format: AgentFormat, inputs: Inputs, isCode = false): string {
  let [wording, from] = ['', 0];
  for (const { 0: written, index, groups = {} } of line.matchAll(placeholder)) {
    const { input, chat, request, section, name = '' } = groups;
    let tag: string | undefined;
    if (input) tag = inputs.read(input);
    else if (request) tag = '{{task}}';
    else if (chat && format === 'skill') continue;
    else if (chat)
      tag = chatVariables.has(chat)
        ? `{{${chatVariables.get(chat)}}}`
        : inputs.add(chat, { default: written });
    else if (isCode) continue;
    else if (section) tag = isReserved(name) ? written : undefined;
    else tag = inputs.add(name, { default: written });
    if (tag === undefined) continue;
    wording += literally(line.slice(from, index)) + tag;
    from = index + written.length;
  }
  // With its line end, a last brace needs no escape.
  return wording + literally(`${line.slice(from)}\n`).slice(0, -1);
}

/**
 * An export spells out what Assay writes around a problem's parts. Taking that back leaves no heading over a part that
 * the next problem lacks, and gives the whole problem to a text that asks only for its task.
 */
function folded(wording: string, job: PromptJob): string {
  const unfenced = wording
    .replace(/^```.*\n\{\{template\}\}\n```$/gm, '{{template}}')
    .replace(/^```.*\n\{\{(code|selection)\}\}\n```$/gm, job === 'solve' ? '$&' : '{{code}}')
    .replace(renderPrompt('requirements', { prompt: '\0', requirements: '{{requirements}}' }).slice(1), '');
  const forms = ['{{examples}}', ''].flatMap((examples) =>
    ['{{constraints}}', ''].flatMap((constraints) =>
      ['{{template}}', ''].flatMap((template) =>
        [true, false].map((interpreter) =>
          describeQuestion({
            ...{ task: '{{task}}', examples, constraints, template, interpreter },
            ...{ language: '', title: '', timeLimit: '', conventions: '', stdin: false },
          }),
        ),
      ),
    ),
  );
  const form = forms.find((it) => unfenced.includes(it)) ?? '';
  const placesParts =
    form === '{{task}}' && /\{\{(examples|constraints|template|question)\}\}/.test(unfenced);
  return !form || placesParts ? unfenced : unfenced.replace(form, '{{question}}');
}

/** An agent sees the project's language for itself. Our model has to be told, and may be asked for another than was fixed. */
function withLanguage(wording: string, job: PromptJob, fixed = ''): string {
  const { name } = findLanguage(fixed) ?? {};
  const open =
    name && job === 'solve' ? wording.replace(`Write ${name} code`, 'Write {{language}} code') : wording;
  const names = placeholdersOf(open);
  return job !== 'solve' || names.includes('language') || !placesTask(names)
    ? open
    : `${open}\n\nWrite the code in {{language}}.`;
}
