import type { CancellationToken } from 'vscode';
import * as z from 'zod';
import { UserError } from '../errors';
import { importProblem } from '../importers';
import { checked } from '../importers/json';
import type {} from '../jobs/check';
import { jobs } from '../jobs/table';
import { describeEvidence } from '../judge/evidence';
import { languageNamed } from '../languages/registry';
import type { Problem } from '../problem/problem';
import { programSchema } from '../problem/program';
import { promptedCharacters } from '../prompts/question';
import { shortened } from '../wording';
import type { App } from './app';
import { hostFor } from './jobs/host';

const inputSchema = programSchema.extend({
  problem: z.string().optional(),
  cases: z.array(z.object({ input: z.string(), expected: z.string().optional() })).default([]),
  reference: programSchema.optional(),
});

/** Answers the chat agent's call of one of package.json's tools, with JSON. */
export async function answerAgent(
  app: App,
  tool: string,
  input: unknown,
  token: CancellationToken,
): Promise<string> {
  const {
    problem: statement,
    cases,
    reference,
    code,
    language,
  } = checked(input, inputSchema, "The tool's input");
  const stated = statement?.trim() ? importProblem(statement).problem : app.draft.problem;
  if (!statement?.trim() && app.draft.isBlank)
    throw new UserError("Assay's form holds no problem. Give its whole statement as `problem`.");
  const problem: Problem = { ...stated, cases: [...stated.cases, ...cases] };
  const program = { language: languageNamed(language).id, code };

  const stop = new AbortController();
  token.onCancellationRequested(() => stop.abort());
  const { judgement } = await jobs[tool === 'assay_stress' ? 'check' : 'judge'].run(
    { ...hostFor(app), isForAgent: true, control: { signal: stop.signal } },
    {
      problem,
      program,
      reference: reference && { ...reference, language: languageNamed(reference.language).id },
    },
  );
  return JSON.stringify({ ...judgement, evidence: describeEvidence(judgement) }, (_, value: unknown) =>
    typeof value === 'string' ? shortened(value, promptedCharacters) : value,
  );
}
