import { messageOf, UserError } from '../errors';
import { conventions } from '../languages/conventions';
import { ToolchainError, type Proofs, type Toolchain } from '../languages/common/building/runtime';
import type { Signature } from '../problem/signature';
import { formatValue, type Value } from '../problem/values';
import { buildProgram } from './building';
import type { Input } from './run-result';
import { Runner } from './runner';

export type ProofKind = keyof Proofs;

const integer = { kind: 'integer' } as const;
const limits = { timeMs: 5000, memoryMb: 256 };
const questions: Record<ProofKind, { signature: Signature; input: Input; output: Value }> = {
  function: {
    signature: { shape: 'function', name: 'twice', params: [{ name: 'n', type: integer }], returns: integer },
    input: [21],
    output: 42,
  },
  stdin: { signature: { shape: 'stdin' }, input: '21\n', output: '42' },
  sql: {
    signature: { shape: 'sql', schema: ['CREATE TABLE Numbers (n int)'] },
    input: [{ headers: { Numbers: ['n'] }, rows: { Numbers: [[21]] } }],
    output: { headers: ['n'], values: [[42]] },
  },
};

/** The proof that is built and run most nearly as a program with this signature is. */
export function proofKindFor({ proofs }: Toolchain, signature?: Signature): ProofKind {
  if (proofs.sql) return 'sql';
  return signature?.shape === 'stdin' || !proofs.function ? 'stdin' : 'function';
}

/** Builds and runs a known-good program, and says what went wrong. Throws where the toolchain is not to blame. */
export async function faultOf(
  toolchain: Toolchain,
  { language, kind, closing }: { language: string; kind: ProofKind; closing: AbortSignal },
): Promise<string | undefined> {
  const { signature, input, output } = questions[kind];
  const program = { language, code: toolchain.proofs[kind] ?? '', skipsTypeCheck: true };
  const { isolation, slowdown = 1 } = toolchain;
  let runner: Runner | undefined;
  try {
    const order = {
      program,
      signature,
      conventions: { ...conventions.siteStyle, isOnlineJudge: false },
      ...limits,
    };
    const built = await buildProgram(toolchain, order, closing);
    runner = new Runner(
      { language, closing, memoryMb: limits.memoryMb },
      { ...built, isolation, slowdown, timeMs: limits.timeMs },
    );
    const [result] = await runner.run([input], { recheck: false });
    if (!result?.ok && result?.isStarved) throw new UserError(result.reason);
    if (!result?.ok) return result?.reason;
    const given = formatValue(typeof result.output === 'string' ? result.output.trim() : result.output);
    return given === formatValue(output) ? undefined : `Asked for twice 21, it gave ${given}.`;
  } catch (error) {
    closing.throwIfAborted();
    if (error instanceof UserError && !(error instanceof ToolchainError)) throw error;
    return messageOf(error);
  } finally {
    await runner?.close();
  }
}
