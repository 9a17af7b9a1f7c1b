import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { hasCode, messageOf, UserError } from '../errors';

/** Asks git about a repository. It changes nothing there, and starts no monitor that the repository names. */
export async function git(folder: string, ...args: string[]): Promise<Buffer> {
  const options = { cwd: folder, encoding: 'buffer', maxBuffer: 2 ** 30, windowsHide: true } as const;
  try {
    const flags = ['--no-optional-locks', '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
    return (await promisify(execFile)('git', [...flags, ...args], options)).stdout;
  } catch (error) {
    if (hasCode(error, 'ENOENT'))
      throw new UserError(
        `${folder} is in a git repository, and only git can say what it ignores. Install git.`,
      );
    const complaint = String((error as { stderr?: Buffer }).stderr ?? '').trim();
    throw new UserError(`git cannot read ${folder}. ${complaint || messageOf(error)}`);
  }
}

/** The names that a command prints with `-z`. */
export async function gitNames(folder: string, command: string, ...args: string[]): Promise<string[]> {
  return (await git(folder, command, '-z', ...args)).toString().split('\0').slice(0, -1);
}
