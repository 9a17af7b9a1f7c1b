import type { JSX } from 'preact';
import { Fold } from '../controls/fold';
import { Text } from '../controls/text';
import { Checkbox, Dropdown } from '../controls/toolkit';
import type { FormProblem } from './props';

type Comparison = NonNullable<FormProblem['comparison']>;

const modeNames: Record<Comparison['mode'], string> = {
  exact: 'Exact',
  'any-order': 'Any order',
  'any-order-nested': 'Any order, inner lists too',
  'several-answers': 'Several valid answers',
};
const modes = Object.entries(modeNames).map(([id, name]) => ({ id, name }));
const tolerances = [0, 1e-9, 1e-6, 1e-5, 1e-4, 1e-2];

interface ComparisonProps {
  comparison?: Comparison;
  inferred: Comparison;
  checkerLanguage: string;
  onChange: (comparison?: Comparison) => void;
}

export function ComparisonFields({
  comparison,
  inferred,
  checkerLanguage,
  onChange,
}: ComparisonProps): JSX.Element {
  const current = comparison ?? inferred;
  const { mode, tolerance, ignoreCase = false, checker } = current;
  const change = (fields: Partial<Comparison>): void => onChange({ ...current, ...fields });
  const offered = [...new Set([...tolerances, tolerance ?? 0])].sort((a, b) => a - b);
  const summary = (
    <>
      Comparison <span class="detail">{modeNames[mode] + (comparison ? '' : ' (inferred)')}</span>
    </>
  );
  return (
    <Fold id="comparison" summary={summary}>
      <Dropdown
        id="comparison-mode"
        label="An output is right when it matches"
        value={comparison?.mode ?? 'inferred'}
        choices={[{ id: 'inferred', name: 'As the statement says' }, ...modes]}
        onChange={(id) =>
          id === 'inferred' ? onChange(undefined) : change({ mode: id as Comparison['mode'] })
        }
      />
      <Dropdown
        id="tolerance"
        label="Tolerance for decimals"
        value={String(tolerance ?? 'default')}
        choices={[
          { id: 'default', name: 'Rounding error only' },
          ...offered.map((value) => ({ id: String(value), name: value ? value.toExponential() : 'None' })),
        ]}
        onChange={(id) => change({ tolerance: id === 'default' ? undefined : Number(id) })}
      />
      <Checkbox
        id="ignore-case"
        label="Ignore letter case"
        checked={ignoreCase}
        onChange={(checked) => change({ ignoreCase: checked })}
      />
      {mode === 'several-answers' && (
        <Text
          id="checker"
          label="Checker, in Python"
          isCode
          placeholder={'def check(args, output, expected):\n    # Left empty, the model writes one.'}
          rows={3}
          value={checker?.code ?? ''}
          onChange={(code) =>
            change({
              checker: code ? { language: checker?.language ?? checkerLanguage, code } : undefined,
            })
          }
        />
      )}
    </Fold>
  );
}
