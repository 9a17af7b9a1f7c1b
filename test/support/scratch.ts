import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Mocha kills its workers, so the process that it starts first makes their folder, and removes it. */
const root = (process.env.ASSAY_TEST_SCRATCH ??= temporaryRoot());

function temporaryRoot() {
  const folder = mkdtempSync(path.join(tmpdir(), 'assay-test-'));
  // The containment suite also runs as another user.
  chmodSync(folder, 0o711);
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A folder that holds these files and goes when the tests end. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(path.join(root, 'in-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** The same files, inside a folder. */
export function within(folder: string, files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
}
