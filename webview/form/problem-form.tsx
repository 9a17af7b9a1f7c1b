import type { JSX } from 'preact';
import { Notices } from '../controls/actions';
import { Text } from '../controls/text';
import { Checkbox, Dropdown } from '../controls/toolkit';
import { send } from '../host';
import { Cases } from './cases';
import { ComparisonFields } from './comparison';
import { Extras, Identity } from './identity';
import { Launch } from './launch';
import { PasteBox, richest } from './paste-box';
import { ProjectFields } from './project';
import type { FormProblem, FormProps } from './props';

/** What the paper's assistant asks for, in its order. */
export function ProblemForm(props: FormProps): JSX.Element {
  const { draft, form, guidance, onEdit } = props;
  const { problem, language } = form;
  const change = (fields: Partial<FormProblem>): void =>
    onEdit({ ...form, problem: { ...problem, ...fields } });
  const template = problem.templates[language] ?? '';

  function solveByKeyboard(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
      send({ type: 'command', draft, command: 'solve' });
  }

  if (guidance.fault) {
    return (
      <div class="stack form">
        <Identity {...guidance.identity} />
        <Notices notices={[guidance.fault]} />
      </div>
    );
  }
  return (
    <div class="stack form" onKeyDown={solveByKeyboard}>
      <Identity {...guidance.identity} />
      <PasteBox draft={draft} isFormEmpty={!problem.task && problem.examples.length === 0} />
      <Notices notices={guidance.notices} />
      <div class="pair">
        <Dropdown
          id="language"
          label="Language"
          value={language}
          choices={guidance.languages}
          onChange={(id) => onEdit({ ...form, language: id })}
        />
        <Text
          id="title"
          label="Title"
          placeholder="Names the saved files"
          value={problem.title}
          onChange={(title) => change({ title })}
        />
      </div>
      <Text
        id="task"
        label="Task (required)"
        placeholder="What must the code do?"
        rows={4}
        value={problem.task}
        onChange={(task) => change({ task })}
        onPaste={(pasted) => {
          const fillsField = pasted.result === pasted.text && pasted.text.trim() !== '';
          if (fillsField) send({ type: 'paste', draft, text: richest(pasted), asTask: pasted.text });
          return fillsField;
        }}
      />
      {guidance.project?.isChangeOptional && (
        <Checkbox
          id="changes-project"
          label="Change this project's existing code"
          checked={form.project?.changesProject ?? guidance.project.isChange}
          onChange={(changesProject) => onEdit({ ...form, project: { ...form.project, changesProject } })}
        />
      )}
      {guidance.rewritten && <Notices notices={[guidance.rewritten]} />}
      <Cases
        noun="Example"
        cases={problem.examples}
        view={guidance.examples}
        onChange={(examples) => change({ examples })}
      />
      <Cases noun="Saved case" cases={problem.cases} onChange={(cases) => change({ cases })} />
      <Text
        id="constraints"
        label="Constraints"
        placeholder={'1 <= nums.length <= 10^5\nUse O(n) time.'}
        rows={2}
        value={problem.constraints}
        onChange={(constraints) => change({ constraints })}
      />
      <Text
        id="template"
        label="Code template"
        isCode
        placeholder={guidance.derivedTemplate || 'The code to start with'}
        rows={3}
        value={template}
        onChange={(code) => change({ templates: { ...problem.templates, [language]: code } })}
      />
      {!template && guidance.derivedTemplate && <p class="hint">Left empty, the template shown is used.</p>}
      {guidance.project && (
        <ProjectFields
          view={guidance.project}
          testCommand={form.project?.testCommand ?? ''}
          onChange={(testCommand) => onEdit({ ...form, project: { ...form.project, testCommand } })}
        />
      )}
      <ComparisonFields
        comparison={problem.comparison}
        inferred={guidance.inferredComparison}
        checkerLanguage={guidance.checkerLanguage}
        onChange={(comparison) => change({ comparison })}
      />
      <Extras extras={guidance.extras} />
      <Launch {...props} />
    </div>
  );
}
