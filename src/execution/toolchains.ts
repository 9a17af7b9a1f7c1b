import { setMaxListeners } from 'node:events';
import { UserError } from '../errors';
import { BuildCache } from '../languages/common/building/cache';
import { readCompilerFlags } from '../languages/common/building/compiler-flags';
import type { Language } from '../languages/language';
import { languageNamed } from '../languages/registry';
import type { Host } from '../languages/common/building/runtime';
import { openSandbox } from '../sandbox/open';
import type { Sandbox } from '../sandbox/types';
import { ProvenToolchain } from './proven-toolchain';

export interface ToolchainOptions {
  /** The compiler or interpreter to use, by language. */
  toolchains?: Record<string, string>;
  /** Further flags for a compiler, by language. `ASSAY_FLAGS_` and the language's id in capitals names the default. */
  compilerFlags?: Record<string, string>;
  allowUnisolated?: boolean;
  /** In place of the best one that this machine has. */
  sandbox?: Sandbox;
  /** Told when a toolchain's first use keeps the user waiting. */
  onSetup?: (activity: string) => void;
}

/** Opens the sandbox and each language's toolchain when first needed, and closes them together. */
export class Toolchains {
  private readonly closer = new AbortController();
  private readonly opened = new Map<Language, Promise<ProvenToolchain>>();
  private opening?: Promise<Sandbox>;

  constructor(private readonly options: ToolchainOptions) {
    setMaxListeners(0, this.closer.signal);
  }

  get closing(): AbortSignal {
    return this.closer.signal;
  }

  sandbox(): Promise<Sandbox> {
    const { sandbox, allowUnisolated } = this.options;
    if (sandbox) return Promise.resolve(sandbox);
    return (this.opening ??= openSandbox({ allowUnisolated }).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    }));
  }

  /** A toolchain that was missing is looked for again, since the user may have installed it. */
  toolchain(name: string): Promise<ProvenToolchain> {
    const language = languageNamed(name);
    const known = this.opened.get(language);
    if (known) return known;
    const toolchain = this.open(language);
    this.opened.set(language, toolchain);
    toolchain.catch(() => this.opened.delete(language));
    return toolchain;
  }

  async close(): Promise<void> {
    this.closer.abort(new Error('Assay was shut down before the code could be run.'));
    await Promise.allSettled([...this.opened.values()].map(async (toolchain) => (await toolchain).close()));
  }

  /** What a language's code needs in order to find its tools and run them. */
  async hostFor({ id }: Language): Promise<Host> {
    const chosenIn = (choices: Record<string, string> = {}): string | undefined =>
      Object.entries(choices).find(([key]) => languageNamed(key).id === id)?.[1];
    const { toolchains, compilerFlags, onSetup } = this.options;
    return {
      sandbox: await this.sandbox(),
      executable: chosenIn(toolchains)?.trim() || undefined,
      flags: readCompilerFlags(chosenIn(compilerFlags) ?? process.env[`ASSAY_FLAGS_${id.toUpperCase()}`]),
      cache: new BuildCache(onSetup),
      toolchainOf: async (other) => (await this.toolchain(other)).first,
      closing: this.closing,
    };
  }

  private async open(language: Language): Promise<ProvenToolchain> {
    if (!language.runtime) throw new UserError(`Assay cannot run ${language.name}.`);
    const host = await this.hostFor(language);
    return new ProvenToolchain(await language.runtime(host), language, host);
  }
}
