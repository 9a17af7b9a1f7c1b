import type { Language } from '../../languages/language';
import { languageNamed, languageOfFile } from '../../languages/registry';
import { withBracesClosed } from '../../languages/common/scanning/stubs';
import { isSameCandidate, type Candidate } from '../../problem/candidate';
import type { Change, FileChange } from '../../problem/change';
import { chosenFileOf } from '../../problem/project';
import { proseOf } from '../../prompts/blocks';
import { editsIn } from '../../prompts/edits';
import { describeFiles } from '../../prompts/project';
import { renderPrompt } from '../../prompts/render';
import { isTestFile } from '../../runners/table';
import { filesNamedIn } from '../../workspace/disclosure';
import { applyEdits } from '../../workspace/edits/apply';
import { exactText, plainText } from '../../workspace/edits/exact-text';
import { EditFault } from '../../workspace/edits/fault';
import { fillStub } from '../../workspace/edits/stubs';
import { rebased } from '../../workspace/edits/three-way';
import type { Answers } from '../answers';
import { tell } from '../loop';
import { concludeReview } from '../review';
import { standingAttempts, type RunState } from '../state';
import type { ProjectContext } from './context';

/** Answers that are edits to a project. Each adds to those before it. */
export function changeAnswers(context: ProjectContext): Answers {
  const { disclosure, likelyFiles: likely } = context;
  return {
    async read({ text, cutOff }, state) {
      const language = languageNamed(state.language);
      const last = standingAttempts(state).at(-1);
      const isReview = state.reviewFrom !== undefined && !cutOff;
      const isRepeat = isReview && text === last?.reply;
      const edits = cutOff || isRepeat ? [] : editsIn(text, language);
      const newHome = (code: string): string | undefined => context.newHomeFor(code, language);
      try {
        state.edits = await applyEdits(state.edits ?? [], edits, { disclosure, likely, newHome });
      } catch (error) {
        if (error instanceof EditFault) return renderPrompt('edit-refused', { faults: error.message });
        throw error;
      }
      const candidate = candidateOfChange(state.edits, language, likely);
      if (isReview && candidate && last && isSameCandidate(last, candidate)) {
        concludeReview(state, isRepeat ? '' : proseOf(text));
        return [];
      }
      if (candidate && !cutOff && (edits.length > 0 || !last || !isSameCandidate(last, candidate)))
        return [candidate];
      // A model with no tools asks for files by naming them.
      const wanted =
        edits.length > 0 || cutOff ? '' : describeFiles(filesNamedIn(text, context.snapshot), disclosure);
      const reminder = renderPrompt('no-edit', { cutOff });
      return wanted || (edits.length > 0 || cutOff ? reminder : { reminder });
    },
  };
}

/** Its main file is code and no test, and where there is a choice, one that the user chose or named. */
function candidateOfChange(change: Change, { id }: Language, likely: string[]): Candidate | undefined {
  const rankOf = ({ path, after }: FileChange): number =>
    (after === undefined ? 8 : 0) +
    (languageOfFile(path)?.id === id ? 0 : 2) +
    (isTestFile(path) ? 4 : 0) +
    (likely.includes(path) ? 0 : 1);
  const ordered = change.toSorted((a, b) => rankOf(a) - rankOf(b));
  return ordered[0] && { language: id, code: ordered[0].after ?? '', change: ordered };
}

/** Turns a solution into the edit that gives a function of the user's file its body. */
export function inStub(
  { snapshot }: ProjectContext,
  name: string,
): (candidate: Candidate) => Promise<Candidate> {
  const path = chosenFileOf(snapshot.project) ?? '';
  return async ({ language, code: answer }) => {
    const before = snapshot.exactText(path);
    const file = { language, code: withBracesClosed({ language, code: plainText(before ?? '') }) };
    // An answer that lacks the function leaves the file as it is, and so fails as the stub does.
    const code = exactText((await fillStub(file, name, answer)) ?? file.code, before);
    return { language, code, change: [{ path, before, after: code }] };
  };
}

/** Brings a run's edits up to the project as it is now. The user may have applied them, or typed, since it stopped. */
export function rebaseEdits({ snapshot, likelyFiles }: ProjectContext, state: RunState): void {
  if (!state.edits) return;
  const { change, conflicts } = rebased(state.edits, (path) => snapshot.exactText(path));
  state.edits = change.filter(({ path }) => !conflicts.includes(path));
  const waiting =
    state.candidates.length > 0 && candidateOfChange(state.edits, languageNamed(state.language), likelyFiles);
  state.candidates = waiting ? [waiting] : [];
  const last = state.messages.at(-1);
  const awaitsTools = last?.role === 'assistant' && last.toolCalls.length > 0;
  if (conflicts.length > 0 && !waiting && !awaitsTools)
    tell(state, renderPrompt('files-changed', { files: conflicts.join(', ') }));
}
