import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { JobHost } from '../../src/jobs/host';
import { judgeJob } from '../../src/jobs/judge';
import type { Workbench } from '../../src/judge/workbench';
import { languageOfFile } from '../../src/languages/registry';
import { problemOf, type Problem } from '../../src/problem/problem';
import { locateProject } from '../../src/workspace/locate';
import { takeSnapshot } from '../../src/workspace/snapshot';
import { scratchFolder } from './scratch';

type Files = Record<string, string | Uint8Array>;

/** Files are named from the root. */
export interface Choice {
  file?: string;
  problem?: Partial<Problem>;
  tests?: string[];
  testCommand?: string;
  context?: string[];
  exclude?: string[];
  isForAgent?: boolean;
  /** Changes the folder before anything reads it. */
  prepare?: (root: string) => void;
}

export function git(root: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

/** A repository whose one commit holds these files, but for those that it ignores. */
export function repository(files: Files) {
  const root = scratchFolder(files);
  git(root, 'init');
  git(root, 'add', '.');
  git(root, 'commit', '--allow-empty', '--message', 'Start');
  return root;
}

export function projectAt(root: string, { file, testCommand, ...choice }: Choice = {}) {
  const [tests, context, exclude] = [choice.tests, choice.context, choice.exclude].map((names) =>
    names?.map((it) => (it.includes('*') ? it : path.join(root, it))),
  );
  return locateProject({ root, file: file && path.join(root, file), tests, context, exclude, testCommand });
}

export function snapshotAt(root: string, choice: Choice = {}, withModel = true) {
  return takeSnapshot(projectAt(root, choice), { withModel });
}

/** Writes a project, and judges the first of its files. */
export function judgeInProject(workbench: Workbench, files: Files, choice: Choice = {}) {
  const root = scratchFolder(files);
  choice.prepare?.(root);
  return judgeAt(workbench, root, { file: Object.keys(files)[0], ...choice });
}

export function judgeAt(workbench: Workbench, root: string, choice: Choice) {
  const host = { workbench: () => workbench, control: {}, isForAgent: choice.isForAgent } as JobHost;
  return judgeJob(host, {
    problem: problemOf({ style: 'plain', ...choice.problem }),
    program: {
      language: languageOfFile(choice.file!)!.id,
      code: readFileSync(path.join(root, choice.file!), 'utf8'),
      project: projectAt(root, choice),
    },
  });
}
