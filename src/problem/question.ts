import * as z from 'zod';
import { caseSchema, problemSchema } from './problem';
import { programSchema } from './program';

const choiceSchema = z.object({
  text: z.string(),
  /** Where a rival output comes from, such as "the reference". */
  givenBy: z.string().optional(),
  /** The example that it makes. */
  example: caseSchema.optional(),
  /** What else it sets in the problem. */
  sets: problemSchema.pick({ comparison: true, style: true }).optional(),
});

/** What only the user can settle. Any check may raise one, and so may the model. */
export const questionSchema = z.object({
  text: z.string(),
  /** The input that it is about, as the user is to read it. */
  input: z.string().optional(),
  choices: z.array(choiceSchema).optional(),
  /** What an answer of the user's own is taken for. Without this, the answer has to be one of the choices. */
  takes: z.enum(['output', 'words', 'statement']).optional(),
  /** The case that such an output completes. */
  case: caseSchema.optional(),
  /** What such an example is to say of itself, so that a model sees the rule behind it. */
  point: z.string().optional(),
  /** For a class, the list of what the calls before the last one give. An output is then the last call's. */
  earlierResults: z.string().optional(),
  /** Tells the other differences of its kind, for which "either will do" holds too. */
  checker: programSchema.optional(),
  /** For a check that looks the answer up itself, in place of finding it in the problem. */
  key: z.string().optional(),
});

/** `text` is that of a choice, or the user's own. */
export const userAnswerSchema = z.object({ question: questionSchema, text: z.string() });

export type Choice = z.infer<typeof choiceSchema>;
export type Question = z.infer<typeof questionSchema>;
export type UserAnswer = z.infer<typeof userAnswerSchema>;

export const eitherWillDo = 'Either will do';
/** More would be a chore. The rest come up again once these are answered. */
export const mostQuestions = 3;

export function choiceOf({ question, text }: UserAnswer): Choice | undefined {
  return question.choices?.find((choice) => choice.text === text);
}

/** The latest answer to the question that has this key. */
export function answerTo(key: string, answers: UserAnswer[] = []): string | undefined {
  return answers.findLast(({ question }) => question.key === key)?.text;
}
