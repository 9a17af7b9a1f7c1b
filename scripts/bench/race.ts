/** Settings such as extra certificates can triple a runtime's start, which would flatter Assay. */
export const env = { PATH: process.env.PATH, HOME: process.env.HOME };

export interface Race {
  rounds: number;
  /** The least speed-up that is wanted. */
  target?: number;
  /** Each way gives its time in milliseconds. The rehearsal only fills caches, so it may do less. */
  usual(isRehearsal: boolean): number;
  ours(): Promise<number>;
}

/** The two ways take turns, so that both meet the same load. */
export async function race(title: string, ways: Race): Promise<void> {
  const { target } = ways;
  const rounds: { usual: number; ours: number }[] = [];
  for (let round = 0; round <= ways.rounds; round++) {
    const times = { usual: ways.usual(round === 0), ours: await ways.ours() };
    if (round > 0) rounds.push(times);
  }
  const ratio = median(rounds.map(({ usual, ours }) => usual / ours));
  const [usual, ours] = (['usual', 'ours'] as const).map((way) =>
    median(rounds.map((round) => round[way])).toFixed(1),
  );
  const verdict = target === undefined ? '' : ` (target ${target}×: ${ratio >= target ? 'met' : 'MISSED'})`;
  console.log(`  ${title}: usual ${usual} ms, Assay ${ours} ms, ${ratio.toFixed(1)}×${verdict}`);
  if (ratio < (target ?? 0)) process.exitCode = 1;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

export function timed(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}
