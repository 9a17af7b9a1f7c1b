// Writes some of the compared calls as a test file, with the code that writes a call for the debugger.
import camelCase from 'lodash/camelCase';
import snakeCase from 'lodash/snakeCase';
import upperFirst from 'lodash/upperFirst';
import Mustache from 'mustache';
import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Builder } from '../../judge/builder';
import type { Standalone, Variable } from '../../languages/common/writing/standalone';
import type { TestFiles } from '../../languages/common/writing/test-files';
import { conventions } from '../../languages/conventions';
import { languageNamed } from '../../languages/registry';
import { assetPath } from '../../paths';
import type { Program } from '../../problem/program';
import { itemType, typesWithin, type ValueType } from '../../problem/signature';
import type { Place } from '../../problem/snapshot';
import { formatValue } from '../../problem/values';
import { runsAsTest, suitesOf } from '../../runners/table';
import { shortened } from '../../wording';
import type { KeptCall } from './kept-calls';
import type { Offered } from './matching';
import { functionsIn } from './parsed-program';
import { argumentsFor, callableFor } from './routine';
import { leavesOf } from './types';
import type { Unit } from './unit';

export interface SavedTests {
  path: string;
  text: string;
  count: number;
  /** The share of the statements that the calls ran, which the tests still run. */
  share: number;
}

interface Writer {
  standalone: Standalone;
  testFiles: TestFiles;
  isDynamic: boolean;
}

const unknown: ValueType = { kind: 'unknown' };
const plainKinds = /^(integer|long|double|boolean|string|character|array|void)$/;
const dynamicKinds = /^(unknown|optional|tuple|map|record)$/;
/** Literals of these need a cast or a suffix. */
const narrowTypes = /\b([sS]hort|s?[bB]yte|[fF]loat|decimal|f32|U\w+)\b|\[\w+(; \w+)?\]\w|\*/;

/**
 * Nothing where none of the calls can be written in the language.
 *
 * @param about Ends the first sentence of the file, after "Calls on which FILE".
 */
export async function savedTests(
  builder: Builder,
  translation: Program & { place: Place },
  calls: KeptCall[],
  signal?: AbortSignal,
  about = 'agreed with its original',
): Promise<SavedTests | undefined> {
  const { standalone, testFiles, semantics } = languageNamed(translation.language);
  if (!standalone || !testFiles) return undefined;
  const writer = { standalone, testFiles, isDynamic: semantics?.isDynamic === true };
  const written = calls.flatMap((call) => {
    const statements = statementsOf(call, writer);
    return statements ? { ...call, written: statements } : [];
  });
  const steady = await steadyAmong(written, builder, translation, signal);
  const reached = new Set<number>();
  const chosen = steady.filter(({ unit, statements }, at) => {
    const before = reached.size;
    for (const statement of statements) reached.add(statement);
    return reached.size > before || steady.findIndex((it) => it.unit === unit) === at;
  });
  if (chosen.length === 0) return undefined;

  const { snapshot, path: own } = translation.place;
  const path = testFiles.pathFor(own);
  const tests = chosen.map(({ unit, input, written: statements }, at) => {
    const name = `${unit.entry.translation.name} ${chosen.slice(0, at + 1).filter((it) => it.unit.entry.translation.name === unit.entry.translation.name).length}`;
    const title = JSON.stringify(shortened(unit.describe(input), 100).replace(/\s+/g, ' '));
    return {
      title,
      statements,
      snakeName: snakeCase(name),
      camelName: camelCase(`test ${name}`),
      pascalName: upperFirst(camelCase(name)),
    };
  });
  const withTest = snapshot.with([{ path, after: '' }]);
  const [stem, file] = [posix.parse(own).name, posix.relative(posix.dirname(path), own)];
  const view = {
    ...testFiles.viewOf?.({
      ...translation,
      used: chosen.map(({ unit: { entry } }) => entry.translation),
      runner: runsAsTest(path, withTest) ? suitesOf([path], withTest)[0]?.runner.name : undefined,
      statements: tests.flatMap((it) => it.statements).join('\n'),
    }),
    file,
    about: `Calls on which ${file} ${about}.`,
    pascalStem: upperFirst(camelCase(stem)),
    testStem: posix.parse(path).name,
    packageLine: /^package [\w.]+;?/m.exec(translation.code)?.[0],
    tests,
  };
  const template = await readFile(assetPath('languages', testFiles.template), 'utf8');
  const all = new Set(calls.flatMap(({ statements }) => statements)).size;
  return {
    path,
    text: Mustache.render(template, view, {}, { escape: String }),
    count: tests.length,
    share: all > 0 ? reached.size / all : 1,
  };
}

/** The calls that give the same in one plain process, where the clock runs and chance has no seed. */
async function steadyAmong<Call extends KeptCall>(
  calls: Call[],
  builder: Builder,
  program: Program,
  signal?: AbortSignal,
): Promise<Call[]> {
  const units = [...new Set(calls.map(({ unit }) => unit))];
  if (!units[0]) return [];
  const { runner } = await builder.build(
    program,
    { shape: 'module', members: units.map((it) => it.memberFor('translation')) },
    { conventions: conventions.file, definitions: units[0].programs.translation.definitions, signal },
  );
  if (!runner) return [];
  const repeating = async (some: Call[]): Promise<Call[]> => {
    await runner.restart();
    const inputs = some.map(({ unit, input }) => unit.inputFor('translation', input) ?? []);
    const results = await runner.run(inputs, { signal });
    return some.filter(({ actual }, at) => {
      const again = results[at];
      return again?.ok && actual.ok
        ? formatValue(again.output) === formatValue(actual.output)
        : again?.ok === actual.ok;
    });
  };
  // Tests may run in any order, so none may depend on what another has left.
  return repeating((await repeating(calls)).reverse())
    .then((it) => it.reverse())
    .finally(() => runner.close());
}

/** Nothing for a call with a value that the language's literals do not cover. */
function statementsOf(
  { unit, input, actual }: KeptCall,
  { standalone, testFiles, isDynamic }: Writer,
): string[] | undefined {
  const steps = unit.callsOf(input);
  const isWritable = ({ value, type, declared }: Omit<Variable, 'name'>, isArgument: boolean): boolean =>
    typesWithin(type).every(
      (it) =>
        plainKinds.test(it.kind) || (isDynamic && dynamicKinds.test(it.kind) && isPlain(it, isArgument)),
    ) &&
    (isDynamic || (!narrowTypes.test(declared) && !leavesOf(value).includes(null))) &&
    leavesOf(value).every(
      (it) => typeof it !== 'bigint' && !/^(NaN|-?Infinity)$|\\[ubf]/.test(formatValue(it)),
    ) &&
    formatValue(value).length < 400;
  const statements: string[] = [];
  let isChecked = false;
  for (const [at, { routine, args }] of steps.entries()) {
    const own = routine.translation;
    const isConstructor = unit.methods !== undefined && at === 0;
    const { params } = callableFor(routine, 'translation', unit.programs);
    const values = argumentsFor(routine, 'translation', unit.programs, args) ?? [];
    const variables = values.map((value, index): Variable => ({
      name: `${/^[a-z]\w*$/i.test(params[index]?.name ?? '') ? params[index]?.name : `argument${index}`}${at + 1}`,
      ...{ value, type: params[index]?.type ?? unknown, declared: own.declared.params[index] ?? '' },
    }));
    const isOutOfReach =
      (!isConstructor && (!own.isPublic || own.isOperator)) ||
      own.isInternal ||
      own.adopts ||
      own.chains ||
      (own.isAsync && !isDynamic) ||
      (own.positional !== undefined && own.positional < values.length);
    if (isOutOfReach || params.some(({ rest }) => rest) || !variables.every((it) => isWritable(it, true)))
      return undefined;
    const isStatic = own.owner !== undefined && !own.isMethod;
    const kind = isConstructor ? 'constructor' : unit.methods || isStatic ? 'method' : 'function';
    const owner = isConstructor ? unit.entry.translation.name : own.owner;
    const name = isConstructor ? constructorNameOf(own, unit) : own.name;
    const call = standalone
      .call({ kind, name, owner, args: variables })
      .replace(/^instance\./, (it) => (isStatic ? `${own.owner}${testFiles.scopeSign ?? '.'}` : it))
      .replace(/\(\)$/, (it) => (own.access ? '' : it));
    statements.push(...variables.map((it) => standalone.declare(it)));
    if (isConstructor) {
      if (!actual.ok && steps.length === 1) return undefined;
      statements.push(call);
    } else if (!actual.ok) {
      if (at === steps.length - 1) return [...statements, ...testFiles.expectError(call, own)];
      statements.push(...testFiles.expect(call, undefined, own));
    } else {
      const results = unit.methods && Array.isArray(actual.output) ? actual.output : [actual.output];
      const type =
        own.returns.kind === 'unknown' && actual.type
          ? unit.methods
            ? itemType(actual.type, at)
            : actual.type
          : own.returns;
      const declared = own.declared.returns;
      const expected = { name: `expected${at + 1}`, value: results[at] ?? null, type, declared };
      const hasResult = !unit.isVoid(routine, 'translation');
      if (hasResult && (!isWritable(expected, false) || (!isDynamic && !declared))) return undefined;
      if (hasResult) statements.push(standalone.declare(expected));
      statements.push(...testFiles.expect(call, hasResult ? expected.name : undefined, own));
      isChecked ||= hasResult;
      for (const [index, variable] of at === steps.length - 1 ? variables.entries() : []) {
        const left = {
          ...variable,
          name: `${variable.name}After`,
          value: actual.effects?.arguments[index]?.output ?? variable.value,
        };
        if (formatValue(left.value) === formatValue(variable.value) || !isWritable(left, false)) continue;
        const held = { declared: { params: [], returns: variable.declared }, returns: variable.type };
        statements.push(standalone.declare(left), ...testFiles.expect(variable.name, left.name, held));
        isChecked = true;
      }
    }
  }
  return isChecked ? statements : undefined;
}

/** A constructor goes by its class's name here, where Go's is a function with one of its own. */
function constructorNameOf({ name, range }: Offered, { programs }: Unit): string {
  return functionsIn(programs.translation).find((it) => it.range === range)?.name ?? name;
}

/** Whether JSON writes such a value as the language does. */
function isPlain(type: ValueType, isArgument: boolean): boolean {
  if (type.kind === 'record') return type.plain === true;
  if (type.kind === 'map')
    return type.plain !== false && (!isArgument || /^(string|unknown)$/.test(type.key.kind));
  return !isArgument || type.kind !== 'tuple';
}
