import { valuesOf } from '../../problem/arguments';
import type { ClassSignature, Signature } from '../../problem/signature';
import { formatValue, tryParseValue, type Value } from '../../problem/values';

const resultMark = String.raw`(?:\breturns?\b|返回)`;
const scalar = String.raw`\s*(-?\d+(?:\.\d+)?|true\b|false\b|"[^"]*")`;
const callResult = new RegExp(
  String.raw`^[\s;]*(?:(?://|-+>)(?:\s*${resultMark})?|${resultMark})${scalar}`,
  'i',
);
const statedResult = new RegExp(resultMark + scalar, 'gi');

/** The output of an example that only narrates it. There is none unless the narration is of this very input. */
export function narratedOutput(narration: string, input: string, signature: Signature): string | undefined {
  const values = valuesOf(input);
  if (!values) return undefined;
  if (signature.shape === 'class') return callResults(narration, values.map(tryParseValue), signature);
  const results = [...narration.matchAll(statedResult)];
  const showsInput = values.every(
    (value) => value.startsWith('[') && withoutSpace(narration).includes(value),
  );
  return showsInput && results.length === 1 ? results[0]?.[1] : undefined;
}

/** Reads lines such as `stack.top(); // returns 3`. */
function callResults(
  narration: string,
  [names, args]: (Value | undefined)[],
  { methods }: ClassSignature,
): string | undefined {
  const calls = [...narration.matchAll(/\b(\w+)\(([^()\n]*)\)(.*)/g)].flatMap(
    ([, name, given = '', rest = '']) => {
      const method = methods.find((it) => it.name === name);
      return method ? { method, given, rest } : [];
    },
  );
  if (!Array.isArray(names) || !Array.isArray(args) || calls.length !== names.length - 1) return undefined;
  const results = calls.map(({ method, given, rest }, at) => {
    const isListed =
      method.name === names[at + 1] &&
      withoutSpace(`[${given}]`) === withoutSpace(formatValue(args[at + 1] ?? null));
    if (!isListed) return undefined;
    return method.returns.kind === 'void' ? 'null' : callResult.exec(rest)?.[1];
  });
  return results.includes(undefined) ? undefined : `[${['null', ...results].join()}]`;
}

function withoutSpace(text: string): string {
  return text.replace(/\s/g, '');
}
