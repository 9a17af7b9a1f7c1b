import path from 'node:path';
import { UserError } from '../../errors';
import { assetPath } from '../../paths';
import type { Host, Toolchain } from '../common/building/runtime';
import { Spare } from '../common/building/spare';

export function openSql({ sandbox, closing }: Host): Promise<Toolchain> {
  const folder = assetPath('languages', 'sql');
  const script = path.join(folder, 'harness.child.cjs');
  const spare = new Spare(
    (memoryMb) => sandbox.startEngine({ engine: 'node', script, readable: [folder], limits: { memoryMb } }),
    closing,
  );
  return Promise.resolve({
    about: { version: 'SQLite, translated from MySQL', embedded: true },
    isolation: sandbox.engines,
    proofs: { sql: 'SELECT 2 * n AS n FROM Numbers' },
    warm: (memoryMb) => spare.warm(memoryMb),
    close: () => spare.close(),
    build({ code, mode, memoryMb }) {
      if (mode !== 'calls')
        return Promise.reject(new UserError('SQL can be checked only on a case that gives its tables.'));
      return Promise.resolve({
        async start() {
          const child = await spare.take(memoryMb);
          child.stdin.write(`${JSON.stringify(code)}\n`);
          return child;
        },
      });
    },
  });
}
