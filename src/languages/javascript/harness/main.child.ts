import { listerName, type HarnessRequest } from '../../common/harness/protocol';
import { installEnvironment } from './environment';
import { describe, raisedBy, Refusal } from './errors';
import { exportsName } from './modules';
import { exportsIn, prepare, standIn } from './observing';
import { readProgram, readRequest, send } from './pipes';
import { compile, readerOf, type ProgramMessage } from './program';
import { Decoder, Encoder, type Constructor } from './wire';

type Holder = Record<string, unknown>;

/** A loaded program, and the instance that its last constructor made. */
class Solution {
  private instance: Holder = {};

  constructor(
    private readonly program: ProgramMessage,
    private readonly scope: Holder,
    private readonly restartChance?: () => boolean,
  ) {}

  async answer({ calls, nodes, watch, observes }: HarnessRequest): Promise<string> {
    const decoder = new Decoder(nodes, this.scope, this.program.classes);
    const encoder = new Encoder(this.program.nodeClasses, decoder.nodes);
    const results: string[] = [];
    let args: unknown[] = [];
    let given: string[] = [];
    let ms = 0;
    const collaborations: string[] = [];
    if (observes) {
      this.restartChance?.();
      // An object that points back at its owner is no fault of the code.
      encoder.tooDeep = (message) => new Refusal('undrivable', message);
      let made = 0;
      decoder.standIn = () => standIn(String(made++), (...call) => collaborations.push(encoder.encode(call)));
    }
    for (const [index, wireArgs] of calls) {
      args = wireArgs.map((arg) => decoder.decode(arg));
      if (observes) given = args.map((it) => shown(it, encoder));
      const began = performance.now();
      const returned = this.call(index, args);
      const result = isDeferred(returned) ? await settled(returned) : returned;
      ms += performance.now() - began;
      const chains = this.program.entries[index]?.chains ?? (observes && result === this.instance);
      if (chains) this.instance = (result ?? this.instance) as Holder;
      results.push(encoder.encode(chains ? null : result));
    }
    const watched = encoder.encode(watch === undefined ? null : args[watch]);
    const kb = process.resourceUsage().maxRSS;
    const effects = observes
      ? `"hasDrawn":${this.restartChance?.() ?? false},"given":[${given.join()}],"arguments":[${args.map((it) => shown(it, encoder)).join()}],"collaborations":[${collaborations.join()}],`
      : '';
    return `{${effects}"results":[${results.join()}],"watched":${watched},"nodes":[${encoder.nodes.join()}],"ms":${ms},"kb":${kb}}`;
  }

  private call(index: number, given: unknown[]): unknown {
    const { kind, name, owner, params, isProperty, adopts } = this.program.entries[index] ?? { name: '' };
    const args = given.flatMap((arg, at): unknown[] =>
      params?.[at]?.rest ? ((arg ?? []) as unknown[]) : [arg],
    );
    if (name === listerName) return JSON.stringify(exportsIn(this.scope[exportsName] as Holder));
    const current =
      isProperty && kind === 'function' && !owner
        ? (this.scope[readerOf(name)] as () => unknown)?.()
        : undefined;
    if (current !== undefined) return current;
    if (isProperty)
      return (kind === 'method' ? this.instance : owner ? (this.scope[owner] as Holder) : this.scope)[name];
    if (adopts) return void (this.instance = args[0] as Holder);
    const isStatic = kind === 'function' && owner;
    const holder = kind === 'method' ? this.instance : isStatic ? (this.scope[owner] as Holder) : this.scope;
    const target = holder[name];
    if (typeof target !== 'function') throw new ReferenceError(`${name} is not defined`);
    if (kind !== 'constructor') return target.apply(holder === this.scope ? undefined : holder, args);
    this.instance = new (target as Constructor)(...args);
    return null;
  }
}

function shown(argument: unknown, encoder: Encoder): string {
  try {
    return encoder.encode(argument);
  } catch {
    return 'null';
  }
}

function isDeferred(value: unknown): boolean {
  return value instanceof Promise || (value instanceof Object && Symbol.asyncIterator in value);
}

/** What a promise settles to, or all that an asynchronous generator yields. */
async function settled(deferred: unknown): Promise<unknown> {
  const value = await deferred;
  if (!isDeferred(value)) return value;
  const items: unknown[] = [];
  for await (const item of value as AsyncIterable<unknown>) items.push(item);
  return items;
}

/** Node loads its clock, and we the compiler, at their first use. That is done here, before the program arrives. */
async function warm(): Promise<void> {
  performance.now();
  await compile({
    code: 'class A { f(a) {} }',
    extension: process.argv.includes('ts') ? 'ts' : 'js',
    mode: 'calls',
    entries: [],
    nodeClasses: [],
    classes: { A: [] },
    nested: [],
    standalone: false,
    implicitImports: false,
  });
}

async function main(): Promise<void> {
  await warm();
  const program = JSON.parse(readProgram()) as ProgramMessage;
  const topLevel = await compile(program);
  const environment = await installEnvironment(program);
  const restartChance = program.observing && prepare(program.observing);
  if (program.mode !== 'calls') {
    send('{}');
    if (program.mode === 'stdin') await topLevel(environment);
    return;
  }
  const solution = new Solution(program, await topLevel(environment), restartChance);
  send('{}');
  for (;;) {
    const request = JSON.parse(readRequest()) as HarnessRequest;
    send(
      await solution
        .answer(request)
        .catch((error: unknown) => JSON.stringify({ ...describe(error), raised: raisedBy(error) })),
    );
  }
}

function fail(error: unknown): void {
  send(JSON.stringify(describe(error)));
  process.exit(1);
}

process.on('uncaughtException', fail);
main().catch(fail);
