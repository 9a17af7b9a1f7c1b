import type { LeetCodeClient } from '../leetcode/client';
import { urlOf, type ProblemLocator } from '../leetcode/locator';
import { withCase } from '../problem/problem';
import type { Imported } from './imported';
import { importQuestion } from './question';

/** Fetches a problem, or opens it from the cache. One of a running contest is refused. */
export async function fetchProblem(
  client: LeetCodeClient,
  reference: ProblemLocator,
  signal?: AbortSignal,
): Promise<Imported> {
  const { contest } = reference;
  if (contest) await client.contests.refuseIfRunning(reference, signal);
  const question = await client.catalog.question(reference, signal);
  const result = importQuestion(question, client.site);
  const { source } = result.problem;
  if (source && contest) source.url = urlOf({ ...reference, site: client.site });
  return result;
}

/** The site's own record of a problem, if it has been fetched before. */
export async function keptProblem(
  client: LeetCodeClient,
  { slug, number }: ProblemLocator,
): Promise<Imported | undefined> {
  const question = await client.catalog.kept({ slug, number });
  return question && importQuestion(question, client.site);
}

/**
 * Fetches the statement that an import only names, and keeps the import's own code and cases. A copy of a statement
 * gives way to the site's own record too, but only to one that is here already.
 */
export async function completeImport(
  partial: Imported,
  client: LeetCodeClient,
  signal?: AbortSignal,
): Promise<Imported> {
  const { reference, copyOf, problem, program } = partial;
  const fetched = reference
    ? await fetchProblem(client, reference, signal)
    : copyOf && (await keptProblem(client, copyOf));
  if (!fetched) return partial;
  return {
    ...fetched,
    problem: problem.cases.reduce(withCase, fetched.problem),
    ...(program && { program }),
    notices: [...(reference ? partial.notices : []), ...fetched.notices],
  };
}
