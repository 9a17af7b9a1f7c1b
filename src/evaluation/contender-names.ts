import { strategies } from '../assistant/strategies';
import { languageNamed } from '../languages/registry';
import { counted } from '../wording';
import { groupsOf } from './metrics';
import { settingNames, type TrialKey, type TrialSettings } from './trial';

type Namer = (trial: TrialKey) => string;

/** Names each trial's contender, for a reader, by what tells it from the others. */
export function contenderNames(trials: TrialKey[]): Namer {
  const strategyName = (id: string): string => strategies.find((it) => it.id === id)?.name ?? id;
  const parts = partsOfNames(trials, strategyName);
  const isOneModel = trials.every(({ model }) => model === trials[0]?.model);
  return (trial) =>
    parts(trial)
      .slice(isOneModel ? 1 : 0)
      .join(' · ');
}

/** The same for a program: always with the model, and with a strategy's id. */
export function contenderIds(trials: TrialKey[]): Namer {
  const parts = partsOfNames(trials, String);
  return (trial) => parts(trial).join(' · ');
}

function partsOfNames(
  trials: TrialKey[],
  strategyName: (id: string) => string,
): (trial: TrialKey) => string[] {
  const methodOf = methodNames(trials, strategyName);
  const varies = (of: (trial: TrialKey) => unknown, among = trials): boolean =>
    new Set(among.map(of)).size > 1;
  const byMethod = varies(methodOf) || !varies(({ model }) => model);
  const byLanguage = varies(({ language }) => language);
  const partsOf = (trial: TrialKey): string[] => [
    trial.model,
    ...(byMethod ? [methodOf(trial)] : []),
    ...(byLanguage ? [languageNamed(trial.language).name] : []),
    ...(trial.stress ? ['stress'] : []),
  ];
  // Settings are named only where nothing else tells two contenders apart.
  const telling = new Map(
    groupsOf(trials, (trial) => partsOf(trial).join()).map(([name, alike]) => [
      name,
      settingNames.filter((setting) => varies(({ settings }) => settings?.[setting], alike)),
    ]),
  );
  return (trial) => {
    const parts = partsOf(trial);
    const settings = telling.get(parts.join())?.map((name) => describeSetting(name, trial.settings?.[name]));
    return [...parts, ...(settings ?? [])];
  };
}

export function describeSetting(name: keyof TrialSettings, value?: string | number): string {
  const noun = name.replace(/[A-Z]/g, ' $&').toLowerCase();
  if (value === undefined) return `default ${noun}`;
  return ['attempts', 'toolCalls', 'tokens'].includes(name)
    ? counted(Number(value), noun.slice(0, -1))
    : `${noun} ${value}`;
}

/** A prompt goes by its name. Where that is also a strategy's, or an edited prompt's, its version follows. */
function methodNames(trials: TrialKey[], strategyName: (id: string) => string): Namer {
  const nameOf: Namer = ({ prompt, strategy }) => prompt?.name ?? strategyName(strategy);
  const versionOf: Namer = ({ prompt, strategy }) => `${strategy}, ${prompt?.digest.slice(0, 6)}`;
  const versions = new Map<string, Set<string>>();
  for (const trial of trials)
    versions.set(nameOf(trial), (versions.get(nameOf(trial)) ?? new Set<string>()).add(versionOf(trial)));
  return (trial) =>
    trial.prompt && versions.get(nameOf(trial))?.size !== 1
      ? `${nameOf(trial)} (${versionOf(trial)})`
      : nameOf(trial);
}
