import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ExampleReading } from '../../src/importers/everyday/readings';
import type { ExamplesView } from '../../src/editor/view/messages';
import { Notices } from '../controls/actions';
import { Icon } from '../controls/icon';
import { Text } from '../controls/text';
import { IconButton, Tool } from '../controls/tool';
import { send } from '../host';
import type { FormProblem } from './props';
import { ScriptFields } from './script-fields';

type Case = FormProblem['examples'][number];

const drawnAtOnce = 20;

interface CasesProps {
  noun: 'Example' | 'Saved case';
  cases: Case[];
  /** Only examples have one. */
  view?: ExamplesView;
  onChange: (cases: Case[]) => void;
}

export function Cases({ noun, cases, view, onChange }: CasesProps): JSX.Element | null {
  const id = noun.toLowerCase().replace(' ', '-');
  const [drawn, setDrawn] = useState(drawnAtOnce);
  const [removed, setRemoved] = useState<{ index: number; value: Case }>();
  const [focused, setFocused] = useState<{ id: string }>();
  useEffect(() => focused && document.getElementById(focused.id)?.focus(), [focused]);

  function insert(index: number, value: Case): void {
    onChange(cases.toSpliced(index, 0, value));
    setDrawn(Math.max(drawn, index + 1));
    setRemoved(undefined);
    setFocused({ id: `${id}-${index + 1}-input` });
  }

  function remove(index: number, value: Case): void {
    onChange(cases.toSpliced(index, 1));
    setRemoved({ index, value });
    setFocused({ id: `add-${id}` });
  }

  if (!view && cases.length === 0 && !removed) return null;
  return (
    <section class="stack" aria-labelledby={`${id}s`}>
      <h2 id={`${id}s`}>{noun}s</h2>
      {cases.length === 0 && !view?.inTask.some(({ isFault }) => !isFault) && (
        <p class="hint">
          {view?.hasTests
            ? 'Your tests check the code, so it needs no example.'
            : 'An example is the surest way to say what you want.'}
        </p>
      )}
      {view && view.inTask.length > 0 && (
        <div class="card stack" role="group" aria-label="Examples in the task">
          <h3>In the task</h3>
          {view.inTask.map((reading) => (
            <Reading {...reading} />
          ))}
        </div>
      )}
      {cases.slice(0, drawn).map((value, index) => (
        <CaseFields
          id={`${id}-${index + 1}`}
          name={`${noun} ${index + 1}`}
          value={value}
          reading={value.input || value.expected || hasFiles(value) ? view?.own[index] : undefined}
          isExplained={noun === 'Example'}
          // What the user has edited is no longer our reading of a sentence.
          onChange={(next) => onChange(cases.with(index, { ...next, sentence: undefined }))}
          onRemove={() => remove(index, value)}
        />
      ))}
      {view?.proposals.map((proposal) => (
        <Notices key={proposal.message} notices={[proposal]} />
      ))}
      <div class="toolbar">
        {cases.length > drawn && (
          <Tool
            icon="unfold"
            label={`Show more of ${cases.length}`}
            onClick={() => setDrawn(drawn + drawnAtOnce)}
          />
        )}
        <Tool
          id={`add-${id}`}
          icon="add"
          label={`Add ${noun.toLowerCase()}`}
          onClick={() => insert(cases.length, { input: '' })}
        />
        {view?.suggest.map(({ id, icon, label }) => (
          <Tool icon={icon} label={label} onClick={() => send({ type: 'act', id })} />
        ))}
        {removed && (
          <Tool icon="discard" label="Undo remove" onClick={() => insert(removed.index, removed.value)} />
        )}
      </div>
    </section>
  );
}

function Reading({ text, isFault }: ExampleReading): JSX.Element {
  return (
    <p class="hint reading">
      {isFault ? <Icon name="warning" tone="warning" /> : 'Read as:'} {text}
    </p>
  );
}

interface CaseFieldsProps {
  id: string;
  name: string;
  value: Case;
  reading?: ExampleReading;
  isExplained: boolean;
  onChange: (value: Case) => void;
  onRemove: () => void;
}

function CaseFields({
  id,
  name,
  value,
  reading,
  isExplained,
  onChange,
  onRemove,
}: CaseFieldsProps): JSX.Element {
  const { input, expected = '', explanation = '' } = value;
  const [wantsExplanation, setWantsExplanation] = useState(false);
  const [wantsFiles, setWantsFiles] = useState(false);
  const showsFiles = wantsFiles || hasFiles(value);
  const showsExplanation = isExplained && (explanation !== '' || wantsExplanation);
  useEffect(
    () => void (wantsExplanation && document.getElementById(`${id}-explanation`)?.focus()),
    [wantsExplanation],
  );
  function explain(text: string): void {
    setWantsExplanation(true);
    onChange({ ...value, explanation: text || undefined });
  }
  return (
    <div class="card example" role="group" aria-label={name}>
      <span class="number" aria-hidden="true">
        {name.split(' ').at(-1)}
      </span>
      <div class="fields">
        <Text
          id={`${id}-input`}
          label="Input"
          isCode
          placeholder={showsFiles ? 'Standard input' : 'nums = [3,1,2], k = 2'}
          rows={1}
          value={input}
          onChange={(text) => onChange({ ...value, input: text })}
        />
        <Text
          id={`${id}-output`}
          label="Output"
          isCode
          rows={1}
          value={expected}
          onChange={(text) => onChange({ ...value, expected: text || undefined })}
        />
        {showsFiles && (
          <ScriptFields id={id} value={value} onChange={(next) => (setWantsFiles(true), onChange(next))} />
        )}
        {showsExplanation && (
          <Text id={`${id}-explanation`} label="Why" rows={1} value={explanation} onChange={explain} />
        )}
        {reading?.text && <Reading {...reading} />}
      </div>
      <div class="tools">
        <IconButton icon="trash" label={`Remove ${name.toLowerCase()}`} onClick={onRemove} />
        {isExplained && !showsExplanation && (
          <IconButton
            icon="note"
            label={`Explain ${name.toLowerCase()}`}
            onClick={() => setWantsExplanation(true)}
          />
        )}
        {!showsFiles && (
          <IconButton
            icon="files"
            label={`Give ${name.toLowerCase()} arguments and files`}
            onClick={() => setWantsFiles(true)}
          />
        )}
      </div>
    </div>
  );
}

function hasFiles({ args, files, expectedFiles }: Case): boolean {
  return (args ?? files ?? expectedFiles) !== undefined;
}
