import type { Case } from './problem';

/** Texts by the labels under which prompts, terminals and pages show them. */
export type Fields = Record<string, string | undefined>;

/** What a case gives the code. A script that is given no standard input has no such field. */
export function inputFields({ input, args = [], files = {} }: Case): Fields {
  const given = Object.entries(files).map(([name, text]): [string, string] => [`File ${name}`, text]);
  const hasOthers = args.length + given.length > 0;
  return {
    Arguments:
      args.length > 0
        ? args.map((it) => (/^[^\s"']+$/.test(it) ? it : JSON.stringify(it))).join(' ')
        : undefined,
    ...Object.fromEntries(given),
    Input: hasOthers && input === '' ? undefined : input,
  };
}

/** @param label Makes a field's label of its file's name. */
export function fileFields(files: Case['expectedFiles'], label: (name: string) => string): Fields {
  return Object.fromEntries(
    Object.entries(files ?? {}).map(([name, text]) => [label(name), text ?? '(no such file)']),
  );
}

/** Fields as one text. A lone one needs no label if it is the usual one. */
export function joinFields(fields: Fields, usual: string): string {
  const present = Object.entries(fields).filter(([, text]) => text !== undefined);
  if (present.every(([label]) => label === usual)) return fields[usual] ?? '';
  return present
    .map(([label, text = '']) => `${label}:${text.trim().includes('\n') ? '\n' : ' '}${text.trimEnd()}`)
    .join('\n');
}
