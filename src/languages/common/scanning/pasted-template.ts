import { knownLanguages } from '../../registry';

const opening =
  /^(?:(?:public |pub )?(?:class|struct|impl) \w+(?:\(\w*\))? ?(?:[:{]|$)|def \w+\(|func |function \w+[(<]|(?:var|const) \w+ = (?:function|\()|type \w+ struct|\/\*|"""$|CREATE FUNCTION|(?:#|\/\/) ?(?:Definition for|User function)|from \w+ import |import [\w.*]+;?$|#include|(?:#|--) Write your )/;
const continuation =
  /^(?:\s|$|[})\]{#@]|\/[/*]|\*|"""|public:|private:|using |use |\w+\.prototype\.|BEGIN|END$|(?:public )?static |fn )/;

/** How many lines of starting code, in any language, begin at this line of a text. */
export function templateLength(lines: string[], start: number): number {
  if (!opening.test(lines[start] ?? '')) return 0;
  let inComment = false;
  let end = start;
  for (let line = lines[end]; line !== undefined; line = lines[++end]) {
    if (!inComment && !continuation.test(line) && !opening.test(line)) break;
    if (/^\s*(?:"""|\/\*+|\*\/)\s*$/.test(line)) inComment = !inComment;
  }
  return end - start;
}

export function guessLanguage(template: string): string | undefined {
  return knownLanguages()
    .flatMap(({ id, look }) => (look?.pattern.test(template) ? { id, rank: look.rank } : []))
    .sort((a, b) => a.rank - b.rank)[0]?.id;
}
