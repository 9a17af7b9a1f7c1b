import { InvalidArgumentError, Option, type Command } from 'commander';
import path from 'node:path';
import { builtInPrompts } from '../../assistant/reusable/built-in';
import { partsOfProblem } from '../../assistant/reusable/from-problem';
import { needsTask, partsOf, refuseMissing, variablesOf } from '../../assistant/reusable/variables';
import { defaultStrategy } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { guardContest } from '../../jobs/host';
import { promptJob } from '../../jobs/prompt';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { isMarkup } from '../../languages/common/projects/web-page';
import { estimateTokens } from '../../models/tokens';
import { hasTests } from '../../problem/project';
import {
  isPart,
  partNames,
  usuallyFixed,
  withAllVariables,
  type Part,
  type ReusablePrompt,
} from '../../prompts/reusable';
import { formatAgentFile } from '../../store/prompt-agent-files';
import { promptPlaces, type PromptPlace } from '../../store/prompt-library';
import { withHost } from '../host';
import { loadProblem, readProgram } from '../inputs';
import { print, printContent, printJson, progress } from '../output';
import { exportSkill, replacing, type SavingFlags } from '../prompt-saving';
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

interface Flags extends QuestionFlags, SavingFlags {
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
    .addOption(
      new Option('--skill [place]', 'export it as a skill for your own agents, or update that skill')
        .choices(promptPlaces)
        .preset('workspace'),
    )
    .option('--out <folder>', 'the folder of skills to export into, such as .claude/skills')
    .option('--reusable', 'print it as a VS Code .prompt.md file, with variables for all that is not fixed')
    .addOption(
      new Option('--save <place>', 'save it in the library as a reusable prompt').choices(promptPlaces),
    )
    .option('--fix <parts>', `what a reusable prompt keeps (default: ${usuallyFixed.join(',')})`, partsIn)
    .option('--name <text>', "a reusable prompt's name")
    .option('--description <text>', 'what a reusable prompt is for')
    .option('--force', 'replace an edited skill, or a saved prompt of the same name, without asking')
    .option('--list', 'list the prompts in the library')
    .option('--json', 'print one JSON object')
    .action(promptCommand);
}

async function promptCommand(source: string | undefined, flags: Flags): Promise<void> {
  if (flags.list) return list(flags);
  const base = await basePrompt(source, flags);
  refuseUnknown(flags.set, [...partsOf(base), ...variablesOf(base)]);
  if (flags.out !== undefined && !flags.skill)
    throw new UserError('--out says where a skill goes. Add --skill.');
  if (flags.skill && flags.reusable) throw new UserError('Give only one of --skill and --reusable.');
  if (!flags.skill && !flags.reusable && !flags.save) {
    if (flags.fix ?? flags.name ?? flags.description)
      throw new UserError(
        '--fix, --name and --description describe a reusable prompt. Add --skill, --save or --reusable.',
      );
    return show(await filledIn(base, source, flags), flags);
  }
  const isNamed =
    flags.name === undefined ? !flags.save && flags.template !== undefined : flags.name.trim() !== '';
  if ((flags.save ?? flags.skill) && !isNamed) throw new UserError('Give the prompt a name, with --name.');
  for (const caution of base.cautions ?? []) progress(caution);
  const reusable = withAllVariables(await reusableFrom(base, source, flags));
  const file = flags.save && (await library().save(reusable, flags.save, replacing(flags)));
  if (file) progress(`Saved ${file}. Use it with --template ${path.basename(file, '.md')}.`);
  const skill = flags.skill && (await exportSkill(reusable, flags.skill, flags));
  if (flags.skill ?? flags.reusable ?? flags.json)
    show(formatAgentFile(reusable, skill ? 'skill' : 'prompt-file'), flags, { file, skill });
}

function show(prompt: string, { json }: Flags, extra: object = {}): void {
  if (json) printJson({ prompt, tokens: estimateTokens(prompt), ...extra });
  else printContent(prompt);
}

async function list({ json }: Flags): Promise<void> {
  const entries = await library().entries();
  const prompts = entries.map(({ prompt, ...entry }) => ({
    ...entry,
    ...{ name: prompt?.name, description: prompt?.description, job: prompt?.job, cautions: prompt?.cautions },
  }));
  if (json) return printJson({ prompts });
  // Each line begins with what --template finds it by.
  const lines = prompts.map(({ id, key, place, name, description, fault, cautions = [] }, at) => {
    const isHidden = prompts
      .slice(0, at)
      .some((other) => [other.id, other.name].some((it) => it?.toLowerCase() === id.toLowerCase()));
    const about = fault ?? [[name, description].filter(Boolean).join(': '), ...cautions].join(' ');
    return { finder: isHidden ? key : id, place, about: about.replace(/\s+/g, ' ') };
  });
  const widthOf = (column: 'finder' | 'place'): number =>
    Math.max(...lines.map((line) => line[column].length));
  const widths = { finder: widthOf('finder'), place: widthOf('place') };
  for (const { finder, place, about } of lines)
    print(`${finder.padEnd(widths.finder)}  ${place.padEnd(widths.place)}  ${about}`);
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
  if (source === undefined && needsTask(prompt) && !(flags.set?.task ?? prompt.fixed.task))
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
