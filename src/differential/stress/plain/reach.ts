import { readInput } from '../../../judge/cases';
import { scriptInputOf } from '../../../judge/scripts';
import { functionsOf, isMainName } from '../../../languages/common/parsing/program';
import type { Case } from '../../../problem/problem';
import { plainName, type Signature } from '../../../problem/signature';
import { coverageOf, Tracer, type Coverage } from '../../coverage';
import { timeBudget } from '../../engine';
import type { Setting, Side } from './side';

/** How much of a program some inputs try. */
export interface Reach extends Coverage {
  /** Lines that compare numbers, on which no input made the two equal. That is where `<` and `<=` part. */
  untied: number[];
}

type Measured = Pick<Side, 'program' | 'problem' | 'signature'>;

const budgetMs = 1500;

/** Nothing where coverage cannot be measured. */
export async function reachOf(
  { workbench, signal }: Pick<Setting, 'workbench' | 'signal'>,
  side: Measured,
  cases: Case[],
): Promise<Reach | undefined> {
  const { program, problem, signature } = side;
  const tracer = await Tracer.open(workbench, program, signature, { problem, signal });
  if (!tracer) return undefined;
  try {
    const { lines, sites } = tracer.probed;
    const statements = await tracer.statementsRunBy([]);
    const [compared, tied] = [new Set<number>(), new Set<number>()];
    const isSpent = timeBudget(budgetMs);
    for (const [at, example] of cases.entries()) {
      const isAllReached = statements.size === lines.length;
      if (
        tracer.isSpent ||
        (isAllReached && (compared.size === tied.size || isSpent(Infinity))) ||
        isSpent(at / 10)
      )
        break;
      const readings = await tracer.trace(
        readInput(signature, example.input),
        scriptInputOf(example, '').staging,
      );
      for (const statement of readings?.statements ?? []) statements.add(statement);
      for (const [site, left, right] of readings?.comparisons ?? []) {
        if (typeof left === 'number') compared.add(site);
        if (typeof left === 'number' && left === right) tied.add(site);
      }
    }
    const isBeside = await besideTheTask(
      side,
      lines.filter((_, at) => statements.has(at)),
    );
    const { unreached } = coverageOf(lines, statements);
    const untied = [...compared].flatMap((site) => (tied.has(site) ? [] : (sites[site] ?? [])));
    return {
      lines: new Set(lines.filter((line) => !isBeside(line))).size,
      unreached: unreached.filter((line) => !isBeside(line)),
      untied: [...new Set(untied)].sort((a, b) => a - b),
    };
  } finally {
    await tracer.close();
  }
}

/** A file may hold more than the task's code: functions that no input entered, and that the task does not name. */
async function besideTheTask(
  { program, problem, signature }: Measured,
  reached: number[],
): Promise<(line: number) => boolean> {
  const words = new Set([...(problem.task.match(/\w+/g) ?? []), ...namesIn(signature)].map(plainName));
  const lineAt = (offset: number): number => program.code.slice(0, offset).split('\n').length;
  const spans = (await functionsOf(program))
    .filter(({ name }) => isMainName(name) || !words.has(plainName(name)))
    .map(({ range }) => [lineAt(range.start), lineAt(range.end)] as const)
    .filter(([first, last]) => !reached.some((line) => first <= line && line <= last));
  return (line) => spans.some(([first, last]) => first <= line && line <= last);
}

function namesIn(signature: Signature): string[] {
  if (signature.shape === 'module') return signature.members.flatMap(namesIn);
  return signature.shape === 'class'
    ? signature.methods.map(({ name }) => name)
    : 'name' in signature
      ? [signature.name]
      : [];
}
