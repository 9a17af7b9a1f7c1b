import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { SourceTextModule, SyntheticModule, type Module } from 'node:vm';

type Scope = Record<string, unknown>;

/** What a program's top level is run in. */
export interface Environment {
  /** Where the program takes itself to be. */
  file: string;
  /** Whether it was started, as against imported. */
  isMain: boolean;
  module: { exports: unknown };
  /** Gives the exports of whatever the program requires or imports. */
  load(name: string): unknown;
}

/** Where a program's scope holds what it exports. */
export const exportsName = '__exports';
const declaredName = '__declared';
const commonJsGlobals = ['require', 'module', 'exports', '__filename', '__dirname'];

/** @param exposed The fields of an object that holds what the judge wants of the module's own scope. */
export function compileModule(
  code: string,
  filename: string,
  exposed: string,
): (environment: Environment) => Promise<Scope> {
  let environment: Environment;
  const module = new SourceTextModule(`${code}\n;export const ${declaredName} = {${exposed}};`, {
    identifier: filename,
    importModuleDynamically: (name) => importModule(name, environment),
    initializeImportMeta(meta) {
      const { file, isMain } = environment;
      Object.assign(meta, {
        url: pathToFileURL(file).href,
        filename: file,
        dirname: path.dirname(file),
        main: isMain,
      });
    },
  });
  // TypeScript with `import` and `export` is as often compiled to CommonJS.
  const mayBeCommonJs = filename.endsWith('.ts') && !code.includes('import.meta');
  return async (given) => {
    environment = given;
    if (!mayBeCommonJs) for (const name of commonJsGlobals) Reflect.deleteProperty(globalThis, name);
    await module.link((name) => importModule(name, environment));
    await module.evaluate();
    const exported = module.namespace as Scope;
    const { [declaredName]: declared, ...all } = { ...(environment.module.exports as Scope), ...exported };
    // A file that imports this one back has been handed the empty object.
    Object.defineProperty(Object.assign(environment.module.exports as Scope, all), '__esModule', {
      value: true,
    });
    return { ...all, ...(declared as Scope), [exportsName]: all };
  };
}

export async function importModule(name: string, environment: Environment): Promise<Module> {
  const loaded = environment.load(name) as Scope;
  const isModule = loaded.__esModule === true || Object.prototype.toString.call(loaded) === '[object Module]';
  const exports = { ...loaded, ...(!(isModule && 'default' in loaded) && { default: loaded }) };
  const module = new SyntheticModule(Object.keys(exports), () => {
    for (const [key, value] of Object.entries(exports)) module.setExport(key, value);
  });
  await module.link(() => module);
  await module.evaluate();
  return module;
}
