import type { Verdict } from '../execution/verdict';
import { counted, listed, shortened } from '../wording';
import type { Difference, Evidence, Judgement, Measure } from './judgement';

const namedFiles = 5;
const shownCharacters = 600;
/** Agreement on fewer inputs than this says little, unless there are no more to try. */
export const fewInputs = 25;

export const verdictNames: Record<Verdict, string> = {
  passed: 'Passed',
  'wrong-answer': 'Wrong answer',
  'runtime-error': 'Runtime error',
  'compile-error': 'Compile error',
  'time-limit': 'Time limit exceeded',
  'memory-limit': 'Memory limit exceeded',
  'output-limit': 'Output limit exceeded',
  unchecked: 'Unchecked',
};

/** Says exactly what was checked, such as "passed 3 examples · agreed with a reference on 200 inputs". */
export function describeEvidence({ checks }: Pick<Judgement, 'checks'>): string {
  return listEvidence(checks).join(' · ') || (checks.length > 0 ? 'compiles' : 'not run');
}

/** A phrase for each kind of check beyond compiling. */
export function listEvidence(checks: Evidence[]): string[] {
  return merged(checks.filter(({ kind }) => kind !== 'compiles')).map(describeCheck);
}

export function describeMeasure({ name, amount, percentile }: Measure): string {
  return `${name} ${amount}${percentile === undefined ? '' : `, beats ${percentile.toFixed(1)}%`}.`;
}

/** Says what a change did to the tests, and what the code and the model saw of the project. */
export function describeProject({
  tests,
  unrun = [],
  projectFiles = [],
  projectFileCount,
  sentFiles = [],
}: Judgement): string[] {
  const lists = {
    'Fixed tests': tests?.fixed,
    'Broken tests': tests?.broken,
    'Tests that also failed before the change': tests?.failingBefore,
    ...Object.fromEntries(
      unrun.map(({ file, lines }) => [`Changed lines of ${file} that nothing ran`, lines.map(String)]),
    ),
    'The model was sent': sentFiles,
  };
  const count = projectFileCount ?? projectFiles.length;
  const seen = count > namedFiles ? `${counted(count, 'file')} of the project` : listed(projectFiles);
  return [
    ...Object.entries(lists).flatMap(([label, names = []]) =>
      names.length > 0 ? `${label}: ${listed(names, names === sentFiles ? Infinity : undefined)}.` : [],
    ),
    ...(count > 0 ? [`The code could see ${seen}.`] : []),
  ];
}

export function describeDifference({ name, input, before, after, file, line }: Difference): string {
  const parts = Object.entries({ Call: input, Before: before, After: after }).map(
    ([label, text]) =>
      `  ${label.padEnd(8)}${shortened(text.trimEnd(), shownCharacters).replaceAll('\n', `\n${' '.repeat(10)}`)}`,
  );
  return [`${file}:${line}: ${name} behaves differently.`, ...parts].join('\n');
}

/** Two judges may count the same kind of check, as a kept counterexample and a stress test do. */
function merged(checks: Evidence[]): Evidence[] {
  const byKind = new Map<Evidence['kind'], Evidence>();
  for (const check of checks) {
    const earlier = byKind.get(check.kind);
    const isCounted =
      earlier &&
      'count' in earlier &&
      'count' in check &&
      earlier.kind !== 'largest-input' &&
      check.kind !== 'largest-input';
    byKind.set(check.kind, isCounted ? { ...check, count: earlier.count + check.count } : check);
  }
  return [...byKind.values()];
}

function describeCheck(check: Evidence): string {
  switch (check.kind) {
    case 'compiles':
      return 'compiles';
    case 'examples':
      return `passed ${counted(check.count, 'example')}`;
    case 'tests':
      return `passed ${counted(check.count, 'test')}`;
    case 'added-tests':
      return `passed ${counted(check.count, 'test')} that the model wrote`;
    case 'reference':
      return `agreed with ${check.isOriginal ? 'the original' : 'a reference'} on ${check.isThin && check.count < fewInputs ? 'only ' : ''}${counted(check.count, 'input')}${check.isThin ? ', which is thin evidence' : ''}`;
    case 'hidden-tests':
      return `passed ${counted(check.count, 'hidden test')}`;
    case 'largest-input': {
      const memory = check.memoryKb === undefined ? '' : ` and ${Math.round(check.memoryKb / 1024)} MB`;
      const input =
        check.count && check.count > 1 ? `the slowest of ${check.count} worst cases` : 'the largest input';
      return `took ${Math.round(check.timeMs)} ms${memory} on ${input}`;
    }
    case 'leetcode':
      return 'accepted by LeetCode';
  }
}
