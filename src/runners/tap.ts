import type { Result } from 'tap-parser';
import { isFailing, type TestReport, type TestResult } from './runner';

type Event = [name: string, detail: unknown];

/** Reads the Test Anything Protocol. A test with subtests counts only for a failure that is its own. */
export async function readTap(text: string): Promise<TestReport> {
  const { Parser } = await import('tap-parser');
  const events = Parser.parse(text) as Event[];
  const plan = events.find(([name]) => name === 'plan')?.[1] as { start: number; end: number } | undefined;
  const count = events.filter(([name]) => name === 'assert').length;
  // The parser makes up an empty plan for a stream that has none.
  const hasPlan = /^1\.\.\d/m.test(text);
  const hasBailed = events.some(([name]) => name === 'bailout');
  return {
    results: resultsIn(events),
    isComplete: !hasBailed && hasPlan && !!plan && plan.end - plan.start + 1 === count,
  };
}

function resultsIn(events: Event[]): TestResult[] {
  const results: TestResult[] = [];
  let inner: TestResult[] = [];
  let failure: TestResult | undefined;
  for (const [kind, detail] of events) {
    if (kind === 'child') inner = resultsIn(detail as Event[]);
    // Before version 13, the reason for a failure follows it as plain lines.
    if (failure && (kind === 'comment' || kind === 'extra'))
      failure.message = `${failure.message ?? ''}${String(detail).replace(/^# ?/, '')}`;
    if (kind !== 'assert') continue;
    const point = detail as Result;
    const own = resultOf(point);
    const isSuite = inner.length > 0 || (point.diag as Details | null)?.type === 'suite';
    const counts = !isSuite || (isFailing(own) && !inner.some(isFailing));
    results.push(
      ...inner.map((it) => ({ ...it, name: `${own.name} › ${it.name}` })),
      ...(counts ? [own] : []),
    );
    failure = counts && isFailing(own) && !point.diag ? own : undefined;
    inner = [];
  }
  return [...results, ...inner];
}

type Details = Record<string, unknown>;

function resultOf({ ok, id, name, skip, todo, diag }: Result): TestResult {
  const details = (diag ?? {}) as Details;
  const timeMs = typeof details.duration_ms === 'number' ? details.duration_ms : undefined;
  const facts = { name: name || `Test ${id}`, timeMs };
  if (skip || todo) return { ...facts, outcome: 'skipped' };
  if (ok) return { ...facts, outcome: 'passed' };
  const message = Object.entries(details)
    .filter(([key]) => !['duration_ms', 'type', 'failureType', 'location', 'operator'].includes(key))
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n');
  const isOtherError =
    typeof details.stack === 'string' && 'failureType' in details && !/Assertion/.test(message);
  return { ...facts, outcome: isOtherError ? 'crashed' : 'failed', message };
}
