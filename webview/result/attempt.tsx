import type { JSX } from 'preact';
import type { AttemptView } from '../../src/editor/view/messages';
import { Actions } from '../controls/actions';
import { Fold } from '../controls/fold';
import { Code, Diff } from './code';
import { CaseList, Findings, VerdictIcon } from './judgement';

export function Attempt({ attempt, open }: { attempt: AttemptView; open: boolean }): JSX.Element {
  const { title, judgement, code, diffs, fence, isBest, actions } = attempt;
  const summary = (
    <>
      <VerdictIcon verdict={judgement.verdict} />
      <strong>{title}</strong> <span class="detail">{attempt.detail}</span>
    </>
  );
  return (
    <Fold class="attempt" open={open} summary={summary}>
      {!isBest && <Findings judgement={judgement} />}
      <CaseList {...judgement} />
      {code && <Code code={code} fence={fence} />}
      {diffs.map((diff) => (
        <Diff key={diff.path} {...diff} />
      ))}
      <Actions actions={actions} menu={`More about ${title.toLowerCase()}`} />
    </Fold>
  );
}
