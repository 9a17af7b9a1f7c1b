import { signatureFromExamples } from '../problem/example-signature';
import { samplesOf } from '../problem/fit-signature';
import { calledNames, functionNames } from '../problem/function-name';
import { isStaged, type Problem } from '../problem/problem';
import { isNodeKind, typesOf } from '../problem/signature';

/** The class in which LeetCode's driver looks for a solution. */
export const solutionClassName = 'Solution';

/** What only LeetCode's starting code has, in the languages that it gives no class. */
const siteTemplate =
  /^var \w+ = function ?\(|^function \w+\(.*\{\n[^]*^\};|Definition for |object will be instantiated|^[^\w\n]{0,80}:rtype:/m;

/** The rules by which code is built and run. A problem fixes them before any code is seen. */
export interface Conventions {
  /** The code is an ordinary file, as against a solution that is written for LeetCode's driver. */
  standalone: boolean;
  /** It may lean on what LeetCode imports for it. */
  implicitImports: boolean;
  /** A whole program finds `ONLINE_JUDGE` defined, as contest sites define it. */
  isOnlineJudge: boolean;
  /** What would fail to build on LeetCode fails here too. */
  refusesAsLeetCode: boolean;
}

const file = { standalone: true, implicitImports: false, isOnlineJudge: false, refusesAsLeetCode: false };
const siteStyle = { ...file, standalone: false, implicitImports: true, isOnlineJudge: true };

export const conventions = {
  /** A file that answers no problem, such as a translation. */
  file,
  /** A file that is taken as right, such as an original or a checker, and so may lack LeetCode's imports. */
  lenient: { ...file, implicitImports: true },
  /** An answer to a plain task, or a contest's program. */
  answer: { ...file, isOnlineJudge: true },
  siteStyle,
  leetCode: { ...siteStyle, refusesAsLeetCode: true },
} satisfies Record<string, Conventions>;

export function conventionsOf(problem: Problem): Conventions {
  if (isPlain(problem) || problem.signature?.shape === 'stdin') return conventions.answer;
  return problem.source?.site?.includes('leetcode') ? conventions.leetCode : conventions.siteStyle;
}

/** Whether a problem is an everyday task, to which no site's rules apply. */
export function isPlain(problem: Problem): boolean {
  if (problem.style) return problem.style === 'plain';
  const { source, signature } = problem;
  if ([...problem.examples, ...problem.cases].some(isStaged)) return !source?.site;
  if (signature || source?.site || source?.slug || source?.number) return false;
  const templates = Object.values(problem.templates).filter((code) => code.trim());
  if (templates.some(isSiteCode) || hasSiteValues(problem)) return false;
  return templates.length > 0 || !looksLikeSiteProblem(problem);
}

export function hasSolutionClass(code: string): boolean {
  return /\b(?:class|impl) Solution\b/.test(code);
}

export function isSiteCode(code: string): boolean {
  const lacksPackage = /^func .*\{/m.test(code) && !/^package /m.test(code);
  return hasSolutionClass(code) || siteTemplate.test(code) || lacksPackage;
}

/** Lists of calls, and lists that stand for linked nodes, are LeetCode's way of writing examples. */
function hasSiteValues(problem: Problem): boolean {
  const signature = calledNames(problem).length > 0 ? undefined : signatureFromExamples(problem);
  if (!signature) return false;
  return signature.shape === 'class' || typesOf(signature).some(({ kind }) => isNodeKind(kind));
}

/** A statement that was pasted without its template: it names no function, and bounds its named inputs. */
function looksLikeSiteProblem(problem: Problem): boolean {
  const inputs = samplesOf(problem.examples).flatMap(({ args }) => args ?? []);
  const areNamed = inputs.length > 0 && inputs.every(({ name }) => name);
  // A function that takes none of those inputs is a helper that the statement defines.
  const isHelper = (name: string): boolean => {
    const params = problem.task.split(`${name}(`)[1]?.split(')')[0]?.match(/\w+/g);
    return Boolean(params) && !inputs.some((input) => params?.includes(input.name ?? ''));
  };
  return areNamed && /<=|≤/.test(problem.constraints) && functionNames(problem).every(isHelper);
}
