import { isPlain } from '../languages/conventions';
import type { Language } from '../languages/language';
import { fileFields, inputFields } from '../problem/case-fields';
import { signatureFromExamples } from '../problem/example-signature';
import { functionNames } from '../problem/function-name';
import { isStaged, type Case, type Clarification, type Problem } from '../problem/problem';
import { shortened } from '../wording';
import { fenced, renderPrompt } from './render';

/** The most of one input, output or error that a model is shown. */
export const promptedCharacters = 2000;

/** The parts of a problem as prompt text. These are also the placeholders of a user's own template. */
export type QuestionParts = {
  language: string;
  title: string;
  task: string;
  examples: string;
  constraints: string;
  template: string;
  /** Such as "2 s", where the problem states one. */
  timeLimit: string;
  stdin: boolean;
  /** For a plain problem with no template, what the code must define and how it will be run. */
  conventions: string;
  /** Whether the model is told to run the examples. */
  interpreter: boolean;
};

export function questionParts(problem: Problem, language: Language, interpreter = false): QuestionParts {
  const template = problem.templates[language.id]?.trim();
  const answered = describeClarifications(problem.clarifications ?? []);
  return {
    language: language.name,
    title: problem.title,
    task: [problem.task.trim(), ...(answered ? ['The user has also answered:', answered] : [])].join('\n\n'),
    // The model reads a sentence for itself, where our reading of it could mislead.
    examples: describeExamples(problem.examples.filter(({ sentence }) => !sentence)),
    constraints: problem.constraints.trim(),
    template: template ? fenced(template, language.fence) : '',
    timeLimit: problem.limits?.timeMs ? `${problem.limits.timeMs / 1000} s` : '',
    stdin: problem.signature?.shape === 'stdin' && !isPlain(problem),
    conventions:
      !template && language.syntax && isPlain(problem) ? describeConventions(problem, language) : '',
    interpreter,
  };
}

function describeConventions(problem: Problem, language: Language): string {
  const { signature } = problem;
  const isScript = signature?.shape === 'stdin' || problem.examples.some(isStaged);
  if (signature && signature.shape !== 'function' && !isScript) return '';
  const names = isScript
    ? []
    : signature?.shape === 'function'
      ? [`${signature.name}(${signature.params.map(({ name }) => name).join(', ')})`]
      : functionNames(problem);
  return renderPrompt('plain-code', {
    names: names.map((name) => `\`${name}\``).join(' and '),
    isScript,
    isCalled: !isScript && names.length === 0 && signatureFromExamples(problem)?.shape === 'function',
    declaresTypes: language.semantics?.integers !== 'fixed',
    choosesWidths: language.semantics?.integers === 'fixed',
  }).replaceAll('\n', ' ');
}

/** Task, examples, constraints and template, in the paper's order. */
export function describeQuestion(parts: QuestionParts): string {
  return renderPrompt('question', parts);
}

export function describeExamples(examples: Case[]): string {
  return examples
    .map((example, index) => {
      const { expected, expectedFiles, explanation } = example;
      const results = { Output: expected, ...fileFields(expectedFiles, (name) => `Afterwards, ${name}`) };
      return [
        `Example ${index + 1}:`,
        ...labelled({ ...inputFields(example), ...results, Explanation: explanation || undefined }),
      ].join('\n');
    })
    .join('\n\n');
}

export function describeClarifications(clarifications: Clarification[]): string {
  return clarifications.map(({ question, answer }) => `Q: ${question}\nA: ${answer}`).join('\n\n');
}

/** "Label: text" for each text that is there; one of several lines starts below its label. */
export function labelled(texts: Record<string, string | undefined>): string[] {
  return Object.entries(texts).flatMap(([label, text]) => {
    if (text === undefined) return [];
    const shown = shortened(text.trimEnd(), promptedCharacters);
    return `${label}:${shown.includes('\n') ? '\n' : ' '}${shown}`;
  });
}
