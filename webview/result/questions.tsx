import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { JobView, QuestionView } from '../../src/editor/view/messages';
import { Text } from '../controls/text';
import { Button } from '../controls/toolkit';
import { send, typedAt, useTyped } from '../host';

/** Nothing is chosen ahead, and a question that is left open does not hold back the others. */
export function Questions({ job: { id, key, questions } }: { job: JobView }): JSX.Element {
  const memories = questions.map(({ text, input = '' }) => `${key}/${text}/${input}`);
  const [answers, setAnswers] = useState(() => memories.map(typedAt));
  return (
    <section class="stack" id="questions" aria-label="Questions">
      {questions.map((question, at) => (
        <Question
          question={question}
          id={`question-${at}`}
          memory={memories[at] ?? ''}
          onChange={(text) => setAnswers((all) => all.with(at, text))}
        />
      ))}
      <div class="buttons">
        <Button
          id="send-answers"
          appearance="primary"
          disabled={!answers.some((text) => text.trim())}
          onClick={() => send({ type: 'answer', job: id, answers })}
        >
          Answer and continue
        </Button>
      </div>
    </section>
  );
}

interface Props {
  question: QuestionView;
  id: string;
  /** The key under which the page remembers an answer that has not been sent. */
  memory: string;
  onChange: (text: string) => void;
}

function Question({ question: { text, input, choices, own }, id, memory, onChange }: Props): JSX.Element {
  const [answer, remember] = useTyped(memory);
  const [isOwn, setIsOwn] = useState(answer !== '' && !choices.some(({ value }) => value === answer));
  function change(next: string, isTyped: boolean): void {
    setIsOwn(isTyped);
    remember(next);
    onChange(next);
  }
  return (
    <fieldset class="question" id={id}>
      <legend>{text}</legend>
      {input !== undefined && <pre>{input}</pre>}
      {choices.map(({ value, text: shown, givenBy }) => (
        <label class="choice">
          <input
            type="radio"
            name={id}
            checked={!isOwn && answer === value}
            onChange={() => change(value, false)}
          />
          <span>
            {givenBy ? <code>{shown}</code> : shown} {givenBy && <span class="hint">from {givenBy}</span>}
          </span>
        </label>
      ))}
      {own && choices.length > 0 && (
        <label class="choice">
          <input type="radio" name={id} checked={isOwn} onChange={() => change('', true)} />
          <span>Something else</span>
        </label>
      )}
      {own && (isOwn || choices.length === 0) && (
        <Text id={`${id}-own`} {...own} value={answer} onChange={(typed) => change(typed, true)} />
      )}
    </fieldset>
  );
}
