import type { Memento } from 'vscode';
import { strategyNamed } from '../../assistant/strategies';
import type { Method } from '../../evaluation/plan';
import type { EvaluateOrder } from '../../jobs/evaluate';
import { languageNamed } from '../../languages/registry';

export type Choices = Pick<
  EvaluateOrder,
  'source' | 'filter' | 'methods' | 'languages' | 'budget' | 'modelSettings' | 'stress' | 'optimize' | 'fresh'
> & { specs: string[] };

type Stored = Omit<Choices, 'methods' | 'languages'> & {
  folder: string;
  methods: (Omit<Method, 'strategy'> & { strategy: string })[];
  languages: string[];
};

const key = 'assay.unfinishedComparisons';

/**
 * What it takes to go on with each comparison that has not finished, by its folder. That names models and their
 * addresses, so it is not kept in the workspace, whose files anyone may have written.
 */
export class UnfinishedComparisons {
  constructor(private readonly state: Memento) {}

  /** Newest first. */
  get folders(): string[] {
    return this.all.map(({ folder }) => folder);
  }

  choicesOf(folder: string): Choices | undefined {
    const stored = this.all.find((it) => it.folder === folder);
    return (
      stored && {
        ...stored,
        methods: stored.methods.map((method) => ({ ...method, strategy: strategyNamed(method.strategy) })),
        languages: stored.languages.map(languageNamed),
      }
    );
  }

  async keep(folder: string, { methods, languages, ...rest }: Choices): Promise<void> {
    const stored: Stored = {
      ...{ ...rest, folder, fresh: false },
      methods: methods.map((method) => ({ ...method, strategy: method.strategy.id })),
      languages: languages.map(({ id }) => id),
    };
    await this.state.update(key, [stored, ...this.without(folder)]);
  }

  async forget(folder: string): Promise<void> {
    await this.state.update(key, this.without(folder));
  }

  private get all(): Stored[] {
    return this.state.get(key, []);
  }

  private without(folder: string): Stored[] {
    return this.all.filter((it) => it.folder !== folder);
  }
}
