// A model's help with a change: inputs and drivers for the code that Assay cannot call or reach alone.
import { inTermsOfChange, type Help } from '../differential/change/differences';
import { Comparer, type Comparison } from '../differential/translation';
import { describeFinding } from '../differential/translation/findings';
import type { ParsedProgram } from '../differential/translation/parsed-program';
import type { Proposals } from '../differential/translation/proposals';
import { languageNamed } from '../languages/registry';
import { ModelFault, type Message } from '../models/model';
import { describeFiles } from '../prompts/project';
import { fenced, renderPrompt, type Placeholders } from '../prompts/render';
import { shortened } from '../wording';
import { Disclosure } from '../workspace/disclosure';
import { hunksOf } from '../workspace/patch';
import type { RunControl } from './events';
import type { Helpers } from './obtain';
import { neighboursOf } from './translate/neighbours';
import { inputRules } from './translate/prompts';
import { ProposalReader } from './translate/proposals';

const mostRequests = 3;
const longestReport = 12_000;

/**
 * Asks in a conversation of its own, which ends once nothing is left to mend or to reach.
 *
 * @param sent The files that the model has been sent, which this adds to.
 */
export function modelsHelp(
  { workbench, model, spend }: Helpers,
  { emit }: RunControl,
  sent: Set<string>,
): Help {
  return async ({ before, after, scope, statements }, plain, signal) => {
    const disclosure = new Disclosure(before.place.snapshot, '', sent);
    if (model.isWeak || !disclosure.allows(before.place.path)) return plain;
    const placeholders = placeholdersFor(before, after, disclosure);
    const comparer = new Comparer(workbench, before, { signal });
    const reader = new ProposalReader(workbench, signal);
    const messages: Message[] = [];
    let comparison = plain;
    try {
      for (let turn = 0; turn < mostRequests; turn++) {
        const unrun = statements.filter((it) => comparison.translationCoverage?.unreached.includes(it));
        if (turn > 0 && unrun.length === 0 && !comparison.driverFaults?.length) break;
        const lines = after.code.split('\n');
        const text = renderPrompt('change-testing', {
          ...placeholders,
          isFirst: turn === 0,
          report: reportOn(comparison),
          unrun: unrun.length > 0 && fenced(unrun.map((it) => `${it}: ${lines[it - 1]?.trim()}`).join('\n')),
        });
        emit?.({ type: 'working', activity: 'Asking for help with the comparison' });
        messages.push({ role: 'user', text });
        const { message, usage } = await model.reply({ messages: [...messages], signal });
        sent.add(before.place.path);
        spend?.(usage);
        messages.push({ ...message, toolCalls: [] });
        if (!message.text.includes('```')) break;
        const replies = messages.flatMap((it) => (it.role === 'assistant' ? it.text : []));
        emit?.({ type: 'working', activity: `Running the old and the new code of ${before.place.path}` });
        comparison = await comparer.compare(
          after,
          forBothSides(await reader.read([], replies, () => false)),
          scope,
        );
      }
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      emit?.({ type: 'notice', message: error.message });
    } finally {
      await Promise.all([comparer.close(), reader.close()]);
    }
    // A set-up that keeps the file from loading must not hide what was found without it.
    return comparison.differences.length < plain.differences.length ? plain : comparison;
  };
}

function placeholdersFor(before: ParsedProgram, after: ParsedProgram, disclosure: Disclosure): Placeholders {
  const language = languageNamed(before.language);
  const path = before.place?.path ?? '';
  return {
    path,
    code: fenced(before.code, language.fence),
    diff: fenced(hunksOf({ path, before: before.code, after: after.code }), 'diff'),
    imported: describeFiles(
      neighboursOf(before, language).map((it) => it.path),
      disclosure,
    ),
    inputs: inputRules({ ...before, readsInput: false }),
    extension: language.extensions[0] ?? '',
    className: language.fileCase === 'pascal' && 'Drivers',
    takesSetup: before.semantics.isDynamic === true,
  };
}

/** With one driver for both versions, no difference can be the driver's own. */
function forBothSides({ inputs, drivers, setup }: Proposals): Proposals {
  const twice = (code?: string): Proposals['drivers'] => ({ original: code, translation: code });
  return { inputs, drivers: twice(drivers?.original), setup: twice(setup?.original) };
}

function reportOn({ findings, driverFaults = [] }: Comparison): string {
  const rows = findings.map((it) =>
    it.status === 'agreed' && !it.isByTests ? `${it.name}: agreed` : describeFinding(it),
  );
  const faults = driverFaults.map((it) => `Your drivers: ${it}`);
  return shortened(inTermsOfChange([...faults, ...rows].join('\n')), longestReport);
}
