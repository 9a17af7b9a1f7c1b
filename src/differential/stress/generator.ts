import { UserError } from '../../errors';
import type { Input } from '../../execution/run-result';
import type { Built } from '../../judge/builder';
import { readInput } from '../../judge/cases';
import { definitionsOf } from '../../languages/common/parsing/program';
import type { Program } from '../../problem/program';
import { formatValue, type Value } from '../../problem/values';
import { shortened } from '../../wording';
import type { Programs } from './programs';

export type Generated = { input: Input; fault?: undefined } | { input?: undefined; fault: string };

/** Code that makes inputs: a function `generate(seed, size)`, or a program that prints one for a seed. */
export class InputGenerator {
  private constructor(
    private readonly programs: Programs,
    private readonly built: Built,
    readonly takesSize: boolean,
  ) {}

  static async open(
    programs: Programs,
    program: Program,
    form: 'function' | 'either',
  ): Promise<InputGenerator> {
    const takesSize = form === 'function' || (await definesGenerate(program));
    const built = await (takesSize
      ? programs.helper(program, 'generate', ['seed', 'size'])
      : programs.script(program));
    return new InputGenerator(programs, built, takesSize);
  }

  async generate(seed: number, size: number): Promise<Generated> {
    const { runner, failure } = this.built;
    if (!runner) return { fault: `It does not build.\n${failure.reason ?? ''}` };
    const call = this.takesSize ? `generate(${seed}, ${size})` : `With the seed ${seed}, it`;
    const result = await this.programs.run(runner, this.takesSize ? [seed, size] : `${seed}\n`);
    if (!result.ok) return { fault: `${call} fails.\n${result.reason}` };
    const input = this.asInput(result.output);
    return input === undefined
      ? {
          fault: `${call} gives ${shortened(formatValue(result.output), 300)}, which does not have the form of an input.`,
        }
      : { input };
  }

  private asInput(value: Value): Input | undefined {
    const { signature } = this.programs;
    if (signature.shape === 'stdin')
      return typeof value === 'string' && value.trim() ? readInput(signature, value) : undefined;
    const count = signature.shape === 'class' ? 2 : 'params' in signature ? signature.params.length : NaN;
    try {
      const input = !this.takesSize && typeof value === 'string' ? readInput(signature, value) : value;
      return Array.isArray(input) && input.length === count ? input : undefined;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}

/** A script may have a function of that name too, but then it calls it. */
async function definesGenerate(program: Program): Promise<boolean> {
  const isDefined = (await definitionsOf(program)).some(({ name }) => name === 'generate');
  return isDefined && program.code.match(/\bgenerate\s*\(/g)?.length === 1;
}
