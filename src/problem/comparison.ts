import * as z from 'zod';
import { programSchema } from './program';

/** When an output counts as the expected one. */
export const comparisonSchema = z.object({
  /** `several-answers` leaves a different answer unchecked, unless there is a checker. */
  mode: z.enum(['exact', 'any-order', 'any-order-nested', 'several-answers']),
  /** Absolute or relative error allowed in floating-point numbers, never in integers. Without it, only rounding error is. */
  tolerance: z.number().nonnegative().optional(),
  ignoreCase: z.boolean().optional(),
  /** Defines `check(args, output, expected)`, which returns whether the output is a valid answer. */
  checker: programSchema.optional(),
});

export type Comparison = z.infer<typeof comparisonSchema>;
