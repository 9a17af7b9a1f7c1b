import { posix } from 'node:path';
import { isFailure } from '../execution/verdict';
import { captured, stemOf } from '../languages/common/projects/modules';
import { knownModules, languageOfFile } from '../languages/registry';
import type { Program } from '../problem/program';
import type { Snapshot } from '../problem/snapshot';
import { shortened } from '../wording';
import { verdictOf, type CaseResult, type Judgement } from './judgement';
import { networkErrors } from './network-errors';

export interface Circumstances {
  program?: Program;
  snapshot?: Snapshot;
  /** Those of the code and of its tests. */
  files?: string[];
  /** The name of the sandbox's backend. */
  isolation?: string;
}

const absence =
  /No such file|ENOENT|not found|[Cc]annot (find|open|load|import)|No module named|[Ff]ailed to (load|resolve)|[Cc]ould(n't| not) (read|find)|does not exist/;

/** Makes `unchecked` each failure that comes of what the sandbox lacks: a private file, a package or the network. */
export function discountEnvironmentErrors(judgement: Judgement, circumstances: Circumstances): Judgement {
  if (judgement.verdict === 'passed') return judgement;
  const discount = <Result extends CaseResult | Judgement>(result: Result, printed = ''): Result => {
    const { verdict, reason = '' } = result;
    const cause = verdict !== 'passed' && causeOf(`${reason}\n${printed}`, circumstances);
    return cause
      ? { ...result, verdict: 'unchecked', reason: `${cause}\n${shortened(reason, 1000)}`.trim() }
      : result;
  };
  if (!judgement.cases.some(({ verdict }) => isFailure(verdict))) return discount(judgement);
  const cases = judgement.cases.map((result) => discount(result, result.printed));
  const changed = cases.filter((result, index) => result !== judgement.cases[index]);
  if (changed.length === 0) return judgement;
  const verdict = verdictOf(cases);
  const { reason } = [...changed, ...cases].find((result) => result.verdict === verdict) ?? {};
  return { ...judgement, cases, verdict, reason, diagnostics: undefined };
}

function causeOf(
  error: string,
  { program, snapshot, files = [], isolation }: Circumstances,
): string | undefined {
  const wanted =
    snapshot && absence.test(error) && (snapshot.disk.refusal ?? withheldFileIn(error, snapshot));
  if (wanted) return wanted;
  const [name] = knownModules().flatMap(({ missing }) =>
    missing ? captured(error, new RegExp(missing, 'g')) : [],
  );
  const isOwn = (file: string): boolean =>
    file.split('/').some((part) => stemOf(part) === name?.split('.')[0]);
  if (name && !snapshot?.files().some((file) => languageOfFile(file) && isOwn(file)))
    return `The package ${name} is not installed here, so the code could not be run. Install it for the project, and run it again.`;

  const sources = [program?.code ?? '', ...files.map((file) => snapshot?.read(file) ?? '')];
  // Where the tests have a server of their own, a refusal means that the code has the wrong address.
  const hasServer =
    isolation === 'bubblewrap' && sources.slice(1).some((text) => networkErrors.server.test(text));
  const patterns = [networkErrors.unreachable, ...(hasServer ? [] : [networkErrors.refused])];
  // An error that a test or the code spells out is a mock's.
  const isBlocked = patterns.some(
    (pattern) => pattern.test(error) && !sources.some((text) => pattern.test(text)),
  );
  return isBlocked && isolation !== 'none'
    ? 'The code uses the network, which the sandbox blocks. To check it, name tests that mock the service or start a server of their own.'
    : undefined;
}

/** Says which withheld file an error complains of, if any, and what to do about that. */
export function withheldFileIn(error: string, { disk }: Snapshot): string | undefined {
  const words = wordsOfAbsence(error);
  for (const [file, why] of disk.withheld)
    if (words.has(posix.basename(file)) || (languageOfFile(file) && words.has(stemOf(file))))
      return `The code needs ${file}, which is left out because it is ${why}. Add it to the files that the code may see, as with --context.`;
  return undefined;
}

function wordsOfAbsence(error: string): Set<string> {
  const complaints = error.split('\n').filter((line) => absence.test(line));
  return new Set(
    complaints
      .join()
      .match(/[\w.-]+/g)
      ?.flatMap((word) => [word, word.split('.').at(-1) ?? '']),
  );
}
