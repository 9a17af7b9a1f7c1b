import { UserError } from '../errors';
import type { Conventions } from '../languages/conventions';
import type { Definition } from '../languages/common/parsing/definitions';
import { nodeClassesFor, nodeClassesIn } from '../languages/common/harness/node-classes';
import type { Observing } from '../languages/common/harness/observing';
import { allDefinitionsOf, definitionsOf } from '../languages/common/parsing/program';
import { languageNamed } from '../languages/registry';
import { CompileError, type BuildSource, type Toolchain } from '../languages/common/building/runtime';
import type { WholeProgramSetup } from '../languages/common/harness/whole-program';
import type { Program } from '../problem/program';
import { plainName, type Signature } from '../problem/signature';
import { importedTypes } from '../workspace/imported-types';
import { CallBinding, type CallTarget } from './binding/call-binding';
import { buildInProject, type PlacedBuild } from './in-project';

export interface BuildRequest extends Pick<WholeProgramSetup, 'inputIsArgument'> {
  program: Program;
  signature?: Signature;
  /** Checks that the code compiles, with the node classes that the signature needs. Implied without a signature. */
  onlyCheck?: boolean;
  template?: string;
  conventions: Conventions;
  observing?: Observing;
  /** Definitions that the grammar does not see, or that are to be called otherwise than it says. */
  definitions?: Definition[];
  memoryMb: number;
}

const mostCodeCharacters = 1_000_000;

/** Builds a program so that it can be driven by a signature. */
export async function buildProgram(
  toolchain: Toolchain,
  order: BuildRequest,
  signal: AbortSignal,
): Promise<PlacedBuild & { target?: CallTarget }> {
  const { program, signature, template, memoryMb } = order;
  if (program.code.length > mostCodeCharacters)
    throw new UserError('The code is longer than a million characters.');
  const code = program.code.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  // No site's driver calls a whole program, so none imports anything for it.
  const conventions =
    signature?.shape === 'stdin'
      ? { ...order.conventions, standalone: true, implicitImports: false }
      : order.conventions;
  const imported = signature?.shape === 'module' ? await importedTypes({ ...program, code }) : '';
  const { observing, definitions: given = [] } = order;
  const parsed = await (conventions.standalone ? allDefinitionsOf : definitionsOf)(
    { ...program, code },
    imported,
  );
  const definitions = [...given, ...parsed.filter(({ name }) => !given.some((it) => it.name === name))];
  const source: BuildSource = {
    code,
    definitions,
    memoryMb,
    conventions,
    observing,
    suppliedNodes: conventions.refusesAsLeetCode ? nodeClassesIn(signature).map(({ name }) => name) : [],
    skipsTypeCheck: program.skipsTypeCheck,
    mode: 'check',
    entries: [],
    nodeClasses: nodeClassesFor(signature),
  };
  if (!signature || order.onlyCheck) return buildInProject(toolchain, program, source, signal);
  if (signature.shape === 'unsupported') throw new UserError(signature.reason);
  if (signature.shape === 'stdin') {
    const [{ isOnlineJudge }, { inputIsArgument }] = [conventions, order];
    // HackerRank's templates write their answer to the file that this variable names.
    const answerFile =
      signature.outputFile ?? (isOnlineJudge && code.includes('OUTPUT_PATH') ? 'output.txt' : undefined);
    const whole = { isOnlineJudge, inputIsArgument, inputFile: signature.inputFile, answerFile };
    return buildInProject(toolchain, program, { ...source, mode: 'stdin', nodeClasses: [], whole }, signal);
  }

  const isNameless = definitions.some((it) => it.kind === 'function' && it.isAnonymous);
  if (
    conventions.standalone &&
    !isNameless &&
    signature.shape === 'function' &&
    !mentions(code, signature.name)
  )
    throw new CompileError(`The code does not define ${signature.name}, which the problem asks for.`);

  const outline = {
    definitions,
    template: template ? await definitionsOf({ ...program, code: template }) : [],
    solutionClass: languageNamed(program.language).syntax?.solutionClass,
  };
  const excluded = new Map<string, string>();
  for (;;) {
    const binding = new CallBinding(signature, outline, excluded);
    const { entries, target } = binding;
    if (target.shape === 'refused') throw new UserError(target.failure.message);
    try {
      return {
        target,
        ...(await buildInProject(toolchain, program, { ...source, mode: 'calls', entries }, signal)),
      };
    } catch (error) {
      if (signature.shape !== 'module' || !(error instanceof CompileError) || !error.misfits) throw error;
      // One member that cannot be called must not keep the others from it.
      const culprits = binding.membersServedBy(error.misfits);
      if (culprits.length === 0)
        throw new UserError(`Assay cannot call the functions of this code.\n${error.message}`);
      for (const member of culprits) excluded.set(member, error.message);
    }
  }
}

function mentions(code: string, name: string): boolean {
  return code.split(/[^\p{L}\d_$]+/u).some((word) => plainName(word) === plainName(name));
}
