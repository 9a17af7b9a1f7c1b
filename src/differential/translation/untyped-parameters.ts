import escapeRegExp from 'lodash/escapeRegExp';
import type { Definition, FunctionDefinition } from '../../languages/common/parsing/definitions';
import type { Semantics } from '../../languages/common/parsing/semantics';
import type { ValueType } from '../../problem/signature';

const unknown: ValueType = { kind: 'unknown' };
const optionsName = /^(opts?|options|config|settings)$/;

/** The definition with a type for each untyped object of options: the record of the properties that the code reads. */
export function withOptionTypes(definition: Definition, code: string, semantics: Semantics): Definition {
  const typed = (it: FunctionDefinition): FunctionDefinition => {
    const param = it.params.at(-1);
    if (param?.type.kind !== 'unknown' || !optionsName.test(param.name)) return it;
    const text = code.slice(it.range.start, it.range.end);
    const names = semantics.useOf?.(param.name, text).properties ?? [];
    const fields = [...new Set(names)].map((name) => ({
      name,
      type: optionType(name, text),
      optional: true,
    }));
    const type: ValueType = { kind: 'record', name: '', fields, plain: true };
    return fields.length > 0 ? { ...it, params: it.params.with(-1, { ...param, type }) } : it;
  };
  if (definition.kind === 'function') return typed(definition);
  const { constructors, methods } = definition;
  return { ...definition, constructors: constructors.map(typed), methods: methods.map(typed) };
}

/** The type that an option's default shows, or what the code compares it with. */
function optionType(name: string, code: string): ValueType {
  const use = new RegExp(
    String.raw`\.${name}\s*(?:\|\||\?\?|[!=]==?)\s*(true\b|false\b|\d+\b(?!\.)|['"\x60]\w*)`,
  );
  const [, literal] = use.exec(code) ?? [];
  if (!literal) return isOnlyTested(name, code) ? { kind: 'boolean' } : unknown;
  // `typeof` gives the name of a type.
  if (/^(true|false|.boolean)$/.test(literal)) return { kind: 'boolean' };
  if (/^(\d+|.number)$/.test(literal)) return { kind: 'integer' };
  return /^.(function|object|undefined)$/.test(literal) ? unknown : { kind: 'string' };
}

/** Such an option is a flag. Other values would show only that languages disagree on what is true, as they do on `[]`. */
function isOnlyTested(name: string, code: string): boolean {
  const option = String.raw`[\w$]+\??\.${name}\b`;
  const tests = [
    String.raw`!${option}(?![.[(?])`,
    String.raw`(?<=\b(if|Boolean) ?\((\w+ && )?)${option}\)`,
    String.raw`(?<=(return|=>|&&|[(,{]|[^<>=!]=)\s*)${option}\s*(&&|\?(?![.?]))`,
  ];
  return !new RegExp(option).test(code.replace(new RegExp(tests.join('|'), 'g'), ''));
}

/** A parameter without a type is a function if the code calls it, or hands it to `map` or the like. */
export function callbackUsed(parameter: string, code: string): ValueType | undefined {
  const name = escapeRegExp(parameter);
  const use = new RegExp(
    String.raw`(?<![.\w$])${name}\(([^()]*)|\b(?:map|filter|find|some|every)\(${name}\)`,
  );
  const [found, args = ''] = use.exec(code.replace(/^[^(]*\(/, '')) ?? [];
  return found && name ? { kind: 'callback', arity: args.split(',').length, returns: unknown } : undefined;
}
