import type { ClassDefinition, Definition } from '../../languages/common/parsing/definitions';
import { isMainName } from '../../languages/common/parsing/program';
import { plainName } from '../../problem/signature';
import { constructorsOf, methodsOf, pairClass, type Pair } from './class-pairing';
import { absent, isOffered, matchFor, statedNameOf, withAliases, type Pairing } from './counterparts';
import { notChecked, type Finding } from './findings';
import type { Match, Offered } from './matching';
import { namesakes, nearestNamed } from './names';
import { isConstant } from './offers';
import { definitionsReachedFrom, functionsIn, wordsIn, type ParsedProgram } from './parsed-program';

/** One thing that the original offers: its definitions there, and how it is called on both sides or why it cannot be. */
export interface Row {
  own: Definition[];
  paired: Pair | Finding;
}

/**
 * The original's public constants, functions and classes in order.
 *
 * @param only The names of the rows that are wanted, which may be private.
 */
export function pairUp(pairing: Pairing, only?: string[]): Row[] {
  const { original, translation } = pairing;
  const offered = { original: functionsOf(original), translation: functionsOf(translation) };
  const entries: Match[] = [];
  const uncalled = only ? [] : uncalledIn(original);
  const isNamed = (...names: string[]): boolean => names.some((it) => only?.includes(it));
  const isWanted = (it: Offered): boolean =>
    only
      ? isNamed(it.name, `${it.owner}.${it.name}`) || (isOffered(it) && isNamed(it.owner ?? ''))
      : isOffered(it);

  const pairFunction = (definition: Offered): Row[] => {
    const own =
      offered.original.find((it) => it.range === definition.range && it.name === definition.name) ??
      definition;
    const rivals = offered.original.filter((it) => it.name === own.name && it.owner === own.owner);
    const name = rivals.length > 1 ? `${own.name}(${own.declared.params.join(', ')})` : own.name;
    // The earlier ones only declare types, or are replaced as the file loads.
    if (rivals.length > 1 && original.semantics.isDynamic && rivals.at(-1) !== own) return [];
    if (rivals.findLast((it) => it.declared.params.join() === own.declared.params.join()) !== own)
      return [
        {
          own: [own],
          paired: notChecked(name, 'A later definition has the same name, and only that is compared.'),
        },
      ];
    const label = original.semantics.isDynamic ? own.name : name;
    const match = isConstant(own)
      ? constantFor(own, offered.translation, pairing)
      : matchFor(own, offered, pairing, label);
    if (!match) return [];
    if ('status' in match) return [{ own: [own], paired: match }];
    const entry = withAliases(match, entries);
    entries.push(match);
    return [{ own: [own], paired: { name: label, entry } }];
  };
  // Other files may use what no function of this one calls. A translation is free to drop it.
  const pairIfWanted = (it: Offered): Row[] =>
    isWanted(it)
      ? pairFunction(it)
      : uncalled.some(({ range }) => range === it.range) && namesakes(it.name, offered.translation).length > 0
        ? pairFunction(it)
        : [];

  return original.definitions
    .filter(({ isInternal }) => !isInternal || only)
    .flatMap((definition): Row[] => {
      if (definition.kind === 'function') return pairIfWanted(definition);
      const all = methodsOf(definition);
      const methods = all.filter(isWanted);
      const counterpart = classFor(definition, pairing);
      const statics = all.filter(({ isMethod }) => !isMethod).flatMap(pairIfWanted);
      const instance = methods.filter(({ isMethod }) => isMethod);
      if (instance.length === 0) return statics;
      const isCallable = !hasState(original, definition) || !counterpart;
      if (
        isCallable &&
        needsNoArguments(definition) &&
        !definition.constructors.some((it) => it.params.length > 0)
      )
        return [...statics, ...instance.flatMap(pairFunction)];
      const paired = counterpart
        ? pairClass({ original: definition, translation: counterpart }, pairing)
        : [absent(definition, definition.name, pairing)];
      const apart = (it: Offered): boolean =>
        paired.some(({ name }) => name === `${definition.name}.${it.name}`);
      const rows = paired.map((it) => ({
        paired: it,
        own:
          it.name === definition.name
            ? [...(only ? [] : definition.constructors), ...instance.filter((method) => !apart(method))]
            : all.filter(({ name }) => it.name === `${definition.name}.${name}`),
      }));
      return [
        ...statics,
        ...rows.filter(({ own }) =>
          own.some((it) => !only || instance.some(({ range }) => range === it.range)),
        ),
      ];
    });
}

/** Nothing where it has become something else, such as a member of an enum, which its users' rows show. */
function constantFor(own: Offered, theirs: Offered[], pairing: Pairing): Match | Finding | undefined {
  const constants = theirs.filter(isConstant);
  const stated = statedNameOf(own, pairing);
  const named = namesakes(stated?.split('.').at(-1) ?? own.name, constants);
  const translation =
    named.find(({ owner }) => plainName(owner ?? '') === plainName(own.owner ?? '')) ?? named[0];
  if (translation) return { original: own, translation, arity: 0, shorter: [] };
  const isKept = wordsIn(pairing.translation.bare).some(
    (word) =>
      (word.length > 2 && plainName(own.name).endsWith(plainName(word))) ||
      plainName(word).includes(plainName(own.name)),
  );
  return stated === null || (!isKept && pairing.original.semantics === pairing.translation.semantics)
    ? { name: own.name, status: 'missing' }
    : undefined;
}

function classFor(own: ClassDefinition, pairing: Pairing): ClassDefinition | undefined {
  const classes = pairing.translation.definitions.filter((it) => it.kind === 'class');
  const spare = classes.filter((it) => namesakes(it.name, pairing.original.definitions).length === 0);
  return namesakes(statedNameOf(own, pairing) ?? own.name, classes)[0] ?? nearestNamed(own.name, spare);
}

/** The private functions that nothing public leads to. */
function uncalledIn(program: ParsedProgram): Definition[] {
  const functions = functionsIn(program);
  const roots = [
    ...functions.filter((it) => isOffered(it) || it.isMethod || isMainName(it.name)),
    ...program.variables,
  ];
  const reached = definitionsReachedFrom(program, roots);
  const isUsed = ({ name }: Definition): boolean =>
    wordsIn(program.bare).filter((it) => it === name).length > 1;
  return functions.filter((it) => !reached.includes(it) && !it.access && !isUsed(it) && it.name !== 'init');
}

/** All that can be called without first making an instance from arguments. */
function functionsOf({ definitions }: ParsedProgram): Offered[] {
  return definitions.flatMap((it) =>
    it.kind === 'function' ? it : methodsOf(it).filter(({ isMethod }) => !isMethod || needsNoArguments(it)),
  );
}

function needsNoArguments(definition: ClassDefinition): boolean {
  return constructorsOf(definition).some(({ required }) => required === 0);
}

function hasState({ fields }: ParsedProgram, { constructors, range, type }: ClassDefinition): boolean {
  return (
    constructors.length > 0 ||
    type.kind !== 'opaque' ||
    fields.some((at) => at >= range.start && at < range.end)
  );
}
