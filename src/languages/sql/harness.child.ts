import { writeFileSync } from 'node:fs';
import path from 'node:path';
import initSqlJs, { type SqlJsStatic } from 'sql.js';
import { messageOf } from '../../errors';
import { formatValue, parseValue } from '../../problem/values';
import type { HarnessReply, HarnessRequest } from '../common/harness/protocol';
import { caveatOf } from './caveats';
import { runSolution } from './database';
import { InvalidSql } from './faults';
import { readTables } from './tables';

void serve();

/** The first line is the solution. Each request after it is one call, with the schema and a case's tables. */
async function serve(): Promise<void> {
  const locateFile = (name: string): string => path.join(__dirname, name);
  const sqlite = await initSqlJs({ locateFile, useOldExtensionFunctions: false });
  // The first query compiles most of the engine, which is better done before a solution is waiting.
  runSolution(sqlite, 'SELECT ROUND(AVG(a), 1) FROM t', [], { headers: { t: ['a'] }, rows: { t: [[1]] } });

  let code: string | undefined;
  for await (const line of lines()) {
    const reply = code === undefined ? {} : answer(sqlite, code, line);
    code ??= JSON.parse(line) as string;
    writeFileSync(3, `${formatValue({ ...reply })}\n`);
  }
}

function answer(sqlite: SqlJsStatic, code: string, line: string): HarnessReply {
  try {
    const [schema, input] = (parseValue(line) as unknown as HarnessRequest).calls[0]?.[1] ?? [];
    const tables = readTables(input);
    const caveat = caveatOf(code, tables);
    const began = performance.now();
    const result = runSolution(sqlite, code, schema as string[], tables);
    return {
      results: [result],
      ms: performance.now() - began,
      kb: Math.round(process.memoryUsage.rss() / 1024),
      ...(caveat && { caveat }),
    };
  } catch (fault) {
    const error = messageOf(fault);
    if (fault instanceof InvalidSql) return { error };
    return { error, kind: error === 'out of memory' ? 'memory' : 'undrivable' };
  }
}

async function* lines(): AsyncGenerator<string> {
  let partial = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const [first = '', ...later] = (chunk as string).split('\n');
    partial += first;
    for (const start of later) {
      yield partial;
      partial = start;
    }
  }
}
