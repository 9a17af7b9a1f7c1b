import type { Question, UserAnswer } from '../../problem/question';
import { shortened } from '../../wording';
import type { QuestionView } from './messages';

const shownCharacters = 1500;
const fields: Record<NonNullable<Question['takes']>, QuestionView['own']> = {
  output: { label: 'The right output', placeholder: 'A value, "raises", or the rule in words.', rows: 1 },
  words: { label: 'Your answer', placeholder: '', rows: 3 },
  statement: { label: 'The statement', placeholder: "Paste it from the problem's page.", rows: 6 },
};

export function presentQuestion({ text, input, choices = [], takes }: Question): QuestionView {
  return {
    text,
    input: input && shortened(input, shownCharacters),
    choices: choices.map((choice) => ({
      value: choice.text,
      text: shortened(choice.text.trimEnd(), shownCharacters),
      givenBy: choice.givenBy,
    })),
    own: takes && fields[takes],
  };
}

/** What the page sent, without the questions that were left open. */
export function answersTo(questions: Question[], texts: string[]): UserAnswer[] {
  return questions.flatMap((question, at) => {
    const text = texts[at] ?? '';
    if (question.choices?.some((choice) => choice.text === text)) return { question, text };
    return question.takes && text.trim() ? { question, text: text.trim() } : [];
  });
}
