import { workspace } from 'vscode';
import { strategies } from '../../assistant/strategies';
import { withTemplates } from '../../assistant/templates';
import { messageOf } from '../../errors';
import { isFromLeetCode } from '../../importers/same-source';
import { noExample } from '../../importers/statement';
import { comparisonOf } from '../../judge/comparison';
import { helperLanguage, knownLanguages, languageNamed } from '../../languages/registry';
import { estimateTokens } from '../../models/tokens';
import { shortened } from '../../wording';
import type { ActionTable, Notice } from '../actions';
import type { App } from '../app';
import type { Draft } from '../drafts/draft';
import type { DraftContent } from '../drafts/format';
import { projectView } from '../project/file-list';
import { trustAction } from '../remedies';
import type { Guidance } from '../view/messages';
import { examplesView } from './examples';
import { extrasView, faultNotice, identityView, rewrittenNotice } from './identity';
import { promptNotices, promptOf, strategyChoices } from './prompting';

const previewedCharacters = 20_000;

const restricted: Notice = {
  tone: 'warning',
  message: 'In Restricted Mode the form and prompts work, but no code runs.',
  actions: [trustAction],
};

export async function guidanceFor(app: App, draft: Draft, table: ActionTable): Promise<Guidance> {
  const { models } = app;
  const { form, problem, notices } = draft;
  const language = languageNamed(form.language);
  const model = await models.chosen().catch(messageOf);
  const hasTests = Boolean(form.project?.tests?.length || form.project?.testCommand?.trim());
  return {
    identity: identityView(app, draft, table),
    fault: table.offerNotices('fault', faultNotice(draft))[0],
    rewritten: table.offerNotices('rewritten', rewrittenNotice(app, draft))[0],
    extras: extrasView(draft, table),
    isBusy: app.jobs.current?.activity !== undefined,
    languages: knownLanguages().map((known) => ({
      id: known.id,
      name: known.runtime ? known.name : `${known.name} (not run)`,
    })),
    strategies: await strategyChoices(),
    strategySummary:
      strategies.find(({ id }) => id === form.strategy)?.summary ??
      'Your prompt opens the run, and each failure goes back to the model.',
    model: model === 'local' ? 'embedded' : model,
    canRun: workspace.isTrusted,
    canSubmit: isFromLeetCode(problem),
    inferredComparison: comparisonOf({ ...problem, comparison: undefined }),
    checkerLanguage: helperLanguage.id,
    derivedTemplate: (await withTemplates(problem, language)).templates[language.id] ?? '',
    examples: { ...(await examplesView(app, draft, table)), hasTests },
    project: await projectView(draft, table),
    notices: table.offerNotices('form', [
      ...(workspace.isTrusted ? [] : [restricted]),
      ...notices.filter(
        ({ message }) => message !== noExample.reason || !(hasTests || problem.examples.length > 0),
      ),
      ...(await promptNotices(form)),
    ]),
    prompt: await preview(draft.content),
  };
}

async function preview(content: DraftContent): Promise<Guidance['prompt']> {
  try {
    const text = await promptOf(content);
    return { text: shortened(text, previewedCharacters), tokens: estimateTokens(text) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
