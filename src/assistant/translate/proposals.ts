import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Dispute, Proposals, Suggestions } from '../../differential/translation/proposals';
import type { Runner } from '../../execution/runner';
import type { Workbench } from '../../judge/workbench';
import { helperLanguage } from '../../languages/registry';
import { assetPath } from '../../paths';
import { plainName, type FunctionSignature } from '../../problem/signature';
import { formatValue, isRecord, keyOf, tryParseValue, type Value } from '../../problem/values';
import { blocksOf, type Block } from '../../prompts/blocks';

const text = { kind: 'string' } as const;
const entry: FunctionSignature = {
  shape: 'function',
  name: 'assay_answer',
  params: [{ name: 'given', type: text }],
  returns: text,
};
const draws = 80;

/** Reads what a model's replies propose for a comparison. What cannot be read or run is passed over. */
export class ProposalReader {
  private readonly generated = new Map<string, Promise<Value | undefined>>();
  private readonly runners = new Map<string, Promise<Runner | undefined>>();

  constructor(
    private readonly workbench: Workbench,
    private readonly signal?: AbortSignal,
  ) {}

  /**
   * Inputs add up, and of all else the latest stands.
   *
   * @param written The replies that hold translations. Only they may dispute a difference.
   * @param testing The replies that help to test them. Only they may give code for that.
   * @param isStandIn Tells the paths under which a reply may give a stand-in for a file.
   */
  async read(written: string[], testing: string[], isStandIn: (path: string) => boolean): Promise<Proposals> {
    const [own, blocks] = [written.flatMap(blocksOf), testing.flatMap(blocksOf)];
    const objectsIn = (all: Block[]): Record<string, Value>[] =>
      all
        .map(({ tag, code }) => (tag === 'json' ? tryParseValue(code) : undefined))
        .filter((it) => isRecord(it));
    const objects = objectsIn([...own, ...blocks]);
    const drawn = await Promise.all(
      [...own, ...blocks].filter(isGenerator).map(({ code }) => this.generate(code)),
    );
    const under = (key: string, all = objects): [string, Value][] =>
      all
        .flatMap((it) => (isRecord(it[key]) ? Object.entries(it[key]) : []))
        .map(([name, value]) => [plainName(name), value]);
    const named = (role: string): Proposals['drivers'] => {
      const codeOf = (side: string): string | undefined =>
        blocks.findLast(({ path = '' }) => posix.parse(path).name === `${side}-${role}`)?.code;
      return { original: codeOf('original'), translation: codeOf('translation') };
    };
    const files = blocks.flatMap(({ path, code }) =>
      path && !isForChecking(path) && isStandIn(path) ? [[path, code] as const] : [],
    );
    return {
      inputs: suggestionsIn([...objects, ...drawn]),
      names: new Map(
        under('$names').map(([name, value]) => [name, typeof value === 'string' ? value : null]),
      ),
      drivers: named('driver'),
      setup: named('setup'),
      standIns: [...new Map(files)].map(([path, code]) => ({ path, after: `${code}\n` })),
      disputes: new Map(
        under('$disputed', objectsIn(own)).map(([name, value]) => [name, this.disputeOf(value)]),
      ),
    };
  }

  async close(): Promise<void> {
    for (const runner of this.runners.values()) await (await runner.catch(() => undefined))?.close();
  }

  private generate(code: string): Promise<Value | undefined> {
    const drawn =
      this.generated.get(code) ??
      this.ask(code + readFileSync(assetPath('assistant', 'translate', 'drawing.py'), 'utf8'), String(draws));
    this.generated.set(code, drawn);
    return drawn;
  }

  /** One that does not say which inputs it means, or cannot be run, is about them all. */
  private disputeOf(value: Value): Dispute {
    const { why = value, when = 'True' } = isRecord(value) ? value : {};
    const code = `import json, math, re\ndef assay_answer(given):\n    arguments = json.loads(given)\n    return json.dumps(bool(\n${keyOf(when)}\n))`;
    return {
      reason: keyOf(why),
      covers: async (input) => (await this.ask(code, formatValue(input))) !== false,
    };
  }

  private async ask(code: string, given: string): Promise<Value | undefined> {
    const { workbench, signal } = this;
    const building =
      this.runners.get(code) ??
      workbench.build({ language: helperLanguage.id, code }, entry, { signal }).then((it) => it.runner);
    this.runners.set(code, building);
    const [result] = (await (await building)?.run([[given]], { signal })) ?? [];
    return result?.ok ? tryParseValue(keyOf(result.output)) : undefined;
  }
}

/** A reply without the generator that follows its code, which could be taken for the translation. */
export function withoutGenerator(reply: string): string {
  return blocksOf(reply)
    .filter(isGenerator)
    .reduce((rest, { code }) => rest.replace(code, ''), reply.replace(/\r\n?/g, '\n'));
}

export function holdsDispute(reply: string): boolean {
  return blocksOf(reply).some(({ tag, code }) => tag === 'json' && code.includes('"$disputed"'));
}

export function isGenerator({ code }: Block): boolean {
  return /^def generate_inputs\(/m.test(code);
}

function isForChecking(path: string): boolean {
  return /^((original|translation)-(driver|setup)|generator)$/.test(posix.parse(path).name);
}

function suggestionsIn(objects: (Value | undefined)[]): Suggestions {
  const suggestions: Suggestions = new Map();
  for (const [name, inputs] of objects.flatMap((it) => (isRecord(it) ? Object.entries(it) : []))) {
    const key = plainName(name);
    if (Array.isArray(inputs)) suggestions.set(key, [...(suggestions.get(key) ?? []), ...inputs]);
  }
  return suggestions;
}
