import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createVSIX, type IPackageOptions } from '@vscode/vsce';
import extensionManifest from '../package.json';
import { messageOf } from '../src/errors';
import { root } from './bundle';
import { extensionPage } from './extension-page';
import { compileLauncher, launcherFor } from './launcher';
import { licenceNotices } from './notices';
import { llamaBuilds, packagesFor, type Package } from './platforms';

const installed = realpathSync(path.join(root, 'node_modules'));
const shipped = path.join(root, 'dist', 'node_modules');
const notices = path.join(root, 'dist', 'NOTICES.txt');
const page = 'dist/page.md';
const mostMegabytes = 50;

const neverRuns =
  /(?:\.map|\.[cm]?ts|\.md|gitRelease\.bundle|[\\/]node_modules|node-llama-cpp[\\/]templates)$/;

/** Adds a package's folder to the set, and those of all that it needs, found as Node finds them. */
function collect(name: string, from: string, folders: Set<string>): void {
  const folder = path.join(from, 'node_modules', name);
  if (!existsSync(folder)) {
    if (from === path.dirname(from)) throw new Error(`${name} is not installed. Run npm install.`);
    return collect(name, path.dirname(from), folders);
  }
  if (folders.has(folder)) return;
  folders.add(folder);
  const manifest = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')) as {
    dependencies?: object;
  };
  for (const dependency of Object.keys(manifest.dependencies ?? {})) collect(dependency, folder, folders);
}

/** npm installs only this machine's build, so another's is installed in a folder of its own, as the lock file pins it. */
function installElsewhere(name: string, folder: string): string {
  const lock = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, { version: string; integrity: string }>;
  };
  const key = `node_modules/${name}`;
  const { version, integrity } = lock.packages[key] ?? {};
  const manifest = { dependencies: { [name]: version } };
  writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  writeFileSync(
    path.join(folder, 'package-lock.json'),
    JSON.stringify({ lockfileVersion: 3, packages: { '': manifest, [key]: { version, integrity } } }),
  );
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Start this with `npm run package`.');
  execFileSync(
    process.execPath,
    [npm, 'ci', '--prefix', folder, '--force', '--ignore-scripts', '--loglevel=error'],
    { stdio: ['ignore', 'ignore', 'inherit'] },
  );
  return path.join(folder, key);
}

/** node-llama-cpp cannot be bundled, so the .vsix carries it as it is installed. */
function shipModelRuntime(target: string, spare: string): void {
  const folders = new Set<string>();
  collect('node-llama-cpp', path.dirname(installed), folders);
  const places = new Map([...folders].map((folder) => [folder, path.relative(installed, folder)]));
  const build = `@node-llama-cpp/${llamaBuilds[target]}`;
  places.set(
    existsSync(path.join(installed, build)) ? path.join(installed, build) : installElsewhere(build, spare),
    build,
  );
  const filter = (file: string): boolean => !neverRuns.test(file) || /licen[cs]e/i.test(path.basename(file));
  for (const [folder, place] of places)
    cpSync(folder, path.join(shipped, place), { recursive: true, filter });
  appendFileSync(notices, `\n\n${licenceNotices([...places.keys()])}`);
}

/** With a repository, vsce points the README's links and pictures there. Either way, it refuses a link that leads nowhere. */
function pageOptions(): Pick<IPackageOptions, 'readmePath' | 'allowMissingRepository'> {
  if ('repository' in extensionManifest) return {};
  writeFileSync(path.join(root, page), extensionPage(root));
  return { readmePath: page, allowMissingRepository: true };
}

async function packageExtension({ target, file }: Package): Promise<void> {
  const packagePath = path.join(root, file);
  const [platform, arch = ''] = target.split('-');
  if (platform === 'linux' && !existsSync(launcherFor(arch))) await compileLauncher(arch);
  const ownNotices = readFileSync(notices);
  const spare = mkdtempSync(path.join(tmpdir(), 'assay-package-'));
  try {
    shipModelRuntime(target, spare);
    await createVSIX({
      cwd: root,
      packagePath,
      target,
      dependencies: false,
      ...pageOptions(),
    });
  } finally {
    for (const made of [shipped, spare, path.join(root, page)])
      rmSync(made, { recursive: true, force: true });
    writeFileSync(notices, ownNotices);
  }
  const megabytes = statSync(packagePath).size / 1e6;
  console.log(`${file}, for ${target}: ${megabytes.toFixed(1)} MB`);
  if (megabytes >= mostMegabytes) throw new Error(`The package must stay under ${mostMegabytes} MB.`);
}

async function main(): Promise<void> {
  for (const wanted of packagesFor(process.argv.slice(2))) await packageExtension(wanted);
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
