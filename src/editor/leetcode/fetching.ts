import { window, type QuickPickItem } from 'vscode';
import { messageOf } from '../../errors';
import { fetchProblem } from '../../importers/fetch';
import type { Imported } from '../../importers/imported';
import { withStatement } from '../../jobs/problems';
import type { Catalog, CatalogEntry } from '../../leetcode/catalog';
import { referenceOfUrl, type ProblemLocator } from '../../leetcode/locator';
import type { App } from '../app';
import { hostFor } from '../jobs/host';

type ProblemItem = QuickPickItem & { reference?: ProblemLocator };

const typingPauseMs = 300;

export async function fetchReference(app: App, reference: ProblemLocator): Promise<Imported> {
  const client = await app.accounts.client(reference.site);
  return withProgress(() => fetchProblem(client, reference));
}

export async function fetchDaily(app: App): Promise<Imported> {
  const client = await app.accounts.client();
  return withProgress(async () => fetchProblem(client, await client.catalog.daily()));
}

/** An import with the statement that it only names fetched. */
export async function completed(app: App, imported: Imported): Promise<Imported> {
  return (imported.reference ?? imported.copyOf)
    ? withProgress(() => withStatement(hostFor(app), imported))
    : imported;
}

/** Searches the site as the user types a title, a slug, a number or a URL. */
export async function pickReference(app: App): Promise<ProblemLocator | undefined> {
  const { catalog, site } = await app.accounts.client();
  const picker = window.createQuickPick<ProblemItem>();
  picker.title = `Fetch a problem from ${site}`;
  picker.placeholder = 'A title, number, slug or URL';
  let search = new AbortController();
  let pause: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    const { signal } = search;
    const items = await itemsFor(picker.value.trim(), catalog, signal);
    if (signal.aborted) return;
    picker.items = items;
    picker.busy = false;
  }
  function stop(): void {
    clearTimeout(pause);
    search.abort();
  }
  function searchSoon(): void {
    stop();
    search = new AbortController();
    // Enter must not take what the last search found.
    picker.items = [];
    picker.busy = true;
    pause = setTimeout(() => void update(), typingPauseMs);
  }

  const chosen = await new Promise<ProblemLocator | undefined>((resolve) => {
    picker.onDidChangeValue(searchSoon);
    picker.onDidAccept(
      () => picker.selectedItems[0]?.reference && resolve(picker.selectedItems[0].reference),
    );
    picker.onDidHide(() => resolve(undefined));
    picker.show();
    searchSoon();
  });
  stop();
  picker.dispose();
  return chosen;
}

async function itemsFor(typed: string, catalog: Catalog, signal: AbortSignal): Promise<ProblemItem[]> {
  const linked = referenceOfUrl(typed, process.env.ASSAY_LEETCODE_URL);
  if (linked) return [{ label: `Fetch ${linked.slug}`, reference: linked, alwaysShow: true }];
  try {
    const found = (await catalog.search(typed.replaceAll('-', ' '), { signal })).map(itemOf);
    return found.length > 0 ? found : [{ label: 'No problem matches.', alwaysShow: true }];
  } catch (error) {
    return [{ label: 'The search failed.', detail: messageOf(error), alwaysShow: true }];
  }
}

function itemOf({ slug, number, title, difficulty, isPremium }: CatalogEntry): ProblemItem {
  const description = [difficulty, isPremium && '$(lock) Premium'].filter(Boolean).join(' · ');
  return { label: `${number}. ${title}`, description, reference: { slug }, alwaysShow: true };
}

function withProgress(work: () => Promise<Imported>): Thenable<Imported> {
  return window.withProgress({ location: { viewId: 'assay.problem' } }, work);
}
