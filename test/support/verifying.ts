import { assay } from './cli';
import { scratchFolder } from './scratch';

/** Runs `assay verify` in a new folder that holds these files. The first two are the original and the translation. */
export async function verified(files: Record<string, string>, ...flags: string[]) {
  const cwd = scratchFolder(files);
  const data = scratchFolder();
  const [original, translation] = Object.keys(files);
  const again = async (...more: string[]) => {
    const { stdout, stderr, json } = await assay(['verify', original, translation, '--json', ...more], {
      cwd,
      env: { ASSAY_DATA_DIR: data },
    });
    const result = json();
    const statuses = Object.fromEntries(result.functions.map(({ name, status }) => [name, status]));
    return { ...result, statuses, cwd, stderr, stdout, again };
  };
  return again(...flags);
}
