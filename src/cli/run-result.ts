import { existsSync } from 'node:fs';
import path from 'node:path';
import type { RunOutcome } from '../assistant/outcome';
import type { RunState } from '../assistant/state';
import { messageOf } from '../errors';
import { describeEvidence } from '../judge/evidence';
import type { Change } from '../problem/change';
import type {} from '../problem/program';
import { saveTogether } from '../store/answer';
import { saveAsNewFile } from '../store/new-file';
import { diffOf, patchOf } from '../workspace/patch';
import { describeJudgement, exitWith, judgementJson, printContent, printJson, progress } from './output';

export interface ResultFlags {
  out?: string;
  diff?: boolean;
  json?: boolean;
}

/** Gives the result of a model's job: the code on standard output or in `--out`, or with `--json` all of it. */
export async function reportRun(
  { code, change = [], judgement, fault }: RunOutcome & { fault?: Error },
  { attempts, usage }: Pick<RunState, 'attempts' | 'usage'>,
  { out, diff, json }: ResultFlags,
  extra: object = {},
): Promise<void> {
  const others = change.slice(1).filter(({ after }) => after !== undefined);
  const faults = fault ? [fault.message] : [];
  // Code that cannot be saved has been paid for all the same, so it is printed.
  const file =
    out && code !== undefined
      ? await saveAnswer(out, code, others).catch(
          (error: unknown) => void faults.push(`${messageOf(error)} The code is on standard output instead.`),
        )
      : undefined;
  if (json) {
    const tried = attempts.map((attempt) => ({
      code: attempt.code,
      language: attempt.language,
      verdict: attempt.judgement.verdict,
      evidence: describeEvidence(attempt.judgement),
    }));
    printJson({
      ...judgementJson(judgement),
      code,
      file,
      files: others.length > 0 ? others.map((it) => ({ path: it.path, code: it.after })) : undefined,
      changes: change.length > 0 ? change.map((it) => ({ path: it.path, diff: diffOf(it) })) : undefined,
      attempts: tried,
      usage,
      ...extra,
      error: faults.join('\n') || undefined,
    });
  } else {
    if (diff && change.length > 0) printContent(patchOf(change));
    else if (code !== undefined && !file)
      printContent([code, ...others.map((it) => `==> ${it.path} <==\n${it.after}`)].join('\n'));
    progress(describeJudgement(judgement));
  }
  exitWith(judgement);
  for (const message of faults) progress(`assay: ${message}`);
  if (faults.length > 0) process.exitCode = 2;
}

async function saveAnswer(out: string, code: string, others: Change): Promise<string | undefined> {
  if (others.length === 0) return saveBeside(out, code);
  const saved = await saveTogether(path.dirname(out), [{ path: path.basename(out), after: code }, ...others]);
  progress(`Saved ${saved.join(', ')}.`);
  return saved[0];
}

async function saveBeside(out: string, code: string): Promise<string> {
  const existed = existsSync(out);
  const file = await saveAsNewFile(out, code);
  progress(
    existed && file !== out
      ? `${out} already holds something else, so the code is in ${file}.`
      : `Saved ${file}.`,
  );
  return file;
}
