import type { JSX } from 'preact';
import type { Field, Item, Section } from '../../src/editor/sheet/messages';
import type { ActionView } from '../../src/editor/view/messages';
import { Icon } from '../controls/icon';
import { Text } from '../controls/text';
import { Button, Checkbox, Dropdown } from '../controls/toolkit';

type OnAct = (id: string) => void;

interface SectionProps {
  section: Section<ActionView>;
  typed: Map<string, string>;
  onSet: (field: string, value: string) => void;
  onAct: OnAct;
}

export function SheetSection({ section, typed, onSet, onAct }: SectionProps): JSX.Element {
  const { title, hint, isRow, fields = [], items = [], actions = [] } = section;
  return (
    <section class="stack">
      {title && <h2>{title}</h2>}
      {hint && <p class="hint">{hint}</p>}
      {fields.length > 0 && (
        <div class={isRow ? 'fields row' : 'fields'}>
          {fields.map((field) => (
            <div key={field.id} class={`field ${field.kind}-field`}>
              <Control
                field={{ ...field, value: typed.get(field.id) ?? field.value }}
                onChange={(value) => onSet(field.id, value)}
              />
              {field.hint && <p class="hint">{field.hint}</p>}
            </div>
          ))}
        </div>
      )}
      {items.length > 0 && (
        <ul class="items">
          {items.map((item) => (
            <ListItem item={item} onAct={onAct} />
          ))}
        </ul>
      )}
      <Buttons actions={actions} onAct={onAct} />
    </section>
  );
}

export function Buttons({ actions, onAct }: { actions: ActionView[]; onAct: OnAct }): JSX.Element | null {
  if (actions.length === 0) return null;
  return (
    <div class="buttons">
      {actions.map(({ id, label, primary }) => (
        <Button key={label} appearance={primary ? 'primary' : 'secondary'} onClick={() => onAct(id)}>
          {label}
        </Button>
      ))}
    </div>
  );
}

function Control({ field, onChange }: { field: Field; onChange: (value: string) => void }): JSX.Element {
  const { label, value } = field;
  const id = field.id.replace(/\s/g, '_');
  if (field.kind === 'tick')
    return <Checkbox {...{ id, label }} checked={value !== ''} onChange={(on) => onChange(on ? 'on' : '')} />;
  if (field.kind === 'choice')
    return <Dropdown {...{ id, label, value, onChange }} choices={field.choices} />;
  const { kind, placeholder = '' } = field;
  const rows = kind === 'line' ? undefined : 2;
  return (
    <Text {...{ id, label, value, placeholder, onChange }} {...(rows && { rows })} isCode={kind === 'code'} />
  );
}

function ListItem({ item, onAct }: { item: Item<ActionView>; onAct: OnAct }): JSX.Element {
  const { title, description, detail, isFaulty, cautions = [], actions } = item;
  const main = actions.find(({ primary }) => primary);
  return (
    <li>
      <div class="field">
        <h3>{title}</h3>
        {description && (
          <p>
            {isFaulty && <Icon name="error" tone="error" />} {description}
          </p>
        )}
        {cautions.map((caution) => (
          <p>
            <Icon name="warning" tone="warning" /> {caution}
          </p>
        ))}
        <p class="hint">{detail}</p>
        <div class="links">
          {actions
            .filter((action) => action !== main)
            .map(({ id, label }) => (
              <button class="link" onClick={() => onAct(id)}>
                {label}
              </button>
            ))}
        </div>
      </div>
      {main && <Button onClick={() => onAct(main.id)}>{main.label}</Button>}
    </li>
  );
}
