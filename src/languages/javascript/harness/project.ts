import { readFileSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { Transform } from 'sucrase';
import { Refusal } from './errors';

/** Where a program stands in the mirror of the user's project. Both paths are absolute. */
export interface ProjectPaths {
  folder: string;
  file: string;
}

/** Gives a module's exports, or nothing if the project has no such module. */
export type ProjectLoader = (name: string) => { exports: unknown } | undefined;

const wrapperNames = ['module', 'exports', 'require', '__filename', '__dirname', '__importMeta'];
/** Node's codes for a package that is there, and that `require` cannot load. */
const unloadable =
  /^ERR_(REQUIRE_\w+|PACKAGE_PATH_NOT_EXPORTED|DLOPEN_\w+|ACCESS_DENIED)$|^MODULE_NOT_FOUND$/;

/** Loads the project's own files as a bundler would, whatever their dialect, and its packages as Node does. */
export async function projectLoader(
  { file: own, folder }: ProjectPaths,
  ownModule: { exports: unknown },
): Promise<ProjectLoader> {
  const [{ transform }, { fileImportedAs }] = await Promise.all([import('sucrase'), import('../resolving')]);
  const files = {
    has: (file: string) => path.join(folder, file) === own || isFile(path.join(folder, file)),
    read: (file: string) => readFileSync(path.join(folder, file), 'utf8'),
  };
  // A file that imports the program's own gets the program, and not what the disk holds.
  const loaded = new Map([[own, ownModule]]);

  function load(name: string, from: string): ReturnType<ProjectLoader> {
    const found =
      !isBuiltin(name) && fileImportedAs(name, path.relative(folder, from).replaceAll(path.sep, '/'), files);
    const file = found ? path.join(folder, found) : ownSourceOf(name, from);
    return file ? (loaded.get(file) ?? evaluate(file)) : loadPackage(name, from);
  }

  function evaluate(file: string): { exports: unknown } {
    const module = { exports: {} as unknown };
    loaded.set(file, module);
    const text = readFileSync(file, 'utf8').replace(/^\ufeff/, '');
    if (file.endsWith('.json')) module.exports = JSON.parse(text);
    // Styles and pictures mean nothing outside a browser.
    if (!/\.[cm]?[jt]sx?$/.test(file)) return module;
    const require = (name: string): unknown => {
      const found = load(name, file);
      if (!found) throw new Refusal('undrivable', `Error: Cannot find module '${name}'`);
      return found.exports;
    };
    const meta = { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file) };
    compile(text, file)(module, module.exports, require, file, meta.dirname, meta);
    return module;
  }

  function compile(text: string, filename: string): (...args: unknown[]) => void {
    const transforms: Transform[] = ['imports'];
    if (/\.[cm]?tsx?$/.test(filename)) transforms.push('typescript');
    if (!/\.[cm]?ts$/.test(filename)) transforms.push('jsx');
    try {
      const options = {
        transforms,
        disableESTransforms: true,
        jsxRuntime: 'automatic',
        production: true,
      } as const;
      const code = transform(text, options).code.replace(/\bimport\.meta\b/g, '__importMeta');
      // In a block, a module may declare `require` or `__dirname` for itself.
      return compileFunction(`${/^"use strict";/.exec(code)?.[0] ?? ''}{${code}\n}`, wrapperNames, {
        filename,
      }) as () => void;
    } catch (error) {
      throw new Refusal('undrivable', `Assay cannot load ${path.basename(filename)}. ${String(error)}`);
    }
  }

  return (name) => load(name, own);
}

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A workspace's own package, or a file whose name is worked out as the code runs. */
function ownSourceOf(name: string, from: string): string | undefined {
  try {
    const file = createRequire(from).resolve(name);
    return path.isAbsolute(file) && !file.split(path.sep).includes('node_modules') ? file : undefined;
  } catch {
    return undefined;
  }
}

function loadPackage(name: string, from: string): ReturnType<ProjectLoader> {
  try {
    return { exports: createRequire(from)(name) };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (message.startsWith(`Cannot find module '${name}'`)) return undefined;
    throw unloadable.test(code) ? new Refusal('undrivable', `Assay cannot load ${name}. ${message}`) : error;
  }
}
