import type { Language } from '../languages/language';
import { findLanguage, languageNamed, languageOfFile } from '../languages/registry';
import { usualCompanionName } from '../languages/common/projects/web-page';
import type { Candidate } from '../problem/candidate';
import { combined, type Change } from '../problem/change';
import type { Program } from '../problem/program';
import { blocksOf, type Block } from './blocks';

/** A solution as the change that adds its one file. */
export function candidateOf(
  { language, code }: Program,
  path = `solution.${languageNamed(language).extensions[0] ?? 'txt'}`,
): Candidate {
  return { language, code, change: [{ path, after: code }] };
}

/**
 * A solution with the other files that its reply gives. Those of the earlier attempt stay unless the reply
 * gives them again, since a model repeats only the files that it changes.
 */
export function withAnswerFiles(solution: Program, reply: string, earlier?: Candidate): Candidate {
  const blocks = blocksOf(reply).filter(({ closed }) => closed);
  const language = languageNamed(solution.language);
  const isSolution = ({ code }: Block): boolean => solution.code.includes(code);
  const [main, ...others] = earlier?.change ?? [];
  const path = blocks.findLast(isSolution)?.path ?? (others.length > 0 ? main?.path : undefined);
  const given = blocks
    .filter((block) => !isSolution(block))
    .flatMap((block): Change => {
      const name = block.path ?? companionName(block, language, reply, others);
      return name && name !== path ? [{ path: name, after: `${block.code}\n` }] : [];
    });
  const files = combined(others, given);
  // A file that stands alone may have any name.
  if (files.length === 0) return candidateOf(solution);
  const candidate = candidateOf(
    solution,
    path ?? linkedName(language, files.map(({ after }) => after).join('\n')),
  );
  return { ...candidate, change: [...candidate.change, ...files] };
}

/** An unnamed block is a file only in a language that goes with the solution's. It gets the name that it is linked by. */
function companionName({ tag }: Block, answer: Language, reply: string, earlier: Change): string | undefined {
  const language = findLanguage(tag);
  const usual = language && usualCompanionName(language, answer);
  if (!usual) return undefined;
  const known = earlier.find(({ path }) => languageOfFile(path) === language);
  return known?.path ?? linkedName(language, reply) ?? usual;
}

/** The first file of a language that a text names in quotes, as a page names its style sheet. */
function linkedName(language: Language, text: string): string | undefined {
  return [...text.matchAll(/["'](?:\.\/)?((?:\w[\w.-]{0,80}\/){0,8}\w[\w.-]{0,80})["']/g)]
    .map(([, name = '']) => name)
    .find((name) => languageOfFile(name) === language);
}
