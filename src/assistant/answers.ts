import { languageNamed } from '../languages/registry';
import { writtenCalls } from '../models/written-calls';
import { isSameCandidate, type Candidate } from '../problem/candidate';
import type { Program } from '../problem/program';
import type { Snapshot } from '../problem/snapshot';
import { candidateOf, withAnswerFiles } from '../prompts/answer-files';
import { extractSolutions, solutionJustClosed } from '../prompts/extract';
import { renderPrompt } from '../prompts/render';
import { codeIn, toolName } from './interpreter';
import { currentAttempts, type RunState } from './state';
import { latestCalls } from './tools';

/** A reply that tries to hand in nothing. It may ask the user something, or stand by the last attempt. */
export interface ProseReply {
  /** What to tell the model if it does neither. */
  reminder: string;
}

/** How a model's replies are read. */
export interface Answers {
  /** What a reply hands in, or else what to tell the model. */
  read(reply: { text: string; cutOff: boolean }, state: RunState): Promise<Candidate[] | string | ProseReply>;
  /** Whether a reply that is still being written holds a whole answer already. */
  isComplete?(text: string, state: RunState): boolean;
}

export interface SolutionOptions {
  /** Code whose definitions a solution repeats, such as the template. */
  outline?: string;
  /** Whether every solution in a reply counts, and not only the last. */
  several?: boolean;
  /** Gives a solution its place, where that is not a file of its own. */
  place?: (candidate: Candidate) => Promise<Candidate> | Candidate;
}

/** Answers that are whole programs. */
export function solutionAnswers({ outline, several, place = (it) => it }: SolutionOptions = {}): Answers {
  return {
    async read({ text, cutOff }, state) {
      const { calls: written, after } = writtenCalls(text, toolName);
      const language = languageNamed(state.language);
      const earlier = currentAttempts(state).at(-1);
      const shown = extractSolutions(after, { language, outline, earlier, several }, cutOff);
      // A reply may repair only one of the answer's other files.
      const others = earlier && withAnswerFiles(earlier, after, earlier);
      if (
        shown.length === 0 &&
        others &&
        others.change.length > 1 &&
        !cutOff &&
        !isSameCandidate(earlier, others)
      )
        shown.push(earlier.code);
      // A written call that cannot be run, or has been already, is the model's way of handing in its code.
      const solutions = shown.length > 0 ? shown : codeIn(written);
      // "That passes" after a run of the code tool hands in the code that was run.
      const codes =
        solutions.length > 0 || cutOff ? solutions : codeIn(latestCalls(state.messages)).slice(-1);
      if (codes.length === 0) {
        const reminder = renderPrompt(cutOff ? 'cut-off' : 'no-code', { language: language.name });
        return cutOff ? reminder : { reminder };
      }
      const programs = (several ? codes : codes.slice(-1)).map((code) => ({
        language: state.language,
        code,
      }));
      // With several, the other blocks of a reply are its other solutions.
      return Promise.all(
        programs.map(async (it) => place(several ? candidateOf(it) : withAnswerFiles(it, text, earlier))),
      );
    },
    // Code that the conversation already holds is being quoted, and the answer is still to come.
    isComplete(reply, { language, messages }) {
      const code = several
        ? undefined
        : solutionJustClosed(reply, { language: languageNamed(language), outline });
      return code !== undefined && !messages.some(({ text }) => text.includes(code));
    },
  };
}

/** For a plan whose answers are new versions of one of the user's programs. */
export function rewriting({ place }: Program, outline?: string): { snapshot?: Snapshot; answers: Answers } {
  if (!place) return { answers: solutionAnswers({ outline }) };
  const { snapshot, path } = place;
  return {
    snapshot,
    answers: solutionAnswers({
      outline,
      place: (it) => ({ ...it, change: [{ path, before: snapshot.read(path), after: it.code }] }),
    }),
  };
}
