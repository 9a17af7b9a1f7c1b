import { isPlain, solutionClassName } from '../languages/conventions';
import {
  classNamed,
  type ClassDefinition,
  type Definition,
  type FunctionDefinition,
} from '../languages/common/parsing/definitions';
import {
  definitionsOf,
  isMainName,
  onlyDefines,
  opensInput,
  readsInput,
} from '../languages/common/parsing/program';
import { findLanguage, knownLanguages, languageNamed } from '../languages/registry';
import { whyNoCalls } from '../languages/common/building/runtime';
import { schemaIn } from '../languages/sql/script';
import { calleeOf } from '../problem/arguments';
import { fitSignature, samplesOf, type Sample } from '../problem/fit-signature';
import { calledNames, functionNames } from '../problem/function-name';
import { ownDriver } from '../problem/meta-data';
import { isStaged, type Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import {
  plainName,
  typesOf,
  typesWithin,
  type Callable,
  type ClassSignature,
  type FunctionSignature,
  type Signature,
} from '../problem/signature';

const codecPairs = [
  ['serialize', 'deserialize'],
  ['encode', 'decode'],
] as const;

/** How to drive solutions: as the problem says, else as its template suggests, else as the solution itself does. */
export async function signatureOf(problem: Problem, program?: Program): Promise<Signature> {
  // A problem that was saved earlier may have kept a space that LeetCode put after the name.
  const { signature: saved } = problem;
  const stated = saved?.shape === 'function' ? { ...saved, name: saved.name.trim() } : saved;
  const templates = knownLanguages()
    .filter(({ syntax }) => syntax)
    .sort((a, b) => (a.typeRank ?? Infinity) - (b.typeRank ?? Infinity))
    .map(({ id }) => ({ language: id, code: problem.templates[id] ?? '' }))
    .filter(({ code }) => code.trim());
  if (stated?.shape === 'class') return checkedAgainst(stated, templates[0]);
  const language = program && languageNamed(program.language);
  if (stated?.shape === 'sql' && language && !language.queriesTables && !language.spelling?.frames)
    return { shape: 'unsupported', reason: `Assay cannot pass tables to code in ${language.name}.` };
  if (stated && !(stated.shape === 'function' && stated.provisional)) return stated;
  if ([...problem.examples, ...problem.cases].some(isStaged)) return { shape: 'stdin' };
  if (language?.queriesTables) return { shape: 'sql', schema: schemaIn(problem.task) };

  const samples = samplesOf([...problem.examples, ...problem.cases]);
  const written = program ? [program] : [];
  if (isPlain(problem)) {
    const named = await namedSignature(problem, [...written, ...templates]);
    if (named) return named;
    // Lines of text are what a script finds in its file, and no arguments of one of its helpers.
    const isText = samples.some(({ input }) => input.trim().includes('\n')) && !samples.some(isNamed);
    if (program && isText && opensInput(program) && !drivenClass(await definitionsOf(program), samples))
      return { shape: 'stdin' };
  }
  for (const source of [...templates, ...written]) {
    const signature = inferFrom(source, await definitionsOf(source), samples, stated);
    if (signature) return signature;
  }
  if (stated)
    return {
      shape: 'unsupported',
      reason: ownDriver,
    };
  if (program && onlyDefines(program))
    return { shape: 'unsupported', reason: whyNoCalls(languageNamed(program.language).name) };
  if (program && !samples.some(isNamed) && calledNames(problem).length === 0) return { shape: 'stdin' };
  return {
    shape: 'unsupported',
    reason: 'Neither a template nor the code has a function that takes these inputs.',
  };
}

/** An ordinary file as a module: its functions, those of its classes that need no arguments to make, and its classes. */
export function moduleSignatureOf(definitions: Definition[]): Extract<Signature, { shape: 'module' }> {
  const members = definitions.flatMap((definition): (FunctionSignature | ClassSignature)[] => {
    if (definition.kind === 'function') return isOffered(definition) ? [memberOf(definition)] : [];
    const isFree =
      definition.constructors.length === 0 || definition.constructors.some(({ required }) => required === 0);
    const offered = definition.methods.filter(isOffered);
    const functions = offered
      .filter(({ isMethod }) => isFree || !isMethod)
      .map((it) => memberOf(it, definition.name));
    return offered.some(({ isMethod }) => isMethod)
      ? [...functions, classSignatureOf(definition)]
      : functions;
  });
  return { shape: 'module', members };
}

/** The signature of the functions that a plain problem names, as the first source that defines each declares it. */
async function namedSignature(problem: Problem, sources: Program[]): Promise<Signature | undefined> {
  const [first] = sources;
  if (!first || !findLanguage(first.language)?.syntax) return undefined;
  const outlines = await Promise.all(
    sources.map(async (it) => ({ ...it, definitions: await definitionsOf(it) })),
  );
  const cases = [...problem.examples, ...problem.cases];
  if (outlines.some(({ definitions }) => drivenClass(definitions, samplesOf(cases)))) return undefined;
  const functionsNamed = (definitions: Definition[], name: string): FunctionDefinition[] =>
    definitions
      .flatMap((it) => (it.kind === 'class' ? it.methods : it))
      .filter((it) => plainName(it.name) === plainName(name));
  // A call of a class makes an argument.
  const isClass = (name: string): boolean =>
    outlines.some(
      ({ definitions }) => classNamed(definitions, name) && functionsNamed(definitions, name).length === 0,
    );
  const names = functionNames(problem).filter((name) => !isClass(name));
  const areCalls = cases.some(({ input }) => names.includes(calleeOf(input) ?? ''));

  const members = names.map((name): Signature => {
    const own = names.length > 1 ? cases.filter(({ input }) => calleeOf(input) === name) : cases;
    const samples = samplesOf(own);
    for (const { code, definitions } of outlines) {
      // Several classes may have a method of this name, and the examples say whose is meant.
      const owner = definitions.find(
        (it) =>
          it.kind === 'class' &&
          functionsNamed([it], name).length > 0 &&
          own.some(({ input }) => input.split(/\W/).includes(it.name)),
      );
      const entry = likeliestEntry(functionsNamed(owner ? [owner] : definitions, name), code, samples);
      const signature = entry && fitSignature(entry, { samples, code });
      if (signature)
        return owner && signature.shape === 'function' ? { ...signature, owner: owner.name } : signature;
    }
    return fitSignature(undeclared(name, samples), { samples, code: '' });
  });
  // A task may name the function of a program that reads standard input.
  if (!areCalls && !samplesOf(cases).some(isNamed) && readsInput(first)) return undefined;
  const functions = members.filter((member) => member.shape === 'function');
  if (functions.length < members.length) return members.find(({ shape }) => shape !== 'function');
  return functions.length > 1 ? { shape: 'module', members: functions } : functions[0];
}

/** A function that no definition shows. It may be made at run time, and if not, calling it says so. */
function undeclared(name: string, samples: Sample[]): Callable & { required: number } {
  const count = Math.max(0, ...samples.map(({ args }) => args?.length ?? 1));
  const params = Array.from({ length: count }, (_, at) => ({
    name: samples.find(({ args }) => args?.[at]?.name)?.args?.[at]?.name ?? `input${at + 1}`,
    type: { kind: 'unknown' } as const,
  }));
  return { name, params, returns: { kind: 'unknown' }, required: 0 };
}

function inferFrom(
  source: Program,
  definitions: Definition[],
  samples: Sample[],
  stated?: FunctionSignature,
): Signature | undefined {
  const driven = drivenClass(definitions, samples);
  if (driven) return classSignatureOf(driven, samples);
  const solution = classNamed(definitions, solutionClassName);
  const codec = solution?.methods.length ? undefined : roundTripOf(definitions, samples, source.code);
  if (codec) return codec;

  const functions = definitions.filter((definition) => definition.kind === 'function');
  const methods = definitions.flatMap((definition) =>
    definition.kind === 'class' ? definition.methods : [],
  );
  const candidates = [solution?.methods ?? [], functions, stated ? [] : methods]
    .map((group) => group.filter(isOffered))
    .find((group) => group.length > 0);
  const entry = candidates && likeliestEntry(candidates, source.code, samples, stated);
  if (!entry) return undefined;
  const signature = fitSignature(entry, { samples, stated, code: source.code });
  const looksCalled =
    samples.some(isNamed) ||
    (solution?.methods.includes(entry) && signature.shape === 'function' && !hasMain(definitions));
  return !stated && !looksCalled && readsInput(source) ? { shape: 'stdin' } : signature;
}

/** A class's metaData hides an interface of LeetCode's own, and may list an array's size, which only C takes. */
async function checkedAgainst(stated: ClassSignature, template?: Program): Promise<Signature> {
  const declared = template && classNamed(await definitionsOf(template), stated.name)?.constructors[0];
  if (!declared) return stated;
  const type = declared.params.flatMap((param) => typesWithin(param.type)).find((it) => it.kind === 'opaque');
  if (type)
    return {
      shape: 'unsupported',
      reason: `${stated.name} takes a ${type.text}, which only LeetCode can supply.`,
    };
  return { ...stated, params: stated.params.slice(0, declared.params.length) };
}

function drivenClass(definitions: Definition[], [sample]: Sample[]): ClassDefinition | undefined {
  const [names, args] = sample?.args?.map(({ value }) => value) ?? [];
  if (!Array.isArray(names) || !Array.isArray(args) || typeof names[0] !== 'string') return undefined;
  const name = plainName(names[0]);
  return definitions
    .filter((definition) => definition.kind === 'class')
    .find((it) => plainName(it.name) === name);
}

function classSignatureOf(definition: ClassDefinition, samples: Sample[] = []): ClassSignature {
  const lists = samples[0]?.args?.[1]?.value;
  const count = Array.isArray(lists) && Array.isArray(lists[0]) ? lists[0].length : undefined;
  const constructor =
    definition.constructors.find(({ params }) => params.length === count) ?? definition.constructors.at(-1);
  const called = samples
    .flatMap(({ args }) => [args?.[0]?.value].flat())
    .flatMap((name) => (typeof name === 'string' ? plainName(name) : []));
  const isDrivable = (method: Callable): boolean => typesOf(method).every(({ kind }) => kind !== 'opaque');
  const methods = definition.methods.filter(
    (it) => called.includes(plainName(it.name)) || (isOffered(it) && isDrivable(it)),
  );
  return {
    shape: 'class',
    name: definition.name,
    params: constructor?.params ?? [],
    methods: methods.map(callableOf),
  };
}

function roundTripOf(definitions: Definition[], samples: Sample[], code: string): Signature | undefined {
  const classes = definitions.filter((definition) => definition.kind === 'class');
  const functions = definitions.filter((definition) => definition.kind === 'function');
  for (const { name, methods } of [...classes, { name: 'Codec', methods: functions }]) {
    for (const [encode, decode] of codecPairs) {
      const [first, second] = [encode, decode].map((wanted) =>
        methods.find((it) => plainName(it.name) === wanted),
      );
      const fitted = first && second && fitSignature(first, { samples, code });
      if (fitted?.shape === 'function')
        return { shape: 'round-trip', name, params: fitted.params, encode, decode };
    }
  }
  return undefined;
}

/** The one with the stated name, or the examples' parameters, that no other calls. */
function likeliestEntry(
  candidates: FunctionDefinition[],
  code: string,
  samples: Sample[],
  stated?: Callable,
): FunctionDefinition | undefined {
  const args = samples[0]?.args ?? [];
  const isCalled = (callee: FunctionDefinition): boolean =>
    candidates.some(
      (caller) =>
        caller !== callee && code.slice(caller.range.start, caller.range.end).includes(`${callee.name}(`),
    );
  const score = (it: FunctionDefinition): number =>
    8 * Number(it.name === stated?.name) +
    4 * Number(it.params.length > 0 && it.params.every(({ name }) => args.some((arg) => arg.name === name))) +
    2 * Number(it.required <= args.length && args.length <= it.params.length) +
    3 * Number(!isCalled(it));
  return candidates.toSorted((a, b) => score(b) - score(a))[0];
}

function isOffered({ isPublic, name }: FunctionDefinition): boolean {
  return isPublic && !isMainName(name);
}

function hasMain(definitions: Definition[]): boolean {
  return definitions
    .flatMap((it) => (it.kind === 'class' ? it.methods : it))
    .some(({ name }) => isMainName(name));
}

function isNamed({ args }: Sample): boolean {
  return args?.some(({ name }) => name) ?? false;
}

function memberOf(definition: FunctionDefinition, owner?: string): FunctionSignature {
  const changesArgument = definition.returns.kind === 'void' && definition.params[0]?.type.kind === 'array';
  return {
    shape: 'function',
    ...callableOf(definition),
    ...(owner && { owner }),
    ...(changesArgument && { output: { param: 0 } }),
  };
}

function callableOf({ name, params, returns }: Callable): Callable {
  return { name, params, returns };
}
