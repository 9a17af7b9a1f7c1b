import * as z from 'zod';
import { UserError } from '../../errors';
import { judgementOfRun } from '../../judge/tests/grading';
import { namedTestsOf } from '../../judge/tests/judge';
import { runCommand } from '../../judge/tests/scratch-command';
import { runOnce } from '../../judge/tests/test-run';
import type { Snapshot } from '../../problem/snapshot';
import { failureMessage } from '../../prompts/feedback';
import { describeExcerpts, describeOutline } from '../../prompts/project';
import { counted, shortened } from '../../wording';
import { applyEdits } from '../../workspace/edits/apply';
import { EditFault } from '../../workspace/edits/fault';
import { isAmong } from '../../workspace/paths';
import { matchingLines, searchableText } from '../../workspace/search';
import type { RunControl } from '../events';
import type { RunState } from '../state';
import { argumentsOf, type Tool } from '../tools';
import type { ProjectContext } from './context';

const mostCharacters = 20_000;
const mostLines = 400;
const mostMatches = 60;
const path = z.string().describe("From the project's root.");

/** The tools with which a model looks at a project, edits it and tries it. Each sees the edits made so far. */
export function projectTools(context: ProjectContext, state: RunState): Tool[] {
  const { disclosure } = context;
  const current = (): Snapshot => context.snapshot.with(state.edits ?? []);
  const filesUnder = (folder?: string): string[] =>
    disclosure.files(current()).filter((it) => isAmong(it, [normal(folder)]));
  return [
    tool(
      'list',
      'Lists the files of a folder, and of the folders below it.',
      { folder: path.optional() },
      ({ folder }) => describeOutline(filesUnder(folder), mostCharacters / 2) || 'There is no such folder.',
    ),

    tool(
      'search',
      'Finds the lines that match a regular expression.',
      { pattern: z.string(), path: path.optional() },
      (given) => {
        const snapshot = current();
        const texts = filesUnder(given.path).map((file) => ({ file, text: searchableText(file, snapshot) }));
        const matches = matchingLines(given.pattern, texts);
        const shown = matches.slice(0, mostMatches);
        for (const { file } of shown) disclosure.sent.add(file);
        const rest = matches.length > mostMatches ? [`… and ${matches.length - mostMatches} more.`] : [];
        return (
          [
            ...shown.map(({ file, line, text }) => `${file}:${line}: ${shortened(text.trim(), 200)}`),
            ...rest,
          ].join('\n') || 'No line matches.'
        );
      },
    ),

    tool(
      'read',
      `Shows a file, or up to ${mostLines} of its lines.`,
      { path, first: z.number().optional(), last: z.number().optional() },
      (given) => {
        const [file, snapshot] = [normal(given.path), current()];
        if (!disclosure.allows(file, snapshot)) return `There is no file ${file} that you may read.`;
        const first = Math.max(1, given.first ?? 1);
        return shortened(
          describeExcerpts(
            file,
            [{ first, last: Math.min(given.last ?? Infinity, first + mostLines - 1) }],
            disclosure,
            snapshot,
          ),
          mostCharacters,
        );
      },
    ),

    tool(
      'edit',
      'Replaces text that stands in exactly one place of a file. To make a new file, leave `search` empty.',
      { path, search: z.string(), replace: z.string() },
      async ({ path: file, search, replace }) => {
        const edit = { kind: 'replace', path: file, search, replacement: replace } as const;
        state.edits = await applyEdits(state.edits ?? [], [edit], { disclosure, likely: [] });
        return `Edited ${file}.`;
      },
    ),

    {
      ...tool(
        'run',
        "Runs test files with the project's own runner, or a shell command such as a scratch program. There is no network, a command cannot see data files, and what it writes is thrown away.",
        { tests: z.array(path).optional(), command: z.string().optional() },
        async ({ tests, command }, { emit }) => {
          const { baseline } = context;
          const snapshot = current();
          if (!baseline) return 'No code can be run here.';
          emit?.({
            type: 'working',
            activity: command ? "Running the model's command" : 'Running tests for the model',
          });
          if (command) return runCommand(baseline.bench, snapshot, command, disclosure.files(snapshot));
          const missing = tests?.find((file) => !snapshot.has(normal(file)));
          if (missing) return `There is no file ${missing}.`;
          const selection = tests?.length ? { files: tests.map(normal) } : (namedTestsOf(snapshot) ?? {});
          const judgement = judgementOfRun(
            await runOnce(baseline.bench, snapshot, selection),
            selection.files ?? [],
          );
          emit?.({ type: 'tool-run', judgement });
          const passed = judgement.cases.filter(({ verdict }) => verdict === 'passed').length;
          return `${counted(passed, 'test')} passed.${judgement.verdict === 'passed' ? '' : `\n\n${failureMessage(judgement)}`}`;
        },
      ),
      runsCode: true,
    },
  ];
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  work: (given: z.infer<z.ZodObject<Shape>>, control: RunControl) => string | Promise<string>,
): Tool {
  const schema = z.object(shape);
  const { properties, required = [] } = z.toJSONSchema(schema);
  // Some models give null for what they leave out.
  const lenient = z.preprocess(
    (it) => Object.fromEntries(Object.entries(it ?? {}).filter(([, value]) => value !== null)),
    schema,
  );
  return {
    definition: { name, description, parameters: { type: 'object', properties, required } },
    runsCode: false,
    async answer(call, control) {
      const given = call.name === name ? argumentsOf(call, lenient) : undefined;
      if (!given)
        return {
          text: 'That call could not be read. The tools are list, search, read, edit and run, and each takes a JSON object.',
        };
      try {
        return { text: await work(given, control) };
      } catch (error) {
        if (error instanceof EditFault || error instanceof UserError) return { text: error.message };
        throw error;
      }
    },
  };
}

function normal(entry = '.'): string {
  return entry.replace(/^\.\/|\/$/g, '') || '.';
}
