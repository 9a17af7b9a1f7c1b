import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { JobView } from '../../src/editor/view/messages';
import { Actions, Notices } from '../controls/actions';
import { Icon } from '../controls/icon';
import { Button } from '../controls/toolkit';
import { send } from '../host';
import { Attempt } from './attempt';
import { CaseList, Findings, Verdict } from './judgement';
import { Questions } from './questions';
import { Table } from './table';

export function Job({ job }: { job: JobView }): JSX.Element {
  const { title, activity, text, notices, result, passage, table, attempts, actions, footer } = job;
  const isRunning = activity !== undefined;
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that started the job is gone, so the keyboard carries on from here.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) heading.current?.focus();
  }, [isRunning]);

  return (
    <div class="stack job">
      <div>
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {job.subtitle && (
          <p id="subtitle" class="hint">
            {job.subtitle}
          </p>
        )}
      </div>
      <div id="status" role="status">
        {isRunning ? (
          <div class="activity">
            <Icon name="loading" tone="codicon-modifier-spin" />
            <span>{activity}</span>
            <Button id="cancel" onClick={() => send({ type: 'command', command: 'cancel' })}>
              Cancel
            </Button>
          </div>
        ) : (
          result && <Verdict judgement={result} />
        )}
      </div>
      {isRunning && job.progress !== undefined && <progress value={job.progress} aria-label="Progress" />}
      {isRunning && text && <Stream text={text} />}
      <Notices notices={notices} />
      {job.questions.length > 0 && <Questions key={job.id} job={job} />}
      {result && <Findings judgement={result} />}
      {table && <Table {...table} />}
      {passage && (
        <section class="stack" id="passage">
          <h3>{passage.title}</h3>
          {passage.html === undefined ? (
            <pre class="prose scrolled" tabIndex={0}>
              {passage.text}
            </pre>
          ) : (
            // The host has written this from an allow-list of tags.
            <div class="markup" dangerouslySetInnerHTML={{ __html: passage.html }} />
          )}
        </section>
      )}
      <Actions actions={actions} scope={job.key} />
      <CaseList cases={job.rows} />
      {result && attempts.length === 0 && <CaseList {...result} />}
      {attempts.length > 0 && (
        <div class="attempts">
          {attempts.map((attempt, index) => (
            <Attempt attempt={attempt} open={isRunning ? index === attempts.length - 1 : attempt.isBest} />
          ))}
        </div>
      )}
      {[footer, result?.isolation].map((line) => line && <p class="hint footer">{line}</p>)}
    </div>
  );
}

export function NoJob({ onBack }: { onBack: () => void }): JSX.Element {
  return (
    <div class="stack">
      <p>
        Nothing has run yet. Describe a problem and press Solve, and each attempt appears here with its cases.
      </p>
      <div class="buttons">
        <Button onClick={onBack}>Describe a problem</Button>
      </div>
    </div>
  );
}

function Stream({ text }: { text: string }): JSX.Element {
  const ref = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => ref.current?.scrollTo(0, ref.current.scrollHeight), [text]);
  return (
    <pre id="stream" class="scrolled" ref={ref} tabIndex={0}>
      {text}
    </pre>
  );
}
