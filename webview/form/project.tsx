import type { JSX } from 'preact';
import type { ProjectView } from '../../src/editor/view/messages';
import { Actions, Notices } from '../controls/actions';
import { Fold } from '../controls/fold';
import { Text } from '../controls/text';
import { IconButton } from '../controls/tool';
import { send } from '../host';

interface ProjectProps {
  view: ProjectView;
  testCommand: string;
  onChange: (testCommand: string) => void;
}

/** It opens by itself once there is a file, so that none is sent unseen. */
export function ProjectFields({ view, testCommand, onChange }: ProjectProps): JSX.Element {
  const { files, filesLeftOut, packages, fault } = view;
  const summary = (
    <>
      Project and tests <span class="detail">{view.summary}</span>
    </>
  );
  return (
    <Fold id="project" summary={summary} open={files.length > 0 || fault !== undefined || testCommand !== ''}>
      {fault && <Notices notices={[{ tone: 'warning', message: fault, actions: [] }]} />}
      <p class="hint">
        {view.isChange
          ? 'The model may read the sources, tests, docs and build settings that git would commit.'
          : 'The code can use the project. The model is sent only the files that you name or add.'}
      </p>
      {files.length > 0 && (
        <ul class="files">
          {files.map((file) => (
            <FileRow key={file.path} {...file} />
          ))}
        </ul>
      )}
      {filesLeftOut > 0 && <p class="hint">And {filesLeftOut.toLocaleString('en-US')} more.</p>}
      {packages.length > 0 && <p class="hint reading">Packages, read-only: {packages.join(', ')}</p>}
      <Actions actions={view.actions} />
      <Text
        id="test-command"
        label="Test command (optional)"
        isCode
        placeholder="Reports in TAP or JUnit XML"
        rows={1}
        value={testCommand}
        onChange={onChange}
      />
    </Fold>
  );
}

function FileRow({ path, detail, isLeftOut, action }: ProjectView['files'][number]): JSX.Element {
  return (
    <li class={isLeftOut ? 'left-out' : undefined}>
      <div>
        <p class="path">{path}</p>
        <p class="hint">{detail}</p>
      </div>
      {action && (
        <IconButton
          icon={isLeftOut ? 'add' : 'close'}
          label={action.label}
          onClick={() => send({ type: 'act', id: action.id })}
        />
      )}
    </li>
  );
}
