import { compileFunction } from 'node:vm';
import type { Transform } from 'sucrase';
import type { Conventions } from '../../conventions';
import type { Target } from '../../common/harness/protocol';
import type { BuildSource } from '../../common/building/runtime';
import { Refusal } from './errors';
import { compileModule, exportsName, importModule, type Environment } from './modules';
import type { ProjectPaths } from './project';

export interface ProgramMessage
  extends
    Pick<BuildSource, 'code' | 'mode' | 'nodeClasses' | 'whole' | 'observing'>,
    Pick<Conventions, 'standalone' | 'implicitImports'> {
  extension: 'js' | 'ts';
  entries: Target[];
  project?: ProjectPaths;
  /** By the name of each class that the code defines, the names that its constructor takes. */
  classes: Record<string, string[]>;
  /** What stands in a namespace or an object, and is called by its own name. */
  nested: { kind: 'function' | 'class'; name: string; scope: string[] }[];
}

type Scope = Record<string, unknown>;

/** Runs the program's top level, and gives what it defined under the names that were asked for. */
export type TopLevel = (environment: Environment) => Promise<Scope> | Scope;

const moduleSyntax = /^[ \t]*(import\s*[\s{*"']|export\b)|\bimport\.meta\b/m;

export async function compile(program: ProgramMessage): Promise<TopLevel> {
  const { extension, mode, code } = program;
  try {
    return await compileAs(program, false).catch((error: unknown) => {
      // JSX comes second, since it takes `<T>value` and `<T>(x) => x` for tags.
      if (!/<\/|\/>/.test(code)) throw error;
      return compileAs(program, true);
    });
  } catch (error) {
    const { message, stack = '', loc } = error as Error & { loc?: { line: number } };
    const line = Math.min(
      loc?.line ?? Number(/^solution\.\w+:(\d+)/.exec(stack)?.[1] ?? 1),
      code.split('\n').length,
    );
    // LeetCode reports a syntax error in JavaScript as a runtime error.
    const kind = extension === 'ts' || mode === 'check' ? 'compile' : undefined;
    throw new Refusal(
      kind,
      `solution.${extension}:${line}: SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, '')}`,
    );
  }
}

/** Strips types and the like, leaving every line where it was. */
async function transform(code: string, transforms: Transform[]): Promise<string> {
  const sucrase = await import('sucrase');
  const options = {
    disableESTransforms: true,
    preserveDynamicImport: true,
    jsxRuntime: 'automatic',
    production: true,
  } as const;
  return sucrase.transform(code, { transforms, ...options }).code;
}

/** An ordinary file with `import`, `export` or a top-level `await` runs as an ES module, and all else as a script. */
async function compileAs(program: ProgramMessage, hasJsx: boolean): Promise<TopLevel> {
  const { code, extension, standalone } = program;
  const filename = `solution.${extension}`;
  const transforms: Transform[] = [
    ...(extension === 'ts' ? ['typescript' as const] : []),
    ...(hasJsx ? ['jsx' as const] : []),
  ];
  const asModule = async (): Promise<TopLevel> =>
    // Without a transform this only parses, which gives a syntax error the line that the engine leaves out.
    compileModule(
      await transform(
        code,
        transforms.filter((it) => it !== 'imports'),
      ),
      filename,
      exposedNames(program),
    );
  const importsOrExports = moduleSyntax.test(code);
  if (standalone && importsOrExports) return asModule();

  if (importsOrExports || transforms.length > 0) transforms.push('imports');
  const script = transforms.length > 0 ? await transform(code, transforms) : code;
  try {
    let environment: Environment;
    const run = compileFunction(`${script}\n;return {${exposedNames(program)}};`, [], {
      filename,
      importModuleDynamically: (name: string) => importModule(name, environment),
    }) as () => Scope;
    return (given) => {
      environment = given;
      return withExports(run(), environment.module.exports);
    };
  } catch (error) {
    if (standalone && /\bawait\b/.test(code)) return asModule().catch(() => Promise.reject(error as Error));
    throw error;
  }
}

/** The fields of an object that holds what the code declares, whether it exports it or not. */
function exposedNames({ entries, nodeClasses, classes, nested }: ProgramMessage): string {
  const names = new Set([
    ...entries.map(({ owner, name }) => owner ?? name),
    ...nodeClasses.map(({ name }) => name),
    ...Object.keys(classes),
  ]);
  const isWord = (name: string): boolean => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name);
  const inner = nested
    .filter(({ name, scope }) => names.has(name) && [name, ...scope].every(isWord))
    .map(({ kind, name, scope }) => {
      const path = [...scope, name].join('.');
      return `${name}: ${kind === 'class' ? path : `(...args) => ${path}(...args)`}`;
    });
  const outer = [...names]
    .filter((name) => isWord(name) && !/^(default|delete|new|in)$/.test(name))
    .map((name) => `...(typeof ${name} !== 'undefined' && { ${name} })`);
  const readers = entries
    .filter(({ name, owner, isProperty }) => isProperty && !owner && isWord(name) && name !== 'default')
    .map(
      ({ name }) =>
        `'${readerOf(name)}': () => (typeof ${name} === 'undefined' ? globalThis.module?.exports.${name} : ${name})`,
    );
  return [...inner, ...outer, ...readers].join();
}

/** The name of the function that gives what a variable holds now, since a call may assign to it. */
export function readerOf(variable: string): string {
  return `$read ${variable}`;
}

function withExports(declared: Scope | undefined, exported: unknown): Scope {
  const whole = typeof exported === 'function' && { default: exported, [exported.name]: exported };
  return { ...whole, ...(exported as Scope), ...declared, [exportsName]: { ...(exported as Scope) } };
}
