import { readAlphabet, readChoices, readNumeral, readTextForm } from './characters';
import { defineColumns, tuple } from './definitions';
import { pathOf, termsOf, type Formula } from './formula';
import type { Names } from './names';
import { parseFormulas } from './parse';
import {
  has,
  readDistinct,
  readGraph,
  readMembership,
  readOrder,
  readPermutation,
  readTreeForm,
  type Readings,
} from './phrases';
import { readFreeCells, readNeighbours } from './places';
import { asMathematics } from './rewording';
import { Rules, type NamedArguments, type Rule } from './rules';
import { Sentence } from './sentence';

/** A comma between two whole comparisons, unlike that in `1 <= m, n <= 100`. */
const clauseBreak =
  /,(?<=(?:==|<[^,]*<)[^,]*[^,\s],)\s*(?!\s)(?:and )?(?=[^,]*(?:==|<[^,]*<))(?![^(]*\))|,(?<=<[^,]*[^,\s],)\s*(?!\s)(?=[^,<()]*!=[^,<()]*$)|(?<=[a-z\]'"])[.;] (?=[A-Za-z])/;

/** Gathers rules from text. A rule that an example breaks was misread, and is dropped. */
export class Reader {
  readonly rules: Rule[] = [];

  constructor(
    readonly names: Names,
    readonly examples: NamedArguments[],
    /** The sentences of the task. */
    private readonly story: string[],
  ) {}

  /** Keeps what it can read of a constraint, and says whether that was all of it. */
  read(line: string): boolean {
    const text = asMathematics(line);
    const clauses = text.split(clauseBreak);
    if (clauses.length === 1 && this.readClause(text)) return true;
    const parts =
      clauses.length > 1 ? clauses : text.split(/,? (?:and|where) (?=[^,]*(?:[<>=]|\b(?:is|are)\b))/);
    return parts.length > 1 && parts.map((part) => this.readClause(asMathematics(part))).every(Boolean);
  }

  /** Keeps the first of several readings that the examples bear out. */
  keep(readings: Readings): boolean {
    const borneOut = readings.find((rules) => {
      const trial = new Rules([...this.rules, ...rules], this.names, this.examples);
      return this.examples.every((example) => trial.admits(example));
    });
    this.rules.push(...(borneOut ?? []));
    return borneOut !== undefined;
  }

  /** Says whether a text is formulas and nothing else, and the examples meet them. */
  readFormulas(text: string): boolean {
    const { names } = this;
    const rows = defineColumns(text, names);
    const written = rows.length === 1 ? text.replace(tuple, rows[0] ?? '') : text;
    const versions = /\bNode\./.test(written)
      ? names.structures.map((term) => {
          const path = pathOf(term).replace('[]', '[i]');
          return written.replaceAll('Node.val', `${path}[j]`).replaceAll('Node.length', `${path}.length`);
        })
      : [written];
    const formulas = versions.map((version) => parseFormulas(version, names));
    if (formulas.length === 0 || formulas.includes(undefined)) return false;
    return formulas
      .flatMap((it) => it ?? [])
      .map((formula) => this.keep([[asRule(formula)]]))
      .every(Boolean);
  }

  /** What a sentence's phrases say of the form of the input. */
  phrasesOf(sentence: Sentence): Readings[] {
    const readers = [readTreeForm, readGraph, readPermutation, readOrder, readDistinct];
    const forms = [...readTextForm(sentence), ...readNumeral(sentence)];
    return [...forms.map((rule) => [[rule]]), ...readers.flatMap((read) => read(sentence))];
  }

  private readClause(text: string): boolean {
    if (this.isRestated(text)) return true;
    const isChoiceOfText = /^[^<>!'"]*['"][^<>!]*$/.test(text) && /\bor\b/.test(text);
    if (!isChoiceOfText && this.readFormulas(text)) return true;

    const sentence = new Sentence(text, this.names);
    const phrases = [
      ...readFreeCells(sentence, this.story, this.examples),
      ...readNeighbours(sentence, this.examples),
      ...this.phrasesOf(sentence),
    ];
    const values = [...readChoices(sentence), ...readAlphabet(sentence)];
    phrases.push(...(phrases.length + values.length === 0 ? readMembership(sentence) : []));
    const kept = [...phrases, ...values.map((rule) => [[rule]])].map((readings) => this.keep(readings));
    const isVague = sentence.subjects.length === 0;
    return sentence.isUnderstood && kept.includes(true) && (isVague || !kept.includes(false));
  }

  /** "k is valid" adds nothing where `k` is a number that is already bounded by another argument. */
  private isRestated(text: string): boolean {
    const [, name] = /^(\w+) is (?:always )?valid\b/.exec(text) ?? [];
    return this.rules.some(
      (rule) =>
        rule.kind === '<=' &&
        rule.left.kind === 'term' &&
        pathOf(rule.left) === name &&
        termsOf(rule.right).length > 0,
    );
  }
}

/** `points[i] != points[j]` means distinct items, and cannot hold where `i` is `j`. */
function asRule(formula: Formula): Rule {
  const relation = formula.kind === 'or' && formula.parts.length === 2 ? formula.parts[1] : formula;
  if (relation?.kind !== '!=') return formula;
  const { left, right } = relation;
  if (left.kind !== 'term' || right.kind !== 'term' || pathOf(left) !== pathOf(right)) return formula;
  return right.at.some(({ kind }) => kind === 'operation') || left.at.some(({ kind }) => kind === 'operation')
    ? formula
    : has(left, { unique: true });
}
