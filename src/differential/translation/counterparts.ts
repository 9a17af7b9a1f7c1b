import { posix } from 'node:path';
import { isMainName } from '../../languages/common/parsing/program';
import { definedNames } from '../../languages/common/scanning/snippets';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { plainName, typesWithin, type ValueType } from '../../problem/signature';
import { isTestFile } from '../../runners/table';
import { counted, shortened } from '../../wording';
import { notChecked, uncallable, type Finding } from './findings';
import { callableAlike, obstacleTo, sides, type Both, type Match, type Offered, type Side } from './matching';
import { mentions, namesakes, nearestNamed } from './names';
import { functionsIn, type ParsedProgram } from './parsed-program';
import type { Proposals } from './proposals';
import { standInType } from './types';

/** Each language has its own way to do these, and none is called by this name. */
const protocols = /^(equals|hashCode|compareTo|iterator|clone|to_?[sS]tring|toJSON|valueOf|String|Error)$/;

/** The two programs, and what the model says of their names. */
export interface Pairing extends Both<ParsedProgram> {
  names?: Proposals['names'];
}

/** What in the translation stands for one function of the original, or the finding that nothing callable does. */
export function matchFor(
  own: Offered,
  offered: Both<Offered[]>,
  pairing: Pairing,
  label = own.name,
): Match | Finding {
  const stated = statedNameOf(own, pairing)?.split('.').at(-1);
  const candidates = stated ? namesakes(stated, offered.translation) : counterpartsOf(own, offered);
  if (candidates.length === 0)
    return own.isOperator || own.isAbstract || protocols.test(own.name)
      ? uncallable(label, 'Each language does this in its own way.')
      : absent(own, label, pairing);
  const match = callableAlike(own, candidates);
  const taken = counted(own.params.length, 'argument');
  if (!match)
    return uncallable(
      label,
      `The original takes ${taken}, and the translation ${candidates[0]?.params.length}.`,
    );
  const callable = withStandIns(match, pairing);
  const obstacle = obstacleTo(callable);
  return obstacle ? uncallable(label, obstacle) : callable;
}

/** Scripts take a stand-in for an object that Assay cannot build, and their results need no declared type. */
export function withStandIns(match: Match, pairing: Pairing): Match {
  if (!sides.every((side) => pairing[side].semantics.isDynamic)) return match;
  const isOpaque = (type?: ValueType): boolean =>
    typesWithin(type ?? standInType).some(({ kind }) => kind === 'opaque');
  const opened = (side: Side): Offered => ({
    ...match[side],
    returns: isOpaque(match[side].returns) ? { kind: 'unknown' } : match[side].returns,
    params: match[side].params.map((param, at) =>
      sides.some((it) => isOpaque(match[it].params[at]?.type)) ? { ...param, type: standInType } : param,
    ),
  });
  return { ...match, original: opened('original'), translation: opened('translation') };
}

/** A definition is missing only if nothing in the translation, or beside it, could be it under another name. */
export function absent(own: Pick<Offered, 'name' | 'owner'>, label: string, pairing: Pairing): Finding {
  const { original, translation } = pairing;
  const language = languageNamed(translation.language);
  const stated = statedNameOf(own, pairing);
  if (mentions(translation, own.name) || stated)
    return language.syntax
      ? uncallable(label, 'The translation has it, but not as a definition that Assay can call alike.')
      : notChecked(label, `Assay cannot run ${language.name}.`);
  const moved = fileBesideWith(own.name, pairing);
  if (moved) return uncallable(label, `It seems to have moved to ${moved}.`);
  const spare = namesOffered(translation).filter(
    (name) => namesakes(name, [...original.definitions, ...functionsIn(original)]).length === 0,
  );
  if (stated === null || spare.length === 0) return { name: label, status: 'missing' };
  return uncallable(
    label,
    `The translation lacks the name, but may have it as ${shortened(spare.join(' or '), 200)}.`,
  );
}

export function statedNameOf(
  { name, owner }: Pick<Offered, 'name' | 'owner'>,
  { names }: Pairing,
): string | null | undefined {
  const key = [`${owner}.${name}`, name].map(plainName).find((it) => names?.has(it));
  return key && names?.get(key);
}

function namesOffered(program: ParsedProgram): string[] {
  const offered = program.definitions.flatMap((it) => (it.kind === 'class' ? it.methods : it));
  return [
    ...new Set(offered.filter((it) => isOffered(it) && !it.access && !it.isOperator).map(({ name }) => name)),
  ];
}

function fileBesideWith(
  name: string,
  { original, translation: { place, language } }: Pairing,
): string | undefined {
  return place?.snapshot
    .filesIn(posix.dirname(place.path))
    .filter((it) => languageOfFile(it)?.id === language && ![place.path, original.place?.path].includes(it))
    .filter((it) => !isTestFile(it))
    .find((it) =>
      definedNames(place.snapshot.read(it) ?? '').some((word) => plainName(word) === plainName(name)),
    );
}

/** Whether a file's callers can use it. */
export function isOffered({ isPublic, isOperator, isInternal, name }: Offered): boolean {
  return (isPublic || isOperator === true) && !isInternal && !isMainName(name);
}

/** Gives each side an alias that no earlier match has, since a built program's members go by that alone. */
export function withAliases(match: Match, earlier: Match[]): Match {
  const aliased = (side: keyof Both<unknown>): Offered => {
    const count = earlier.filter((it) => plainName(it[side].name) === plainName(match[side].name)).length;
    return count > 0 ? { ...match[side], alias: `${match[side].name}#${count + 1}` } : match[side];
  };
  return { ...match, original: aliased('original'), translation: aliased('translation') };
}

function counterpartsOf(own: Offered, { original, translation }: Both<Offered[]>): Offered[] {
  const isTaken = (it: Offered): boolean =>
    original.some(({ name }) => plainName(name) === plainName(it.name));
  const free = translation.filter((it) => plainName(it.name) === plainName(own.name) || !isTaken(it));
  // A language without overloads gives each a longer name.
  const isOverloaded = original.some((it) => it !== own && it.name === own.name && it.owner === own.owner);
  const longer = free.filter(
    (it) => isOverloaded && isOffered(it) && plainName(it.name).startsWith(plainName(own.name)),
  );
  const named = [...new Set([...namesakes(own.name, free), ...longer])];
  const atHome = named.filter(({ owner }) => plainName(owner ?? '') === plainName(own.owner ?? ''));
  if (named.length > 0) return atHome.length > 0 ? atHome : named;

  const spare = free.filter(
    (it) => isOffered(it) && it.access !== 'field' && it.params.length === own.params.length,
  );
  const areAlone = [original, translation].every(
    (side) => side.filter((it) => isOffered(it) && !it.access).length === 1,
  );
  const renamed = own.isOperator ? undefined : areAlone ? spare[0] : nearestNamed(own.name, spare);
  return renamed ? [renamed] : [];
}
