import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { parseArgsStringToArgv } from 'string-argv';
import { Text } from '../controls/text';
import { IconButton, Tool } from '../controls/tool';
import type { FormProblem } from './props';

type Case = FormProblem['examples'][number];
type Row = [name: string, text: string | null];

interface Props {
  id: string;
  value: Case;
  onChange: (value: Case) => void;
}

/** What a script's case has beside its input and its output. */
export function ScriptFields({ id, value, onChange }: Props): JSX.Element {
  const [line, setLine] = useTypedAs(value.args ?? [], commandLineOf, parseArgsStringToArgv);
  function type(text: string): void {
    setLine(text);
    onChange({ ...value, args: text.trim() ? parseArgsStringToArgv(text) : undefined });
  }
  return (
    <>
      <Text
        id={`${id}-args`}
        label="Args"
        isCode
        placeholder="--top 3 data.csv"
        rows={1}
        value={line}
        onChange={type}
      />
      <Files
        id={`${id}-file`}
        noun="Given file"
        files={value.files}
        onChange={(files) => onChange({ ...value, files: files as Case['files'] })}
      />
      <Files
        id={`${id}-expected-file`}
        noun="Expected file"
        files={value.expectedFiles}
        onChange={(expectedFiles) => onChange({ ...value, expectedFiles })}
      />
    </>
  );
}

/** A line that is read back as these arguments. Its parser has no escapes, so the quotes are of the other kind. */
function commandLineOf(args: string[]): string {
  return args.map((it) => (/^[^\s"']+$/.test(it) ? it : it.includes('"') ? `'${it}'` : `"${it}"`)).join(' ');
}

interface FilesProps {
  id: string;
  noun: string;
  files: Case['expectedFiles'];
  onChange: (files: Case['expectedFiles']) => void;
}

function Files({ id, noun, files = {}, onChange }: FilesProps): JSX.Element {
  const [rows, setRows] = useTypedAs(files, (it): Row[] => Object.entries(it), filesOf);
  function change(next: Row[]): void {
    setRows(next);
    onChange(next.length > 0 ? filesOf(next) : undefined);
  }
  return (
    <>
      {rows.map(([name, text], at) => (
        <div class="file" role="group" aria-label={`${noun} ${at + 1}`}>
          <Text
            id={`${id}-${at + 1}-name`}
            label={noun}
            isCode
            placeholder="data.csv"
            rows={1}
            value={name}
            onChange={(next) => change(rows.with(at, [next.replace(/\n/g, ''), text]))}
          />
          <IconButton
            icon="close"
            label={`Remove ${noun.toLowerCase()} ${at + 1}`}
            onClick={() => change(rows.toSpliced(at, 1))}
          />
          <Text
            id={`${id}-${at + 1}-text`}
            label="Text"
            isCode
            placeholder={text === null ? 'It must not exist.' : ''}
            rows={2}
            value={text ?? ''}
            onChange={(next) => change(rows.with(at, [name, next]))}
          />
        </div>
      ))}
      <div class="toolbar">
        <Tool
          id={`add-${id}`}
          icon="new-file"
          label={`Add ${noun.toLowerCase()}`}
          onClick={() => change([...rows, ['', '']])}
        />
      </div>
    </>
  );
}

/** While a name is being typed it may be that of another file, whose text must not be lost to it. */
function filesOf(rows: Row[]): NonNullable<Case['expectedFiles']> {
  return Object.fromEntries(
    rows.map(([name, text], at) => [
      rows.findIndex(([other]) => other === name) < at ? `${name} (${at + 1})` : name,
      text,
    ]),
  );
}

/** A value as it is being typed, which stays as it is for as long as it means the value that the host has. */
function useTypedAs<Value, Typed>(
  value: Value,
  write: (value: Value) => Typed,
  read: (typed: Typed) => Value,
): [Typed, (typed: Typed) => void] {
  const [typed, setTyped] = useState(() => write(value));
  const key = JSON.stringify(value);
  useEffect(() => void (JSON.stringify(read(typed)) !== key && setTyped(write(value))), [key]);
  return [typed, setTyped];
}
