import type { Parameter } from '../../problem/signature';
import type { Value } from '../../problem/values';
import type { Bounds, PartialInput, Place, Range, Traits } from '../generation/bounds';
import { valuesAt } from './evaluate';
import { itemOf, namesIn, pathOf, termsOf, type Formula, type Term } from './formula';
import type { Names } from './names';
import { Ranges } from './ranges';
import { holds } from './solve';
import { haveTraits } from './traits';

export type Rule = Formula | { kind: 'traits'; of: Term; traits: Traits };

/** Arguments by name, as they are written. */
export type NamedArguments = Record<string, Value>;

/** Of several forms that a graph must have, the one that implies the rest comes last. */
const graphForms: Traits['graph'][] = ['simple', 'acyclic', 'connected', 'tree', 'rooted', 'parents'];

/** What is known of a problem's inputs. It guides the generator, and tells whether an input is valid. */
export class Rules implements Bounds {
  private readonly formulas: Formula[];
  private readonly subjects: Map<Rule, string[]>;
  private readonly ranges: Ranges;
  private readonly byPath = new Map<string, Traits>();
  private readonly constructedDrafts = new WeakMap<NamedArguments, PartialInput>();

  constructor(
    private readonly rules: Rule[],
    private readonly names: Names,
    examples: NamedArguments[],
    reach?: number,
  ) {
    this.formulas = rules.filter((rule) => rule.kind !== 'traits');
    this.subjects = new Map(rules.map((rule) => [rule, namesIn(rule.kind === 'traits' ? rule.of : rule)]));
    this.ranges = new Ranges(
      this.formulas,
      names,
      examples.map((call) => draftOf(call, names)),
      reach,
    );
    for (const rule of rules) if (rule.kind === 'traits') this.addTraits(rule.of, rule.traits);
    for (const term of names.terms)
      if (this.isTiedTo(term, isLength, ['=='])) this.addTraits(term, { isSize: true });
  }

  /** Whether the constraints say how large each argument may be. */
  get areSizesStated(): boolean {
    return this.names.terms.every((term) => {
      if (this.names.is(term, 'boolean', 'character', 'node-value')) return true;
      return (
        this.ranges.stated(this.names.hasLength(term) ? { ...term, measure: 'length' } : term)[1] < Infinity
      );
    });
  }

  /**
   * Whether the arguments keep all the rules, or those given. A rule that is only about the constructor's arguments is
   * not checked again for a method's call, of which there may be a hundred thousand.
   */
  admits(call: NamedArguments, constructed: NamedArguments = {}, rules = this.rules): boolean {
    const draft = { ...this.draftOfConstructed(constructed), ...draftOf(call, this.names) };
    return rules.every((rule) => {
      if (this.subjects.get(rule)?.every((name) => !(name in call))) return true;
      if (rule.kind !== 'traits') return holds(rule, draft);
      const nodeCount = (): number | undefined => this.nodeCount(rule.of.name, draft);
      return haveTraits(valuesAt(rule.of, draft), rule.traits, {
        draft,
        written: call[rule.of.name],
        nodeCount,
      });
    });
  }

  /** Numbers that lists depend on, then the lists, then what depends on those. */
  rank(name: string): number {
    const term: Term = { kind: 'term', name, at: [], measure: 'value' };
    if (
      this.rules.some(
        (it) => it.kind === 'traits' && it.of.name === name && (it.traits.within ?? it.traits.permutes),
      )
    )
      return 2;
    if (this.names.hasLength(term)) return 1;
    const isBound = this.formulas.some(
      (it) => 'left' in it && termsOf(it.left).some(isLength) && mentions(it.right, name),
    );
    return isBound ||
      this.byPath.get(name)?.isSize ||
      this.isTiedTo(term, ({ at, measure }) => at.length > 0 && measure === 'value')
      ? 0
      : 2;
  }

  range(place: Place, measure: Term['measure'], draft: PartialInput): Range | undefined {
    return this.ranges.of(place, measure, draft);
  }

  traits({ name, at }: Place): Traits {
    if (at.length === 0) return this.byPath.get(name) ?? {};
    const list = name + '[]'.repeat(at.length - 1);
    return { ...this.byPath.get(`${list}[]`), ...this.byPath.get(`${list}[${at.at(-1)}]`) };
  }

  private draftOfConstructed(constructed: NamedArguments): PartialInput {
    const draft = this.constructedDrafts.get(constructed) ?? draftOf(constructed, this.names);
    this.constructedDrafts.set(constructed, draft);
    return draft;
  }

  private addTraits(term: Term, traits: Traits): void {
    const known = this.byPath.get(pathOf(term));
    const graph = graphForms.findLast((form) => form === known?.graph || form === traits.graph);
    this.byPath.set(pathOf(term), { ...traits, ...known, ...(graph && { graph }) });
  }

  private isTiedTo(term: Term, isOther: (other: Term) => boolean, kinds?: Formula['kind'][]): boolean {
    return (
      !this.names.hasLength(term) &&
      this.formulas.some(
        (it) => (kinds?.includes(it.kind) ?? true) && mentions(it, term.name) && termsOf(it).some(isOther),
      )
    );
  }

  private nodeCount(name: string, draft: PartialInput): number | undefined {
    const ends = [0, 1].flatMap(
      (column) => this.range({ name, at: [0, column] }, 'value', { ...draft, [name]: undefined }) ?? [],
    );
    return ends.length > 0
      ? Math.max(...ends.map(({ max }) => max)) - Math.min(...ends.map(({ min }) => min)) + 1
      : undefined;
  }
}

export function callOf(params: Parameter[], args: Value[]): NamedArguments {
  return Object.fromEntries(params.map(({ name }, at) => [name, args[at] ?? null]));
}

/** The constraints speak of a tree as of the list of its values. */
function draftOf(call: NamedArguments, names: Names): PartialInput {
  const flat = (value: Value, term: Term): Value => {
    if (names.typeOf(term)?.kind.endsWith('-node')) return [value].flat().filter((item) => item !== null);
    const isForest = names.typeOf(itemOf(term))?.kind.endsWith('-node');
    return isForest && Array.isArray(value) ? value.map((item) => flat(item, itemOf(term))) : value;
  };
  return Object.fromEntries(
    names.terms.flatMap((term) =>
      term.name in call ? [[term.name, flat(call[term.name] ?? null, term)]] : [],
    ),
  );
}

function mentions(node: Parameters<typeof termsOf>[0], name: string): boolean {
  return termsOf(node).some((term) => term.name === name);
}

function isLength({ measure }: Term): boolean {
  return measure === 'length';
}
