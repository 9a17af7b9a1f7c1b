import { importTask } from '.';
import { commentsIn, type Comment } from '../../languages/common/scanning/comments';
import { hasSolutionClass } from '../../languages/conventions';
import { languageNamed } from '../../languages/registry';
import { isDirective } from '../../languages/common/scanning/snippets';
import { findStubs, withBracesClosed, type Stub } from '../../languages/common/scanning/stubs';
import type { Program } from '../../problem/program';
import type { Imported } from '../imported';

/**
 * Reads an ordinary source file as a problem: its first stub that has a comment, or with none, every comment that
 * has examples. The file is the template. Undefined where the comments give no task.
 */
export async function importCommentedCode(written: Program): Promise<Imported | undefined> {
  const program = { ...written, code: withBracesClosed(written) };
  const stubs = await findStubs(program);
  const stub = stubs.find(({ comments }) => comments.length > 0);
  if (stub) return importStub(program, stub);

  const comments = commentsIn(program.code, languageNamed(program.language)).filter(
    ({ text }) => !isDirective(text),
  );
  const [only, ...others] = stubs;
  // The task may head the file, above its imports.
  if (only && others.length === 0 && comments.length > 0) return importStub(program, { ...only, comments });
  const telling = comments.filter(({ text }) => importTask(text).problem.examples.length > 0);
  return telling.length > 0 ? fromComments(program, telling) : undefined;
}

export function importStub(program: Program, { definition, comments }: Stub): Imported {
  const read = fromComments(program, comments, [definition.name]);
  return { ...read, problem: { ...read.problem, functionName: definition.name } };
}

function fromComments(program: Program, comments: Comment[], names?: string[]): Imported {
  // Each comment stays on its own lines, so that a notice names a line of the file.
  const lines: string[] = [];
  for (const { text, line } of comments) text.split('\n').forEach((it, at) => (lines[line - 1 + at] = it));
  const read = importTask(Array.from(lines, (line = '') => line).join('\n'), { names });
  const { title, task } = read.problem;
  const problem = {
    ...read.problem,
    task: task || title || `Write ${names?.join(', ') ?? 'the functions that the examples call'}.`,
    templates: { [program.language]: program.code },
    ...(!hasSolutionClass(program.code) && { style: 'plain' as const }),
  };
  return { ...read, problem, program };
}
