import { InvalidArgumentError, Option, type Command } from 'commander';
import path from 'node:path';
import { builtInPrompts } from '../../assistant/reusable/built-in';
import { partsOfProblem } from '../../assistant/reusable/from-problem';
import { exportOf } from '../../assistant/reusable/sketch';
import { partsOf, refuseMissing, variablesOf } from '../../assistant/reusable/variables';
import { defaultStrategy } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { guardContest } from '../../jobs/host';
import { promptJob } from '../../jobs/prompt';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { isMarkup } from '../../languages/web-page';
import { hasTests } from '../../problem/project';
import { estimateTokens } from '../../prompts/render';
import { isPart, partNames, usuallyFixed, type Part, type ReusablePrompt } from '../../prompts/reusable';
import { promptPlaces, type PromptPlace } from '../../store/prompt-library';
import { withHost } from '../host';
import { loadProblem, readProgram } from '../inputs';
import { print, printContent, printJson, progress } from '../output';
import {
  addQuestionOptions,
  library,
  problemArgument,
  problemFrom,
  refuseUnknown,
  requireLanguage,
  setRemedy,
  statedLanguage,
  valuesFrom,
  type QuestionFlags,
} from '../question-options';

interface Flags extends QuestionFlags {
  translate?: string;
  optimize?: string;
  reusable?: boolean;
  save?: PromptPlace;
  fix?: Part[];
  name?: string;
  description?: string;
  list?: boolean;
  json?: boolean;
}

export function addPrompt(program: Command): void {
  addQuestionOptions(
    program
      .command('prompt')
      .description('Print a prompt, or make one that can be used again. It needs no model.')
      .argument('[problem]', problemArgument),
  )
    .option('--translate <file>', 'print the prompt that translates this file into --language')
    .option('--optimize <file>', 'print the prompt that optimises this file')
    .option('--reusable', 'print it as a VS Code .prompt.md file, with variables for all that is not fixed')
    .addOption(
      new Option('--save <place>', 'save it in the library as a reusable prompt').choices(promptPlaces),
    )
    .option('--fix <parts>', `what a reusable prompt keeps (default: ${usuallyFixed.join(',')})`, partsIn)
    .option('--name <text>', "a reusable prompt's name")
    .option('--description <text>', 'what a reusable prompt is for')
    .option('--list', 'list the prompts in the library')
    .option('--json', 'print one JSON object')
    .action(promptCommand);
}

async function promptCommand(source: string | undefined, flags: Flags): Promise<void> {
  if (flags.list) return list(flags);
  const base = await basePrompt(source, flags);
  refuseUnknown(flags.set, [...partsOf(base), ...variablesOf(base)]);
  if (!flags.reusable && !flags.save) {
    if (flags.fix ?? flags.name ?? flags.description)
      throw new UserError(
        '--fix, --name and --description describe a reusable prompt. Add --reusable or --save.',
      );
    return show(await filledIn(base, source, flags), flags);
  }
  if (flags.save && !flags.name?.trim()) throw new UserError('Give the prompt a name, with --name.');
  const reusable = await reusableFrom(base, source, flags);
  const file = flags.save && (await library().save(reusable, flags.save));
  if (file) progress(`Saved ${file}. Use it with --template ${path.basename(file, '.md')}.`);
  if (flags.reusable ?? flags.json) show(exportOf(reusable), flags, { file });
}

function show(prompt: string, { json }: Flags, extra: object = {}): void {
  if (json) printJson({ prompt, tokens: estimateTokens(prompt), ...extra });
  else printContent(prompt);
}

async function list({ json }: Flags): Promise<void> {
  const prompts = (await library().entries()).map(({ prompt, ...entry }) => ({
    ...entry,
    ...{ name: prompt?.name, description: prompt?.description, job: prompt?.job },
  }));
  if (json) return printJson({ prompts });
  const width = Math.max(...prompts.map(({ id }) => id.length));
  for (const { id, place, name, description, fault } of prompts)
    print(
      `${id.padEnd(width)}  ${place.padEnd(9)}  ${fault ?? [name, description].filter(Boolean).join(': ')}`,
    );
}

/** The prompt that is named, or else ours for the job that the flags ask for. */
async function basePrompt(source: string | undefined, flags: Flags): Promise<ReusablePrompt> {
  const { translate, optimize, template } = flags;
  if (translate && optimize) throw new UserError('Give only one of --translate and --optimize.');
  const translating = source === undefined ? 'translate' : 'translate-solution';
  const ours = builtInPrompts()[translate ? translating : optimize ? 'optimize' : 'solve'];
  if (template === undefined) return ours;
  const named = await library().find(template);
  if (ours.job === 'solve' || named.job === ours.job) return named;
  progress(`The prompt "${named.name}" is for another job, so Assay's own is used.`);
  return ours;
}

async function filledIn(prompt: ReusablePrompt, source: string | undefined, flags: Flags): Promise<string> {
  const file = flags.translate ?? flags.optimize;
  if (prompt.job !== 'solve' && file === undefined)
    throw new UserError(`The prompt "${prompt.name}" works on code. Name the file with --${prompt.job}.`);
  if (source === undefined && partsOf(prompt).includes('task') && !(flags.set?.task ?? prompt.fixed.task))
    throw new UserError('Name a problem, or give the task with --set task=TEXT.');
  const program = file === undefined ? undefined : await readProgram(file);
  const values = {
    ...(program && { selection: program.code, file: program.code, fileName: path.basename(file ?? '') }),
    ...valuesFrom(flags),
  };
  refuseMissing(prompt, values, setRemedy);
  const named =
    program && prompt.job === 'optimize'
      ? languageNamed(program.language)
      : statedLanguage(prompt, values, source);
  const stated = source === undefined ? undefined : await problemFrom(source, named, flags);
  const language = requireLanguage(stated?.language ?? named);
  const filled = await withHost({}, (host) =>
    promptJob(
      host,
      {
        ...{
          prompt,
          program,
          problem: stated?.problem,
          project: stated?.project,
          changesProject: stated?.changesProject,
        },
        values: { ...values, language: language.id },
        // Whoever names the strategy wants its own wording, in any language.
        canRunCode:
          flags.strategy && !stated?.changesProject && !hasTests(stated?.project) ? true : undefined,
      },
      { runsTests: true },
    ),
  );
  // A strategy that is named by itself gives its first prompt, and --translate the second.
  const isFirstOnly = flags.template === undefined && prompt.job === 'solve';
  return isFirstOnly ? filled.opening : filled.text;
}

/** Fixes the chosen parts to what the flags, the base or the problem say. A part that none of them gives stays a variable. */
async function reusableFrom(
  base: ReusablePrompt,
  source: string | undefined,
  flags: Flags,
): Promise<ReusablePrompt> {
  const values = valuesFrom(flags);
  const problem = source === undefined ? undefined : await loadProblem(source);
  if (problem) await withHost({}, (host) => guardContest(host, problem));
  const ofFile = languageOfFile(source ?? '');
  const named = values.language ?? base.fixed.language;
  const language =
    named === undefined ? (ofFile && !isMarkup(ofFile) ? ofFile : undefined) : languageNamed(named);
  const known: ReusablePrompt['fixed'] = {
    strategy: defaultStrategy.id,
    ...(problem && partsOfProblem(problem, language)),
    ...base.fixed,
    ...values,
    language: language?.id,
  };
  const chosen = flags.fix ?? [...usuallyFixed, ...Object.keys({ ...base.fixed, ...values })];
  const fixed = partsOf(base).filter((part) => chosen.includes(part) && known[part] !== undefined);
  const variables = Object.entries(base.variables).map(([name, variable]) => [
    name,
    Object.hasOwn(values, name) ? { ...variable, default: values[name] } : variable,
  ]);
  const isOwn = flags.template !== undefined && flags.name === undefined;
  return {
    ...base,
    name: flags.name?.trim() ?? base.name,
    description: flags.description ?? (isOwn ? base.description : ''),
    fixed: Object.fromEntries(fixed.map((part) => [part, known[part]])),
    variables: Object.fromEntries(variables) as ReusablePrompt['variables'],
  };
}

function partsIn(text: string): Part[] {
  const names = text
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name && name !== 'none');
  if (names.every(isPart)) return names;
  throw new InvalidArgumentError(`Choose from ${partNames.join(', ')}, or write none.`);
}
