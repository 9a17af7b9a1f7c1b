import type { JSX } from 'preact';
import type { CaseView, JudgementView } from '../../src/editor/view/messages';
import { Actions } from '../controls/actions';
import { Fold } from '../controls/fold';
import { Icon } from '../controls/icon';
import { Picture } from './drawing';
import { Table } from './table';

type Props = { judgement: JudgementView };

/** Between the words of a name, and not before a file's extension. */
const wordBoundary = /(?<=\w[_/]|::)(?=\w)|(?<=\w\.)(?=\w{5})|(?<=[a-z]{2})(?=[A-Z][a-z])/;

const looks = {
  passed: { icon: 'pass', tone: 'good' },
  unchecked: { icon: 'question', tone: 'warning' },
  failed: { icon: 'error', tone: 'error' },
};

function lookOf(verdict: JudgementView['verdict']): { icon: string; tone: string } {
  return verdict === 'passed' || verdict === 'unchecked' ? looks[verdict] : looks.failed;
}

export function VerdictIcon({ verdict }: Pick<JudgementView, 'verdict'>): JSX.Element {
  const { icon, tone } = lookOf(verdict);
  return <Icon name={icon} tone={tone} />;
}

export function Verdict({ judgement: { verdict, headline, tally, evidence, measures } }: Props): JSX.Element {
  return (
    <div id="verdict" class={`notice ${lookOf(verdict).tone}`}>
      <VerdictIcon verdict={verdict} />
      <div>
        <p class="headline">
          <Breakable text={headline} />
        </p>
        {tally && <p>{tally}</p>}
        {evidence.length > 0 && (
          <ul id="evidence">
            {evidence.map(({ text, isChecked }) => (
              <li class={isChecked ? undefined : 'gap'}>
                <Icon name={isChecked ? 'check' : 'dash'} tone={isChecked ? 'good' : ''} />
                {text}
              </li>
            ))}
          </ul>
        )}
        {measures.map(({ name, amount, percentile }) => (
          <div class="measure">
            <p>
              {name} <strong>{amount}</strong>
            </p>
            {percentile !== undefined && (
              <>
                <p class="hint">beats {percentile.toFixed(1)}%</p>
                <progress max={100} value={percentile} aria-label={`${name} percentile`} />
              </>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}

export function Findings({ judgement: { verdict, reason, notes } }: Props): JSX.Element {
  return (
    <>
      {reason && (verdict === 'unchecked' ? <p>{reason}</p> : <pre class="reason">{reason}</pre>)}
      {notes.map((note) => (
        <p class="hint">
          <Breakable text={note} />
        </p>
      ))}
    </>
  );
}

export function CaseList({
  cases,
  casesLeftOut = 0,
}: {
  cases: CaseView[];
  casesLeftOut?: number;
}): JSX.Element | null {
  if (cases.length === 0) return null;
  const firstFailure = cases.find(({ verdict }) => lookOf(verdict) === looks.failed);
  return (
    <div class="cases">
      {cases.map((result) => (
        <Case result={result} open={result.isOpen ?? result === firstFailure} />
      ))}
      {casesLeftOut > 0 && <p class="hint">And {casesLeftOut.toLocaleString('en-US')} more.</p>}
    </div>
  );
}

function Case({ result, open }: { result: CaseView; open: boolean }): JSX.Element {
  const summary = (
    <>
      <VerdictIcon verdict={result.verdict} />
      <span class="name">
        <Breakable text={result.title} />
      </span>{' '}
      <span class="detail">{result.detail}</span>
    </>
  );
  return (
    <Fold class="case" open={open} summary={summary}>
      {result.fields.map(({ label, text, tables, drawings }) => (
        <div class="field">
          <span class="label">{label}</span>
          {tables ? tables.map((table) => <Table {...table} />) : <pre>{text}</pre>}
          {drawings?.map((drawing) => (
            <Picture drawing={drawing} />
          ))}
        </div>
      ))}
      <Actions actions={result.actions} />
    </Fold>
  );
}

/** A test's name may be long and have no spaces, so a line may end between its words. */
function Breakable({ text }: { text: string }): JSX.Element {
  const words = text.split(/(\S{24,})/).flatMap((run, at) => (at % 2 === 0 ? run : run.split(wordBoundary)));
  return <>{words.flatMap((word, at) => (at === 0 ? word : [<wbr />, word]))}</>;
}
