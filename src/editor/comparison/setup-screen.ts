import { defaultStrategy, strategies } from '../../assistant/strategies';
import { UserError } from '../../errors';
import { estimateOf, type Estimate } from '../../evaluation/estimate';
import { methodsOf } from '../../evaluation/plan';
import { needsSite } from '../../evaluation/readiness';
import { bundledSet } from '../../evaluation/sets/load';
import type { ProblemSet } from '../../evaluation/sets/set';
import { readTrials } from '../../evaluation/trial';
import { runnableLanguages } from '../../languages/registry';
import { counted } from '../../wording';
import type { Action, Notice } from '../actions';
import type { App } from '../app';
import { defaultRemedy, ownPrompts } from '../form/prompting';
import type { ModelChoice } from '../model/models';
import { pickModel } from '../model/picker';
import { budgetSetting } from '../settings';
import type { Field, Section } from '../sheet/messages';
import { orFault, Sheet, type Content, type Screen } from '../sheet/sheet';
import { modelSettings, resultsFolder, runStudy } from './running';
import { SetChoice } from './set-choice';
import type { Choices } from './unfinished';

/** Kept for as long as the window is, so that the next comparison starts from the last one's choices. */
const screens = new WeakMap<App, SetupScreen>();

export function compare(app: App): void {
  const screen = screens.get(app) ?? new SetupScreen(app);
  screens.set(app, screen);
  screen.open();
}

/** Everything about a comparison on one screen, with what it will cost. */
class SetupScreen implements Screen {
  readonly values: Record<string, string>;
  private sheet?: Sheet;
  private readonly sets: SetChoice;
  private readonly added: ModelChoice[] = [];

  constructor(private readonly app: App) {
    const ticked = [
      `strategy-${defaultStrategy.id}`,
      'strategy-repeated',
      `language-${app.draft.form.language}`,
    ];
    this.values = { set: bundledSet, ...Object.fromEntries(ticked.map((id) => [id, 'on'])) };
    this.sets = new SetChoice(
      app,
      (source) => this.change('set', source),
      () => this.sheet?.redraw(),
    );
  }

  open(): void {
    this.sheet = Sheet.reveal(this.app, { viewType: 'assay.comparison', title: 'Compare' });
    this.sheet.show(this);
  }

  async describe(): Promise<Content> {
    const { result: { result: set, fault: unread } = {} } = await orFault(() =>
      this.sets.read(this.source, this.count('limit')),
    );
    const { result: choices, fault: unfit = unread } = await orFault(() => this.choices());
    const { result: earlier = [], fault = unfit } = await orFault(
      () => set && readTrials(resultsFolder(this.app, set)),
    );
    const reusing = set && choices && estimateOf({ ...choices, set }, choices.specs, earlier);
    const estimate = set && choices?.fresh ? estimateOf({ ...choices, set }, choices.specs, []) : reusing;
    const notice: Notice = fault
      ? { tone: 'warning', message: fault }
      : { tone: 'info', message: estimate ? describeEstimate(estimate) : 'Reading the problems…' };
    const { result: { cautions = [] } = {} } = await orFault(() => this.prompts());
    const isAllReused = estimate && estimate.reusable === estimate.trials;
    return {
      title: 'Compare models, strategies and prompts',
      intro:
        'Each combination that you tick is a contender. Every contender tries every problem, and hidden tests judge it.',
      sections: [
        ...(earlier.length > 0 ? [this.reuseSection(earlier.length, reusing)] : []),
        this.problemSection(set),
        {
          title: 'Models',
          fields: (await this.specs()).map((spec) =>
            this.tick(`model-${spec}`, spec === 'local' ? 'The embedded model' : spec, undefined, 'on'),
          ),
          actions: [{ label: 'Add a model…', run: () => this.addModel() }],
        },
        {
          title: 'Languages',
          isRow: true,
          fields: runnableLanguages().map(({ id, name }) => this.tick(`language-${id}`, name)),
        },
        {
          title: 'Options',
          fields: [
            {
              id: 'attempts',
              label: 'Attempts for each problem',
              kind: 'line',
              value: this.values.attempts ?? String(budgetSetting().attempts),
            },
            this.tick('stress', 'Stress test each solution before the hidden tests see it'),
            this.tick('optimize', 'Optimise each solution that passes'),
          ],
        },
        {
          title: 'Strategies',
          fields: strategies.map(({ id, name, summary }) => this.tick(`strategy-${id}`, name, summary)),
        },
        await this.promptSection(),
      ],
      hasColumns: true,
      notices: [...cautions.map((message): Notice => ({ tone: 'warning', message })), notice],
      actions: [{ label: isAllReused ? 'Show the report' : 'Start', primary: true, run: () => this.start() }],
    };
  }

  private get source(): string {
    return this.values.set ?? bundledSet;
  }

  private problemSection(set?: ProblemSet): Section<Action> {
    const onSite = set?.tasks.filter(({ problem }) => needsSite(problem)).length ?? 0;
    const judges = onSite > 0 ? ` LeetCode has to judge ${onSite} of them, under your account.` : '';
    const hint = set && `This gives ${counted(set.tasks.length, 'problem')}.${judges}`;
    return {
      title: 'Problems',
      isRow: true,
      fields: [
        { id: 'set', label: 'Set', kind: 'choice', choices: this.sets.choices, value: this.source, hint },
        {
          id: 'limit',
          label: 'Use only the first',
          kind: 'line',
          value: this.values.limit ?? '',
          placeholder: 'All of them',
        },
      ],
      actions: this.sets.actions,
    };
  }

  private async promptSection(): Promise<Section<Action>> {
    const fields = (await ownPrompts()).map(({ choiceId, label, prompt, fault }) =>
      this.tick(
        choiceId,
        label,
        fault
          ? 'This prompt has an error, which the library shows.'
          : prompt?.description.split(/(?<=\.) /)[0],
      ),
    );
    const hint =
      'Prompts that you save in the library appear here, so that you can learn which wording works best.';
    return { title: 'Your prompts', fields, hint: fields.length === 0 ? hint : undefined };
  }

  private reuseSection(stored: number, estimate?: Estimate): Section<Action> {
    const choices = [
      { id: 'reuse', name: 'Reuse those that match' },
      { id: 'fresh', name: 'Run everything again' },
    ];
    const matching = estimate ? `, of which ${estimate.reusable} can be reused` : '';
    const hint =
      this.values.earlier === 'fresh'
        ? 'Earlier comparisons keep their trials and their reports.'
        : "A trial matches if its problem, its prompt, its attempts and the model's settings are the same. It makes no request.";
    const label = `This set has ${counted(stored, 'earlier trial')}${matching}.`;
    return {
      title: 'Earlier trials',
      fields: [
        { id: 'earlier', label, kind: 'choice', choices, value: this.values.earlier ?? 'reuse', hint },
      ],
    };
  }

  private tick(id: string, label: string, hint?: string, atFirst = ''): Field {
    return { id, label, hint, kind: 'tick', value: this.values[id] ?? atFirst };
  }

  private count(field: 'limit' | 'attempts'): number | undefined {
    const text = this.values[field]?.trim();
    const [what, most] = field === 'limit' ? ['problems', 1e6] : ['attempts', 100];
    if (!text) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new UserError(
      `The number of ${what} must be a whole number from 1 to ${most.toLocaleString('en-US')}.`,
    );
  }

  private async specs(): Promise<string[]> {
    return [...new Set([await this.app.models.chosen(), ...this.added.map(({ spec }) => spec)])];
  }

  private async prompts(): Promise<ReturnType<typeof methodsOf>> {
    const ticked = (await ownPrompts()).filter(({ choiceId }) => this.values[choiceId]);
    const prompts = ticked.map(({ prompt, label, fault }) => {
      if (!prompt || fault) throw new UserError(fault);
      return { prompt, label };
    });
    return methodsOf(prompts, {}, defaultRemedy);
  }

  private async choices(): Promise<Choices> {
    const { values } = this;
    const specs = (await this.specs()).filter((spec) => values[`model-${spec}`] !== '');
    const methods = [
      ...strategies.filter(({ id }) => values[`strategy-${id}`]).map((strategy) => ({ strategy })),
      ...(await this.prompts()).methods,
    ];
    const languages = runnableLanguages().filter(({ id }) => values[`language-${id}`]);
    const lists = { model: specs, 'strategy or prompt': methods, language: languages };
    const [lacking] = Object.entries(lists).find(([, list]) => list.length === 0) ?? [];
    if (lacking) throw new UserError(`Tick at least one ${lacking}.`);
    const budget = budgetSetting();
    return {
      ...{ source: this.source, filter: { limit: this.count('limit') }, specs, methods, languages },
      budget: { ...budget, attempts: this.count('attempts') ?? budget.attempts },
      modelSettings: modelSettings(),
      stress: Boolean(values.stress),
      optimize: Boolean(values.optimize),
      fresh: values.earlier === 'fresh',
    };
  }

  private change(field: string, value: string): void {
    this.values[field] = value;
    this.sheet?.show(this);
  }

  private async addModel(): Promise<void> {
    const model = await pickModel(this.app.models, { beside: true });
    if (!model) return;
    this.added.push(model);
    this.change(`model-${model.spec}`, 'on');
  }

  private async start(): Promise<void> {
    const choices = await this.choices();
    for (const model of this.added) if (choices.specs.includes(model.spec)) await this.app.models.keep(model);
    delete this.values.earlier;
    this.sheet?.close();
    await runStudy(this.app, choices);
  }
}

function describeEstimate({ trials, reusable, fewest, most }: Estimate): string {
  if (reusable === trials)
    return `All ${counted(trials, 'trial')} will be reused, so no request will be made.`;
  const reused = reusable > 0 ? `, and ${reusable} more will be reused` : '';
  const requests =
    fewest === most
      ? `about ${counted(most, 'request')}.`
      : `about ${counted(fewest, 'request')} if every first attempt passes, and up to about ${most.toLocaleString('en-US')} if none does.`;
  return `${counted(trials - reusable, 'trial')} will run${reused}. Expect ${requests}`;
}
