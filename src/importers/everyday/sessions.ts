import { UserError } from '../../errors';
import { prompt } from '../../languages/common/scanning/assertions';
import { readArguments } from '../../problem/arguments';
import { caseOfCalls } from '../../problem/calls';
import { tryParseLiteral } from '../../problem/literals';
import type { Case } from '../../problem/problem';
import { formatValue, type Value } from '../../problem/values';

/** An object that is made at a prompt, and the calls of its methods. `start` and `end` count lines from 0. */
export type Session = { start: number; end: number } & ({ example: Case } | { fault: string });

/** What was typed at a prompt, and the lines below it. */
interface Step {
  typed: string;
  shown: string[];
}

const making = /^(?:(?:const|let|var) )?(\w+) = (?:new )?([A-Z]\w*\(.*\));?$/;
const unreadStep =
  'After an object is made, each line has to call one of its methods with values in order, and show a value or nothing.';

/** Finds the doctests of a class, such as `>>> s = Stack()` above `>>> s.size()` and `0`. */
export function findSessions(lines: string[]): Session[] {
  return lines.flatMap((line, start) => {
    const [, variable, construction] = making.exec(typedAt(line) ?? '') ?? [];
    if (!variable || !construction) return [];
    const steps: Step[] = [{ typed: construction, shown: [] }];
    let end = start + 1;
    for (; lines[end]?.trim(); end++) {
      const typed = typedAt(lines[end] ?? '');
      if (making.test(typed ?? '')) break;
      if (typed === undefined) steps.at(-1)?.shown.push(lines[end] ?? '');
      else steps.push({ typed, shown: [] });
    }
    if (!steps.some(({ typed }) => typed.includes(`${variable}.`))) return [];
    try {
      return { start, end, example: caseOf(steps, variable) };
    } catch (error) {
      if (error instanceof UserError) return { start, end, fault: error.message };
      throw error;
    }
  });
}

function typedAt(line: string): string | undefined {
  return prompt.test(line) ? line.replace(prompt, '').trim() : undefined;
}

function caseOf(steps: Step[], variable: string): Case {
  const calls = steps.map(({ typed, shown }, at) => {
    const owner = at === 0 ? '' : String.raw`${variable}\.`;
    const [, name, args = ''] =
      new RegExp(String.raw`^${owner}(\w+)\((.*)\);?(?:\s+(?:#|//).*)?$`).exec(typed) ?? [];
    const result: Value | undefined = shown.length > 0 ? tryParseLiteral(shown.join(' ')) : null;
    if (!name || result === undefined || readArguments(args).some((it) => it.name))
      throw new UserError(unreadStep);
    return { call: `${name}(${args})`, result };
  });
  if (steps.every(({ shown }) => shown.length === 0))
    throw new UserError('None of the calls has a result on the line below it.');
  return {
    input: caseOfCalls(calls.map(({ call }) => call)),
    expected: formatValue(calls.map(({ result }) => result)),
  };
}
