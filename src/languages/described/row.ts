import * as z from 'zod';
import { UserError } from '../../errors';

const word = z.string().regex(/^[a-z0-9][a-z0-9+#._ -]*$/, 'Use lower-case letters and digits');
const fileName = z.string().regex(/^\w[\w.-]*$/, 'Use a plain file name');
const command = z.array(z.string()).min(1);
const pattern = z.string().min(1).refine(isPattern, 'This is not a regular expression');

/** The descriptions are also the editor's help for the setting. */
export const rowSchema = z.strictObject({
  id: word.describe('Its name in commands and stored files.'),
  name: z.string().min(1).describe('Its name as people write it.'),
  aliases: z.array(word).default([]).describe('Other names and fence tags.'),
  extensions: z
    .array(z.string().regex(/^[a-z0-9]+$/, 'Use lower case and no dot'))
    .min(1)
    .describe('File extensions, without the dot.'),
  fence: word.optional().describe('The tag of its fenced blocks, if that is not the id.'),
  editorId: word.optional().describe("The editor's language id, if that is not the fence's tag."),
  lineComment: z.string().min(1).default('//').describe('What starts a comment.'),
  fileCase: z.enum(['snake', 'kebab', 'pascal']).default('snake').describe('How its files are named.'),
  download: z
    .url({ protocol: /^https?$/ })
    .optional()
    .describe('Where to get its toolchain.'),
  tools: command.describe('Names on the PATH, or paths. The first that works is ${tool}.'),
  locate: command
    .optional()
    .describe("Arguments that make a version manager's shim print the real tool's path."),
  runsOn: word.optional().describe('A language whose toolchain it needs too, as ${runtime}.'),
  paths: z
    .record(z.string().regex(/^\w+$/), z.string())
    .default({})
    .describe('Further variables, each a glob.'),
  readable: z.array(z.string()).default([]).describe('Further files and folders that the sandbox shows.'),
  env: z.record(z.string(), z.string()).default({}).describe('Environment variables for every command.'),
  files: z.record(fileName, z.string()).default({}).describe('Files to write beside ${source}.'),
  version: z
    .array(z.string())
    .default(['${tool}', '--version'])
    .describe('The command that prints its version, or an empty list.'),
  check: command.optional().describe('The command that finds errors without running the code.'),
  build: command.optional().describe('The command that compiles ${source} into the folder ${build}.'),
  lenientFlags: z
    .array(z.string())
    .optional()
    .describe('With these, code that was refused is compiled once more.'),
  run: command.describe('The command that runs the program.'),
  proof: z.string().min(1).describe('A program that reads a number and prints its double.'),
  input: pattern.optional().describe('Matches code that reads standard input.'),
  noise: pattern.optional().describe('Matches lines from the check that are no errors.'),
  missing: pattern.optional().describe('Matches an error that means a package is not installed.'),
  outOfMemory: pattern.optional().describe('Matches an error that means memory ran out.'),
  slowdown: z.number().min(1).default(1).describe("Multiplies a problem's time limit."),
  overheadMb: z
    .number()
    .min(0)
    .default(64)
    .describe("Memory that its runtime needs beyond a problem's limit."),
});

/** A described language, as it is written. */
export type LanguageRow = z.input<typeof rowSchema>;
/** A row with its defaults filled in. */
export type FullRow = z.output<typeof rowSchema>;

export function readRows(data: unknown, origin: string): FullRow[] {
  const rows = z.array(rowSchema).safeParse(data);
  if (rows.success) return rows.data;
  throw new UserError(`${origin} is not a valid list of languages.\n${z.prettifyError(rows.error)}`);
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
