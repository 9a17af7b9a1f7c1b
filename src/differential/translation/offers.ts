import type { Builder } from '../../judge/builder';
import type { Observing } from '../../languages/common/harness/observing';
import { listerName, type Export } from '../../languages/common/harness/protocol';
import type { Definition, FunctionDefinition } from '../../languages/common/parsing/definitions';
import type { ValueType } from '../../problem/signature';
import type { ParsedProgram } from './parsed-program';

type Variable = ParsedProgram['variables'][number];

const unknown: ValueType = { kind: 'unknown' };

/**
 * The program with its variables among its definitions. No grammar can tell what a script's variable holds, so the
 * loaded module is asked, and `const f = wrap(g)` is a function.
 */
export async function withVariables(
  program: ParsedProgram,
  builder: Builder,
  options: { observing: Observing; signal?: AbortSignal },
): Promise<ParsedProgram> {
  const unseen = program.variables.filter(
    (it, at, all) =>
      all.findLastIndex(({ name, owner }) => name === it.name && owner === it.owner) === at &&
      (it.owner !== undefined || !program.definitions.some(({ name }) => name === it.name)),
  );
  const variables =
    program.semantics.isDynamic && unseen.length > 0
      ? asLoaded(unseen, await exportsOf(program, builder, options))
      : unseen;
  const definitions = program.definitions.map((it): Definition =>
    it.kind === 'class'
      ? { ...it, methods: [...it.methods, ...variables.filter(({ owner }) => owner === it.name)] }
      : it,
  );
  return { ...program, definitions: [...variables.filter(({ owner }) => !owner), ...definitions] };
}

export function isConstant({ access, isMethod }: FunctionDefinition): boolean {
  return access !== undefined && !isMethod;
}

function asLoaded(variables: Variable[], exported: Export[] | undefined): Variable[] {
  return variables.flatMap((variable): Variable[] => {
    const found = exported?.find(({ name }) => name === variable.name);
    if (!exported || found?.isClass) return [];
    if (!found?.params) return [{ ...variable, isPublic: found !== undefined }];
    const { params, required = 0 } = found;
    // A wrapper often takes whatever it is given.
    const names = params.length > 0 ? params : ['argument'];
    return [
      {
        ...variable,
        ...{ access: undefined, isPublic: true, required },
        params: names.map((name, at) => ({ name, type: unknown, ...(at >= required && { optional: true }) })),
        declared: { params: names.map(() => ''), returns: '' },
      },
    ];
  });
}

export async function exportsOf(
  program: ParsedProgram,
  builder: Builder,
  options: { observing: Observing; signal?: AbortSignal },
): Promise<Export[] | undefined> {
  const callable = { name: listerName, params: [], returns: unknown };
  const lister: Definition = {
    ...{ ...callable, kind: 'function', declared: { params: [], returns: '' }, required: 0 },
    ...{ isMethod: false, isPublic: true, range: { start: 0, end: 0 } },
  };
  const { runner } = await builder.build(
    { ...program, skipsTypeCheck: true },
    { shape: 'module', members: [{ shape: 'function', ...callable }] },
    { ...options, definitions: [lister] },
  );
  const [result] = (await runner?.run([[listerName]], options)) ?? [];
  await runner?.close();
  return result?.ok && typeof result.output === 'string'
    ? (JSON.parse(result.output) as Export[])
    : undefined;
}
