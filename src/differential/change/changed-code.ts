// Which definitions a change touches. This chooses what is run, and judges nothing.
import { diffArrays } from 'diff';
import {
  classNamed,
  descendantsOf,
  type ClassDefinition,
  type FunctionDefinition,
} from '../../languages/common/parsing/definitions';
import { isMainName } from '../../languages/common/parsing/program';
import { withTree } from '../../languages/common/parsing/parser';
import { languageNamed, languageOfFile } from '../../languages/registry';
import type { Place, Snapshot } from '../../problem/snapshot';
import { isTestFile } from '../../runners/table';
import type { Versions } from '../../workspace/base';
import { isOffered } from '../translation/counterparts';
import { linesOf, parseProgram, textOf, wordsIn, type ParsedProgram } from '../translation/parsed-program';

export type SourceFile = ParsedProgram & { place: Place };

/** A source that the change touches, or that calls what is private to one. */
export interface ChangedCode {
  path: string;
  before?: SourceFile;
  after?: SourceFile;
  /** The new and the edited lines, apart from comments, counted from 1. */
  lines: number[];
  /** The definitions to compare: those that changed, and the nearest public callers of the private ones. */
  targets: Member[];
}

/** A function, a method or a constant. */
export interface Member {
  name: string;
  /** `Class.method` for a method, and the class's name for a constructor. */
  label: string;
  isPublic: boolean;
  lines: [first: number, last: number];
  definition: FunctionDefinition;
  words: Set<string>;
}

const mostCallers = 6;
const mostCallingFiles = 3;

export async function changedCodeIn(versions: Versions): Promise<ChangedCode[]> {
  const all: ChangedCode[] = [];
  for (const path of versions.changed.filter(isCode)) {
    const code = await readChange(path, versions);
    if (code) all.push(code);
  }
  for (const { path, targets, before: old, after: fresh } of [...all]) {
    // Only its callers can show what has become of a private function, or of a method that has gone.
    const hidden = [
      ...targets.filter((it) => !it.isPublic && it.label === it.name).map(({ name }) => name),
      ...(old?.definitions ?? []).flatMap((it) =>
        it.kind === 'class' && fresh ? removedMethodsOf(it, fresh) : [],
      ),
    ];
    for (const caller of filesNaming(hidden, path, versions.after).slice(0, mostCallingFiles)) {
      const [before, after] = [
        await sourceAt(caller, versions.before),
        await sourceAt(caller, versions.after),
      ];
      if (!before || !after) continue;
      const own = all.find((it) => it.path === caller) ?? {
        path: caller,
        before,
        after,
        lines: [],
        targets: [],
      };
      const labels = own.targets.map(({ label }) => label);
      own.targets.push(...callersOf(hidden, membersOf(before)).filter((it) => !labels.includes(it.label)));
      if (!all.includes(own) && own.targets.length > 0) all.push(own);
    }
  }
  return all;
}

/** The other sources that seem to import a file, and hold one of these words. */
export function filesNaming(words: string[], file: string, project: Snapshot): string[] {
  const { modules } = languageOfFile(file) ?? {};
  if (words.length === 0 || !modules) return [];
  return project.files().filter((path) => {
    if (path === file || languageOfFile(path)?.modules !== modules || !isCode(path)) return false;
    const text = project.read(path) ?? '';
    return (
      words.some((it) => text.includes(it) && wordsIn(text).includes(it)) &&
      modules.imports({ path, text }, project, path).includes(file)
    );
  });
}

export function isCode(file: string): boolean {
  return languageOfFile(file)?.runtime !== undefined && !isTestFile(file) && !file.endsWith('.d.ts');
}

export function membersOf(program: ParsedProgram): Member[] {
  const member = (definition: FunctionDefinition, label: string, isPublic: boolean): Member => ({
    ...{ name: definition.name, label, isPublic, definition },
    lines: linesOf(program, definition),
    words: new Set(wordsIn(textOf(program, definition))),
  });
  const functions = program.definitions.flatMap((it) =>
    it.kind === 'function'
      ? member(it, it.name, isOffered(it))
      : [
          ...it.constructors.map((own) => member({ ...own, name: it.name }, it.name, !it.isInternal)),
          ...it.methods.map((own) => member(own, `${it.name}.${own.name}`, !it.isInternal && isOffered(own))),
        ],
  );
  const variables = program.variables
    .filter(({ name }) => !program.definitions.some((it) => it.name === name))
    .map((it) => member(it, it.owner ? `${it.owner}.${it.name}` : it.name, it.isPublic));
  return [...functions, ...variables];
}

/** The methods that a class no longer defines, if it is still there. */
export function removedMethodsOf(was: ClassDefinition | undefined, after: ParsedProgram): string[] {
  const now = was && classNamed(after.definitions, was.name);
  return now
    ? was.methods.map(({ name }) => name).filter((name) => !now.methods.some((it) => it.name === name))
    : [];
}

export function holds({ lines: [first, last] }: Member, line: number): boolean {
  return first <= line && line <= last;
}

export async function sourceAt(path: string, snapshot: Snapshot): Promise<SourceFile | undefined> {
  const [code, language, place] = [snapshot.read(path), languageOfFile(path)?.id, { snapshot, path }];
  return code === undefined || !language
    ? undefined
    : { ...(await parseProgram({ language, code, place })), place };
}

/** Nothing where only comments, blank lines or its own tests changed. */
async function readChange(path: string, versions: Versions): Promise<ChangedCode | undefined> {
  const [before, after] = [await sourceAt(path, versions.before), await sourceAt(path, versions.after)];
  const parts = diffArrays(codeLinesOf(before), codeLinesOf(after), {
    comparator: (a, b) => a.text === b.text,
  });
  const [removed = [], lines = []] = (['removed', 'added'] as const).map((kind) =>
    parts.flatMap((part) => (part[kind] ? part.value.map(({ line }) => line) : [])),
  );
  if (before && after && removed.length + lines.length === 0) return undefined;
  if (!before || !after) return { path, before, after, lines, targets: [] };

  const [old, fresh] = [await touchedIn(before, removed), await touchedIn(after, lines)];
  const labels = new Set([...old.members, ...fresh.members].map(({ label }) => label));
  const members = membersOf(before);
  const edited = members.filter(({ label }) => labels.has(label));
  const unseen = [...edited, ...fresh.members].filter(
    (it) => !it.isPublic || it.definition.access === 'field',
  );
  const callers = callersOf([...unseen.map(({ name }) => name), ...old.names, ...fresh.names], members);
  const targets = [...new Set([...edited, ...callers])].filter(
    // A private constant is no behaviour. Its users show what it does.
    ({ name, isPublic, definition }) => !isMainName(name) && (isPublic || definition.access !== 'field'),
  );
  return { path, before, after, lines, targets };
}

function codeLinesOf(program?: ParsedProgram): { text: string; line: number }[] {
  if (!program) return [];
  const { code, bare } = program;
  const tests = languageNamed(program.language).modules?.testsWithin?.(code) ?? '';
  const start = code.indexOf(tests);
  return (bare.slice(0, start) + tests.replace(/.+/g, '') + bare.slice(start + tests.length))
    .split('\n')
    .map((text, at) => ({ text: text.trimEnd(), line: at + 1 }))
    .filter(({ text }) => text);
}

/** The members that hold these lines, and the names on those that none holds, such as imports. */
async function touchedIn(
  program: ParsedProgram,
  lines: number[],
): Promise<{ members: Member[]; names: string[] }> {
  const members = membersOf(program).filter((it) => lines.some((line) => holds(it, line)));
  const outside = new Set(lines.filter((line) => !members.some((it) => holds(it, line))));
  const { syntax } = languageNamed(program.language);
  if (!syntax || outside.size === 0) return { members, names: [] };
  const names = await withTree(syntax.grammar, program.code, (root) =>
    descendantsOf(root, 'identifier', 'shorthand_property_identifier_pattern')
      .filter(({ startPosition }) => outside.has(startPosition.row + 1))
      .map(({ text }) => text),
  );
  return { members, names };
}

/** The nearest public members that lead to these names. Where there are none, the private ones that do. */
function callersOf(names: string[], members: Member[]): Member[] {
  const reached = new Set<Member>();
  // The set grows while it is read, so the nearest come first.
  const wanted = new Set(names);
  for (const name of wanted)
    for (const member of members.filter((it) => it.name !== name && it.words.has(name))) {
      reached.add(member);
      if (!member.isPublic || member.definition.access === 'field') wanted.add(member.name);
    }
  const offered = [...reached].filter(({ isPublic }) => isPublic);
  return (offered.length > 0 ? offered : [...reached]).slice(0, mostCallers);
}
