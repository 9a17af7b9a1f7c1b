import { InvalidArgumentError, Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { builtInPrompts } from '../assistant/reusable/built-in';
import { cautionsOf } from '../assistant/reusable/cautions';
import { choiceOf } from '../assistant/reusable/fill';
import { refuseMissing, variablesOf } from '../assistant/reusable/variables';
import { defaultStrategy, strategies, type PromptChoice } from '../assistant/strategies';
import { withTemplates } from '../assistant/templates';
import { UserError } from '../errors';
import type { StatedProblem } from '../jobs/host';
import { languageOfProject, snapshotOf } from '../jobs/snapshots';
import { isPlain } from '../languages/conventions';
import type { Language } from '../languages/language';
import { languageNamed, languageOfFile } from '../languages/registry';
import { isMarkup } from '../languages/common/projects/web-page';
import { hasTests, type Project } from '../problem/project';
import type { ReusablePrompt, Values } from '../prompts/reusable';
import { PromptLibrary } from '../store/prompt-library';
import { isInProject } from '../workspace/locate';
import { loadStatedProblem, problemOfTask } from './inputs';
import { progress } from './output';
import { addProjectOptions, projectFrom, type ProjectFlags } from './project-options';
import { describeReadings } from './readings';

export interface QuestionFlags extends ProjectFlags {
  language?: string;
  strategy?: string;
  template?: string;
  set?: Values;
}

export const problemArgument = 'a problem file, or anything that import reads';
export const setRemedy = 'Give it with --set NAME=VALUE.';
export const setOption = [
  '--set <name=value>',
  "a value for one of the prompt's variables; may be repeated",
  addValue,
] as const;

/** What `solve` and `prompt` share. */
export function addQuestionOptions(command: Command): Command {
  return addProjectOptions(command)
    .option('--language <name>', 'such as python or c++; by default, that of a source file or of the project')
    .addOption(
      new Option('--strategy <name>', `by default ${defaultStrategy.id}`).choices(
        strategies.map(({ id }) => id),
      ),
    )
    .option(
      '--template <prompt>',
      'a reusable prompt, skill or .prompt.md file: its path, or its name in the library',
    )
    .option(...setOption);
}

/** The current folder is the workspace. */
export function library(): PromptLibrary {
  return new PromptLibrary(process.cwd());
}

/** A problem, with the project that it is for. */
export type Question = StatedProblem & { project: Project; language: Language; changesProject?: boolean };

/** @param wantsChange Whether the flags ask for a change, where the working folder is in a project. */
export async function questionFrom(
  source: string | { task: string },
  flags: QuestionFlags,
  wantsChange = false,
): Promise<Omit<PromptChoice, 'project'> & Question> {
  const prompt = flags.template === undefined ? builtInPrompts().solve : await library().find(flags.template);
  refuseUnknown(flags.set, ['requirements', ...variablesOf(prompt)]);
  const values = valuesFrom(flags);
  refuseMissing(prompt, values, setRemedy);
  const choice = choiceOf(prompt, values);
  const language = statedLanguage(prompt, values, typeof source === 'string' ? source : '');
  const question = { ...choice, ...(await problemFrom(source, language, flags, wantsChange)) };
  const problem = prompt.wording
    ? await withTemplates(question.problem, question.language)
    : question.problem;
  for (const caution of cautionsOf(prompt, { ...question, problem })) progress(caution);
  return question;
}

export function valuesFrom({ language, strategy, set }: QuestionFlags): Values {
  return { ...set, ...(language !== undefined && { language }), ...(strategy !== undefined && { strategy }) };
}

export function refuseUnknown(values: Values = {}, known: string[]): void {
  const unknown = Object.keys(values).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UserError(`There is no variable "${unknown}" to set. You can set: ${known.join(', ')}.`);
}

/** The language that is named, else that of a source file, else the one that the prompt fixes. */
export function statedLanguage(prompt: ReusablePrompt, values: Values, source = ''): Language | undefined {
  const ofFile = languageOfFile(source);
  const name = values.language ?? (ofFile && !isMarkup(ofFile) ? ofFile.id : prompt.fixed.language);
  return name === undefined ? undefined : languageNamed(name);
}

export function requireLanguage(language: Language | undefined): Language {
  if (language) return language;
  throw new UserError('Say which language to write, with --language.');
}

/** With no language, the problem is a change to the project, in the project's own. */
export async function problemFrom(
  given: string | { task: string },
  stated: Language | undefined,
  flags: ProjectFlags,
  wantsChange = false,
): Promise<Question> {
  const source = typeof given === 'string' ? given : undefined;
  const owner =
    typeof given === 'string' ? await loadStatedProblem(given) : { problem: problemOfTask(given.task) };
  const { problem } = owner;
  if (!problem.task.trim())
    throw new UserError(
      source
        ? `${source} does not say what the task is. Import it, and fill in "task".`
        : 'Say what the task is after --task.',
    );
  if (isPlain(problem)) for (const line of await describeReadings(problem)) progress(line);
  const isFile = source !== undefined && existsSync(source);
  const file =
    isFile && stated && languageOfFile(source) === stated && !isMarkup(stated) ? source : undefined;
  // A task's file may be kept anywhere.
  const mayChange = (wantsChange || !stated) && !problem.source;
  const from =
    mayChange && !(isFile && isInProject(path.resolve(source, '..'))) && isInProject(process.cwd())
      ? process.cwd()
      : undefined;
  const project = projectFrom(flags, { source, file, from });
  const changesProject = mayChange && (isInProject(project.root) || hasTests(project)) ? true : undefined;
  const language =
    stated ??
    (changesProject && languageOfProject(await snapshotOf({}, project, { withModel: true }), problem.task));
  return { ...owner, project, changesProject, language: requireLanguage(language) };
}

function addValue(text: string, values: Values = {}): Values {
  const [, name, value] = /^([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...values, [name]: value };
}
