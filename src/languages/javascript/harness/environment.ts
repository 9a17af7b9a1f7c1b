import lodash from 'lodash';
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { Readable } from 'node:stream';
import { runInThisContext } from 'node:vm';
import type { NodeClass } from '../../common/harness/node-classes';
import { onRequest, preloaded } from '../data-structures';
import { Refusal } from './errors';
import type { Environment } from './modules';
import type { ProgramMessage } from './program';
import { projectLoader, type ProjectLoader } from './project';
import { prepareWholeProgram } from './whole-program';

const packages = new Map<string, unknown>([
  ['lodash', lodash],
  ['datastructures-js', Object.assign({}, ...Object.values({ ...preloaded, ...onRequest }))],
  ...Object.entries({ ...preloaded, ...onRequest }).map(
    ([name, exports]) => [`@datastructures-js/${name}`, exports] as const,
  ),
]);
const requireBuiltin = createRequire(__filename);

// Standard input carries requests, so it is not the program's. Making these loads Node's streams, so it is done early.
const noInput = Readable.from([]);
const filesWithoutInput = {
  ...fs,
  readFileSync(file: fs.PathOrFileDescriptor, encoding?: BufferEncoding): string | Buffer {
    if (file !== 0 && file !== '/dev/stdin') return fs.readFileSync(file, encoding);
    return encoding ? '' : Buffer.alloc(0);
  },
};

/** Makes globals of what LeetCode supplies, so that a solution may declare the same names again. */
export async function installEnvironment(program: ProgramMessage): Promise<Environment> {
  const isWhole = program.mode === 'stdin';
  const file = program.project?.file ?? path.resolve(`solution.${program.extension}`);
  const module = { exports: {} };
  const fromProject = program.project && (await projectLoader(program.project, module));
  // Code that is called has been imported by another program, and must not take itself for the one that was started.
  process.argv = [process.execPath, isWhole ? file : __filename];
  const files = program.whole ? prepareWholeProgram(program.whole) : filesWithoutInput;
  const require = Object.assign(
    (name: string) => (/^(node:)?fs$/.test(name) ? files : load(name, program, fromProject)),
    {
      main: isWhole ? module : undefined,
    },
  );
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require,
    __filename: file,
    __dirname: path.dirname(file),
  });
  if (program.implicitImports) Object.assign(globalThis, { _: lodash }, ...Object.values(preloaded));
  for (const description of program.nodeClasses) {
    const made = nodeClass(description);
    Object.assign(globalThis, { [description.name]: made }, description.name === 'Node' && { _Node: made });
  }
  if (!isWhole) Object.defineProperty(process, 'stdin', { value: noInput });
  return { file, isMain: isWhole, module, load: require };
}

function load(name: string, { standalone }: ProgramMessage, fromProject?: ProjectLoader): unknown {
  if (isBuiltin(name)) return requireBuiltin(name);
  const found = fromProject?.(name);
  if (found) return found.exports;
  if (packages.has(name)) return packages.get(name);
  throw new Refusal(standalone ? 'undrivable' : undefined, `Error: Cannot find module '${name}'`);
}

/** Compiled, since solutions call it in their inner loops. */
function nodeClass({ name, fields }: NodeClass): unknown {
  const defaults = { integer: '0', boolean: 'false', node: 'null', nodes: '[]' };
  const params = fields.map((field) => `${field.name} = ${defaults[field.type]}`);
  const body = fields.map((field) => `this.${field.name} = ${field.name};`);
  return runInThisContext(`(function ${name}(${params.join()}) { ${body.join(' ')} })`);
}
