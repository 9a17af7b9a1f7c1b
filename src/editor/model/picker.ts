import { CancellationTokenSource, lm, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import { ModelFault } from '../../models/model';
import { listModels, providerNamed, providers, type Provider } from '../../models/providers';
import { keyFromEnvironment } from '../../models/remote/endpoint';
import { describeError } from '../remedies';
import { editorModelId, editorProvider } from './editor-model';
import { askForKey } from './key-commands';
import { endpointProvider, normalAddress, settingsAddress } from './keys';
import { ownsSettingsAddress, type ModelChoice, type Models } from './models';

/** A row of the list of models. It gives a model's id, or goes back to an earlier question. */
type ModelItem = QuickPickItem & {
  id?: () => Thenable<string | undefined> | string;
  back?: 'address' | 'key';
  wasRejected?: boolean;
};

export async function selectModel(models: Models): Promise<void> {
  const choice = await pickModel(models);
  if (choice) await models.choose(choice);
}

/**
 * Asks for a provider, then for whatever it lacks, then for one of its models. It stores nothing. A model that is
 * to run `beside` the chosen one carries its address in its name, so that it needs no setting.
 */
export async function pickModel(models: Models, { beside = false } = {}): Promise<ModelChoice | undefined> {
  const source = await window.showQuickPick(
    [
      ...providers.map(({ id, name }) => ({ label: name, description: id, id })),
      { label: "The editor's models", description: 'such as Copilot', id: editorProvider },
    ],
    { title: 'Choose a model', placeHolder: 'Where does the model come from?' },
  );
  if (!source) return undefined;
  // A webview takes the focus back late, which would close the next question, so those ignore it.
  if (source.id !== editorProvider) return pickFrom(providerNamed(source.id), models, beside);
  const item = await window.showQuickPick(editorItems(), {
    title: source.label,
    placeHolder: 'Which model?',
    ignoreFocusOut: true,
  });
  const id = await item?.id?.();
  return id ? { provider: editorProvider, spec: `${editorProvider}:${id}` } : undefined;
}

async function pickFrom(
  provider: Provider,
  models: Models,
  beside: boolean,
  mistyped?: string,
): Promise<ModelChoice | undefined> {
  const isEndpoint = provider.id === endpointProvider;
  const address = isEndpoint ? await pickAddress(models.keys.addresses, mistyped) : undefined;
  if (isEndpoint && !address) return undefined;
  const owner = { provider: provider.id, address };
  const suffix = address && beside && address !== settingsAddress() ? `@${address}` : '';
  const baseUrl = address ?? (ownsSettingsAddress(provider.id) ? settingsAddress() : undefined);

  let key = await models.keys.get(owner);
  const mayNeedKey = address ? !models.keys.addresses.includes(address) : provider.keyUrl;
  let next: Partial<ModelItem> | undefined =
    mayNeedKey && !key && (suffix || !keyFromEnvironment(provider)) ? { back: 'key' } : {};
  for (;;) {
    const earlier = key;
    if (next.back === 'key') key = await askForKey(owner, next.wasRejected);
    if (next.back === 'key' && key === undefined) return undefined;
    // A key that is entered again may be one that can use models but not list them.
    const insists: boolean = next.wasRejected === true && key === (earlier ?? '');
    const list = (signal: AbortSignal): Promise<string[]> =>
      listModels(provider.id + suffix, { apiKey: key, baseUrl, signal });
    next = await pickListed(provider, list, insists);
    if (!next) return undefined;
    if (next.back === 'address') return pickFrom(provider, models, beside, address);
    const id = await next.id?.();
    if (id !== undefined)
      return { ...owner, key, spec: [provider.id, id].filter(Boolean).join(':') + suffix };
    if (!next.back) return undefined;
  }
}

async function pickAddress(known: string[], mistyped?: string): Promise<string | undefined> {
  const title = providerNamed(endpointProvider).name;
  if (known.length > 0 && !mistyped) {
    const other = '$(add) Another address…';
    const picked = await window.showQuickPick([...known, other], {
      title,
      placeHolder: 'Which endpoint?',
      ignoreFocusOut: true,
    });
    if (picked !== other) return picked;
  }
  const typed = await window.showInputBox({
    title,
    prompt: "The endpoint's base address",
    placeHolder: 'http://localhost:8080/v1',
    value: mistyped,
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void normalAddress(text);
      } catch {
        return 'Write an http:// or https:// address, with no password or query in it.';
      }
    },
  });
  return typed && normalAddress(typed);
}

/** The list opens while the models are fetched, and closes again if the key is rejected. */
async function pickListed(
  provider: Provider,
  list: (signal: AbortSignal) => Promise<string[]>,
  insists: boolean,
): Promise<Partial<ModelItem> | undefined> {
  const listing = new AbortController();
  const closing = new CancellationTokenSource();
  let rejected: Partial<ModelItem> | undefined;
  const items = list(listing.signal).then(
    (ids) => itemsFor(provider, ids),
    (error: unknown) => {
      if (error instanceof ModelFault && error.kind === 'bad-key' && provider.keyVariable && !insists) {
        rejected = { back: 'key', wasRejected: true };
        closing.cancel();
      }
      return itemsFor(provider, provider.defaultModel ? [provider.defaultModel] : [], describeError(error));
    },
  );
  const options = { title: provider.name, placeHolder: 'Which model?', ignoreFocusOut: true };
  const item = await window.showQuickPick(items, options, closing.token);
  listing.abort();
  closing.dispose();
  return rejected ?? item;
}

function itemsFor(provider: Provider, ids: string[], fault?: string): ModelItem[] {
  const listed = ids.map((id) => ({ label: id, id: () => id }));
  if (provider.id === 'local') {
    return [
      { label: 'The best that can be downloaded', id: () => '' },
      ...listed,
      { label: '$(file) A GGUF file…', id: pickGguf },
    ];
  }
  const others: ModelItem[] = [{ label: '$(edit) Type its name…', id: askForId, alwaysShow: true }];
  if (provider.id === endpointProvider) {
    others.splice(fault ? 0 : 1, 0, { label: '$(link) Change the address…', back: 'address' });
  }
  if (provider.keyVariable) others.push({ label: '$(key) Change the API key…', back: 'key' });
  const separator = { label: '', kind: QuickPickItemKind.Separator };
  if (!fault) return [...listed, separator, ...others];
  return [
    ...others.map((item, index) => (index === 0 ? { ...item, detail: fault } : item)),
    separator,
    ...listed,
  ];
}

async function askForId(): Promise<string | undefined> {
  const validateInput = (text: string): string | undefined => (text.trim() ? undefined : 'Type the id.');
  return (
    await window.showInputBox({ prompt: "The model's id", ignoreFocusOut: true, validateInput })
  )?.trim();
}

async function pickGguf(): Promise<string | undefined> {
  return (await window.showOpenDialog({ filters: { 'GGUF models': ['gguf'] } }))?.[0]?.fsPath;
}

async function editorItems(): Promise<ModelItem[]> {
  const chats = await lm.selectChatModels();
  if (chats.length > 0)
    return chats.map((chat) => ({
      label: chat.name,
      description: chat.vendor,
      id: () => editorModelId(chat),
    }));
  return [
    {
      label: 'The editor has no models',
      detail: 'Sign in to an extension that provides some, such as Copilot.',
    },
  ];
}
