import assert from 'node:assert/strict';
import { differingCalls } from '../../../src/differential/translation/recorded-calls';
import { Reference } from '../../../src/differential/translation/reference';

describe('calls that tests made on both sides', () => {
  /** A run in which `flip(at)` gave the digit at that place. */
  const run = (digits: string) => ({
    results: [],
    isComplete: true,
    lines: [],
    calls: [...digits].map((result, at) => ({ name: 'flip', args: [at], outcome: { result } })),
  });
  const differing = (before: string[], after: string[]) =>
    differingCalls(before.map(run), after.map(run)).map(({ name }) => name);

  it('do not differ where the original varies from run to run, and one call is steady by luck', () => {
    assert.deepEqual(differing(['0010', '0101'], ['1011', '1100']), []);
  });

  it('still differ where only a few of the others vary', () => {
    assert.deepEqual(differing(['0000', '0001'], ['1100', '1101']), ['flip']);
  });
});

describe('an original whose seed Assay cannot set', () => {
  const unit = { inputFor: (_, input) => input, callsOf: () => [], programs: { original: {} } };
  /** Each process gives the next of these answers, and the last from then on. */
  const dependsOnChance = (answers: number[]) => {
    let process = -1;
    const caller = {
      restart: async () => void process++,
      call: async () => ({ ok: true, output: answers[process] ?? answers.at(-1) }),
    };
    return new Reference(caller).dependsOnChance(unit, [{ unit, input: [] }], { ok: true, output: 10 });
  };

  it('depends on chance if a later process answers otherwise', async () => {
    assert.deepEqual([await dependsOnChance([10, 10, 10, 12]), await dependsOnChance([10])], [true, false]);
  });
});
