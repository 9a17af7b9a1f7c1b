import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';

const stubs = /^\/usr\/bin\/(python3|cc|c\+\+|gcc|g\+\+|clang|clang\+\+|swiftc?|make)$/;

/** On a Mac without Apple's developer tools, these programs only open a dialog that offers to install them. */
export async function opensInstaller(
  file: string,
  { platform = process.platform, xcodeSelect = '/usr/bin/xcode-select' } = {},
): Promise<boolean> {
  if (platform !== 'darwin' || !stubs.test(file)) return false;
  // An update of the system can remove the folder and leave the setting.
  return promisify(execFile)(xcodeSelect, ['-p']).then(
    ({ stdout }) => !existsSync(stdout.trim()),
    () => true,
  );
}
