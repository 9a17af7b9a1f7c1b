// Assay's own format for a prompt.
import path from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import { messageOf, UserError } from '../errors';
import { checked } from '../importers/json';
import { cleanText } from '../importers/text';
import { withInputsAsVariables } from '../prompts/input-variables';
import {
  isReserved,
  partNames,
  promptJobs,
  variableName,
  withAllVariables,
  type ReusablePrompt,
} from '../prompts/reusable';
import { fieldsIfAny, fieldsOf, splitHeader, unknownKeyCaution } from './prompt-header';

const version = 2;

/** A key with nothing after it is as good as none. */
const orNothing = <Value>(schema: z.ZodType<Value>): z.ZodType<Value> =>
  z.preprocess((value) => (value === '' || value === null ? undefined : value), schema);

const textOrList = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))]);

const variableSchema = z.preprocess(
  (value) => (typeof value === 'string' ? (value ? { default: value } : {}) : (value ?? {})),
  z.strictObject({ description: z.string().optional(), default: z.string().optional() }),
);

const headerSchema = z.object({
  version: z.string().optional(),
  name: orNothing(z.string().optional()),
  description: orNothing(z.string().default('')),
  job: orNothing(z.enum(promptJobs).default('solve')),
  fixed: orNothing(z.partialRecord(z.enum(partNames), textOrList).default({})),
  variables: orNothing(z.record(z.string(), variableSchema).default({})),
});

const keys = Object.keys(headerSchema.shape);

type Header = z.infer<typeof headerSchema>;

export function parsePromptTemplate(source: string, file: string): ReusablePrompt {
  const { header, body: wording } = splitHeader(source);
  // A file that states no version is of the first.
  const stated = Number(/^[ \t]*version\s*:\s*["']?(\d+)/m.exec(cleanText(header))?.[1] ?? 1);
  if (stated > version)
    throw new UserError(`${file} is for a newer Assay (version ${stated}). Update Assay to use it.`);
  if (stated < version && !wording.trim())
    throw new UserError(`${file} is empty. Write a prompt in it, with {{question}} where the problem goes.`);
  const cautions: string[] = [];
  const { name, description, job, fixed, variables } =
    stated < version
      ? soundPartOf(fieldsIfAny(header, file, cautions), file, cautions)
      : headerOf(fieldsOf(header, file), file);
  return withAllVariables(
    withInputsAsVariables({
      ...{ name: name ?? path.parse(file).name, description, job, fixed, variables },
      ...(wording.trim() && { wording }),
      ...(cautions.length > 0 && { cautions }),
    }),
  );
}

export function formatPromptTemplate({
  wording,
  name,
  description,
  job,
  fixed,
  variables,
}: ReusablePrompt): string {
  const header = {
    ...{ version, name, ...(description && { description }), job },
    ...(Object.keys(fixed).length > 0 && { fixed }),
    ...(Object.keys(variables).length > 0 && { variables }),
  };
  return `---\n${stringify(header, { lineWidth: 0 })}---\n${wording ?? ''}`;
}

function headerOf(fields: Record<string, unknown>, file: string): Header {
  const unknown = Object.keys(fields).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new UserError(unknownKeyCaution(unknown, keys, file));
  const header = checked(fields, headerSchema, `The header of ${file}`);
  for (const name of Object.keys(header.variables)) {
    if (isReserved(name))
      throw new UserError(
        `${file} has a variable called "${name}", which is a name of Assay's. Rename it, or put it under "fixed".`,
      );
    if (!variableName.test(name))
      throw new UserError(`${file} has a variable called "${name}". Use only letters, digits, _ and -.`);
  }
  return header;
}

/** The first version's header could hold anything, so a field that is wrong is only left out, and reported. */
function soundPartOf(fields: Record<string, unknown>, file: string, cautions: string[]): Header {
  const sound = Object.entries(fields).filter(([key, value]) => {
    try {
      return headerOf({ [key]: value }, file);
    } catch (error) {
      cautions.push(messageOf(error));
      return false;
    }
  });
  return headerOf(Object.fromEntries(sound), file);
}
