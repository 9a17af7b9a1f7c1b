import type { CompareFile } from '../differential/change/differences';
import { mayModelRead } from '../workspace/privacy';
import type { RunControl } from './events';
import type { Helpers } from './obtain';
import { AssistedComparer } from './translate/assisted-comparer';

/**
 * Compares the old and the new code with inputs and drivers that a model writes.
 *
 * @param sent The files that the model has been sent, which this adds to.
 */
export function modelsHelp(helpers: Helpers, control: RunControl, sent: Set<string>): CompareFile {
  return async (before, after, scope, signal) => {
    const { place } = before;
    if (!place || !mayModelRead(place.path, place.snapshot)) return undefined;
    const spend: Helpers['spend'] = (usage) => {
      sent.add(place.path);
      helpers.spend?.(usage);
    };
    const comparer = new AssistedComparer(before, { ...helpers, spend }, { ...control, signal }, sent);
    return comparer.compare(after, [], scope).finally(() => comparer.close());
  };
}
