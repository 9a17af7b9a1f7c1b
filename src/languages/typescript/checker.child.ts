// Finds the type errors in the first of the files that it is sent. See compile-server.ts.
import path from 'node:path';
import { createInterface } from 'node:readline';
import ts from 'typescript';

const types = path.join(__dirname, 'types');
const nodeTypes = path.join(types, 'node', 'index.d.ts');
const mostErrors = 20;
const options: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.Preserve,
  allowImportingTsExtensions: true,
  noEmit: true,
  skipLibCheck: true,
  strict: false,
  types: [],
};
/** The codes of the errors that say that a module, or its declarations, cannot be found. */
const missingModule = [2307, 2664, 2732, 2792, 2875, 2882, 7016];
const missingName = [2304, 2552];
/** The codes for names that a project supplies unseen: namespaces such as JSX, and a test runner's globals. */
const ambientName = [2503, 2582, 2593, 2686];

/** The part of the browser's and Node's declarations that most code uses. */
const printing = {
  '/assay-console.d.ts':
    "declare var console: Record<'log' | 'error' | 'warn', (...data: unknown[]) => void>;",
};

/** The declarations are parsed once. */
const declarations = new Map<string, ts.SourceFile | undefined>();

/** The project's settings are unknown, so code is wrong only if it is so both with `strict` and without. */
function errorsIn(files: Record<string, string>, supplied: Set<string>): string[] {
  const [[solution, code] = ['', ''], ...others] = Object.entries(files);
  for (const name of [solution, `${solution}x`]) {
    const sources = { ...Object.fromEntries(others), [name]: code };
    // The declarations of the browser and Node take a second to read, and much code needs neither.
    const alone = programOf({ ...sources, ...printing }, { lib: ['lib.esnext.d.ts'] });
    if (alone.getSyntacticDiagnostics(alone.getSourceFile(name)).length > 0) continue;
    const doubts = Object.keys(sources).flatMap((it) =>
      alone.getSemanticDiagnostics(alone.getSourceFile(it)),
    );
    if (doubts.every((it) => isAbout(supplied, it))) return [];
    const faultsWith = (settings: ts.CompilerOptions): ts.Diagnostic[] =>
      faultsIn(programOf(sources, settings, nodeTypes), name, supplied);
    const faults = faultsWith({});
    const isWrong = faults.length > 0 && faultsWith({ strict: true }).length > 0;
    return isWrong ? faults.slice(0, mostErrors).map(describe) : [];
  }
  // The harness reports a syntax error.
  return [];
}

function wantedBy(files: Record<string, string>, offered: Set<string>): string[] {
  const host = {
    fileExists: (name: string) => name in files || offered.has(name),
    readFile: () => undefined,
  };
  const imported = Object.entries(files).flatMap(([file, text]) =>
    ts
      .preProcessFile(text)
      .importedFiles.flatMap(
        ({ fileName }) =>
          ts.resolveModuleName(fileName, file, options, host).resolvedModule?.resolvedFileName ?? [],
      ),
  );
  return [...new Set(imported)].filter((file) => !(file in files));
}

function faultsIn(program: ts.Program, name: string, supplied: Set<string>): ts.Diagnostic[] {
  const all = program.getSemanticDiagnostics(program.getSourceFile(name));
  const isUnseen = (it: ts.Diagnostic): boolean => missingModule.includes(it.code) || isAbout(supplied, it);
  const lacksModule = all.some(isUnseen);
  return (
    all
      .filter((it) => !isUnseen(it) && !ambientName.includes(it.code))
      // What is inferred from a module that cannot be seen comes out as `unknown` or `{}`.
      .filter((it) => !lacksModule || !/\bunknown\b|\{\}/.test(messageOf(it)))
  );
}

/** Whether all that an error says is that one of these names cannot be found. */
function isAbout(names: Set<string>, { code, file, start = 0, length = 0 }: ts.Diagnostic): boolean {
  return missingName.includes(code) && names.has(file?.text.slice(start, start + length) ?? '');
}

function programOf(
  sources: Record<string, string>,
  settings: ts.CompilerOptions,
  ...declared: string[]
): ts.Program {
  const host: ts.CompilerHost = {
    getSourceFile(name, version) {
      const own = sources[name];
      if (own !== undefined) return ts.createSourceFile(name, own, version);
      if (!declarations.has(name)) {
        const text = ts.sys.readFile(name);
        declarations.set(name, text === undefined ? undefined : ts.createSourceFile(name, text, version));
      }
      return declarations.get(name);
    },
    fileExists: (name) =>
      name in sources || (path.normalize(name).startsWith(types) && ts.sys.fileExists(name)),
    readFile: (name) => sources[name],
    writeFile() {},
    getDefaultLibFileName: (given) => path.join(types, 'lib', ts.getDefaultLibFileName(given)),
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  };
  return ts.createProgram([...Object.keys(sources), ...declared], { ...options, ...settings }, host);
}

function describe(fault: ts.Diagnostic): string {
  const { line = 0, character = 0 } = fault.file?.getLineAndCharacterOfPosition(fault.start ?? 0) ?? {};
  return `solution.ts:${line + 1}:${character + 1}: error TS${fault.code}: ${messageOf(fault)}`;
}

function messageOf({ messageText }: ts.Diagnostic): string {
  return ts.flattenDiagnosticMessageText(messageText, '\n');
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const { offered = '', supplied = '', ...files } = JSON.parse(line) as Record<string, string>;
  const wanted = wantedBy(files, new Set(offered.split('\n')));
  const errors = wanted.length > 0 ? [] : errorsIn(files, new Set(supplied.split('\n')));
  console.log(JSON.stringify({ outputs: {}, wanted, errors }));
});
