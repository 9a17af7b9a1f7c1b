// Skills and VS Code's prompt files, which people's own agents load.
import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { exportedText } from '../assistant/reusable/sketch';
import { strategyNamed } from '../assistant/strategies';
import { UserError } from '../errors';
import { withPlainNewlines } from '../importers/text';
import { languageNamed } from '../languages/registry';
import { agentWording, type AgentFormat } from '../prompts/agent-wording';
import { closestName } from '../prompts/near-miss';
import { bundledWording } from '../prompts/render';
import { promptJobs, type ReusablePrompt } from '../prompts/reusable';
import { listed } from '../wording';
import { fieldsIfAny, splitHeader, unknownKeyCaution } from './prompt-header';

export const skillFile = 'SKILL.md';
export const promptFileEnding = '.prompt.md';
export const promptFilesFolder = '.github/prompts';

/** Where agents look for skills, under a workspace or the home folder. Most of them read the first. */
export function skillFolders(root: string | undefined): Record<'workspace' | 'personal', string[]> {
  const under = (base: string, own: string): string[] =>
    ['.agents', own, '.claude'].map((name) => path.join(base, name, 'skills'));
  return {
    workspace: root === undefined ? [] : under(root, '.github'),
    personal: under(homedir(), '.copilot'),
  };
}

/** Each agent adds keys of its own, so only one that is nearly among these is taken for a slip. */
const knownKeys = [
  ...['name', 'description', 'argument-hint', 'agent', 'mode', 'model', 'tools', 'license', 'metadata'],
  ...['compatibility', 'allowed-tools', 'user-invocable', 'disable-model-invocation', 'context', 'hooks'],
];

const mostName = 64;
const mostDescription = 1024;

/** An export's header has a comment with what its text cannot say, and with a digest that shows an edit. */
const markLine = /^# Exported by Assay: (.*)\n?/m;
const markSchema = z.object({
  prompt: z.string(),
  job: z.enum(promptJobs),
  language: z.string().optional(),
  strategy: z.string().optional(),
  digest: z.string().optional(),
});

type Mark = z.infer<typeof markSchema>;

export function parseAgentFile(source: string, file: string, format: AgentFormat): ReusablePrompt {
  const { header, body } = splitHeader(source);
  if (!body.trim()) throw new UserError(`${file} has no text below its header. Write the prompt there.`);
  const cautions: string[] = [];
  const fields = fieldsIfAny(header, file, cautions);
  for (const key of Object.keys(fields))
    if (!knownKeys.includes(key) && closestName(key, knownKeys))
      cautions.push(unknownKeyCaution(key, knownKeys, file));
  const linked = [...body.matchAll(/\]\((?![a-z]+:|#)([^\s)#]+\.\w+)[)#]/g)].map(([, name = '']) => name);
  if (linked.length > 0)
    cautions.push(
      `Assay sends the text alone, without the files that it links to: ${listed([...new Set(linked)], 3)}.`,
    );

  const textOf = (key: string): string => z.string().catch('').parse(fields[key]).trim();
  const mark = markIn(header);
  const { language, strategy } = mark ?? {};
  return {
    name: textOf('name') || agentFileId(file, format),
    description: textOf('description'),
    fixed: { ...(language && { language }), ...(strategy && { strategy }) },
    ...agentWording(body, format, mark),
    ...(cautions.length > 0 && { cautions }),
  };
}

export function agentFileId(file: string, format: AgentFormat): string {
  return format === 'skill' ? path.basename(path.resolve(file, '..')) : path.basename(file, promptFileEnding);
}

export function formatAgentFile(prompt: ReusablePrompt, format: AgentFormat): string {
  const { name, job, fixed } = prompt;
  const text = exportedText(prompt, format);
  const unmarked =
    format === 'skill'
      ? withHeader(
          { name: skillNameOf(name), description: skillDescription(prompt) },
          text.includes('${input:') ? `${bundledWording('skill-inputs')}\n${text}` : text,
        )
      : promptFile(text, prompt.description || name);
  // The text asks for both steps of a strategy that has two.
  const strategy = fixed.strategy && strategyNamed(fixed.strategy).viaPython ? undefined : fixed.strategy;
  const mark = { prompt: name, job, language: fixed.language, strategy };
  const comment = `# Exported by Assay: ${quoted({ ...mark, digest: digestOf(unmarked, mark) })}`;
  return unmarked.replace('\n---\n', (end) => `\n${comment}${end}`);
}

/** The text of a `.prompt.md` file. */
export function promptFile(text: string, description: string): string {
  return withHeader({ description }, text);
}

/** Why the export of a prompt may not simply replace a file's text, if it may not. */
export function objectionTo(source: string, { name }: ReusablePrompt): string | undefined {
  const text = withPlainNewlines(source);
  const { digest, ...mark } = markIn(splitHeader(text).header) ?? {};
  if (!('prompt' in mark)) return 'is not marked as an export of this prompt';
  if (mark.prompt.toLowerCase() !== name.toLowerCase())
    return `was exported from the prompt "${mark.prompt}"`;
  return digest === digestOf(text.replace(markLine, ''), mark)
    ? undefined
    : 'has been edited since it was exported';
}

/** VS Code passes over a skill in silence unless its name is ASCII letters and digits, with single hyphens. */
export function skillNameOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain.match(/[a-z\d]+/g) ?? ['prompt'];
  const whole = words.join('-');
  // A digest keeps apart the names that differ only in what is left out. Windows has devices by some short names.
  if (
    whole.length <= mostName &&
    /^[^\p{L}]*([a-z][^\p{L}]*)*$/u.test(plain) &&
    !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(whole)
  )
    return whole;
  const digest = digestOf(name).slice(0, 6);
  return `${whole.slice(0, mostName - digest.length - 1).replace(/-$/, '')}-${digest}`;
}

/** An agent chooses a skill by its description alone, which therefore says when to use it. */
function skillDescription({ name, description, job, fixed }: ReusablePrompt): string {
  const language = fixed.language && languageNamed(fixed.language).name;
  const purpose = {
    solve: `write ${language ? `${language} ` : ''}code for a task`,
    translate: `translate code into ${language ?? 'another language'}`,
    optimize: 'make code faster or smaller in memory',
  }[job];
  const sentence = description.trim().replace(/(?<=[^.!?])$/, '.');
  const whole = `${sentence} Use it to ${purpose} in the way of the prompt "${name}".`;
  const line = whole.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > mostDescription
    ? `${line.slice(0, mostDescription - 1).replace(/\p{Cs}$/u, '')}…`
    : line;
}

function withHeader(fields: Record<string, string>, text: string): string {
  // Even a name of digits alone has to be read as text.
  const lines = Object.entries(fields).map(
    ([key, value]) => `${key}: ${key === 'name' && /^[a-z].*-/.test(value) ? value : quoted(value)}\n`,
  );
  return `---\n${lines.join('')}---\n\n${text}\n`;
}

/** JSON is YAML too, and keeps to one line. Some readers end the header at any three hyphens. */
function quoted(value: unknown): string {
  return JSON.stringify(value).replace(
    /(?<=--)-|[\p{Cc}\u2028\u2029\ufeff\ufffe\uffff]/gu,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function markIn(header: string): Mark | undefined {
  try {
    return markSchema.parse(JSON.parse(markLine.exec(header)?.[1] ?? ''));
  } catch {
    return undefined;
  }
}

/** Neither git's line ends nor an editor's last newline is an edit. */
function digestOf(text: string, mark?: object): string {
  const content = JSON.stringify([withPlainNewlines(text).trim(), mark]);
  return createHash('sha256').update(content).digest('hex').slice(0, 12);
}
