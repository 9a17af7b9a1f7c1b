import { signatureOf } from '../execution/signature-of';
import { withNarrowIntegers } from '../inputs/integer-widths';
import type { Language } from '../languages/language';
import { isPlain } from '../languages/problem-style';
import { helperLanguage } from '../languages/registry';
import { templateOf } from '../languages/spelling';
import { signatureFromExamples } from '../problem/example-signature';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Signature } from '../problem/signature';
import { fillStub } from '../workspace/edits/stubs';

/**
 * The problem with a template for this language, and for that of the helper programs, wherever one can be derived.
 * A plain problem gets none, since examples cannot show the types that its code should have.
 */
export async function withTemplates(problem: Problem, language: Language): Promise<Problem> {
  if (isPlain(problem)) return { ...problem, style: 'plain' };
  // No helper program works on tables.
  const wanted = problem.signature?.shape === 'sql' ? [language] : [language, helperLanguage];
  const lacking = wanted.filter(({ id }) => !problem.templates[id]?.trim());
  if (lacking.length === 0) return problem;
  const signature = await signatureToSpell(problem);
  const derived = lacking.flatMap((it) => {
    const template = signature && it.spelling && templateOf(signature, it.spelling);
    return template ? [[it.id, template] as const] : [];
  });
  const templates = { ...problem.templates, ...Object.fromEntries(derived) };
  // A derived template need not show the style that it was derived for.
  return { ...problem, templates, ...(isPlain({ ...problem, templates }) && { style: 'leetcode' }) };
}

/** Where the template is the user's file with a stub, that file with the stub filled, so that what is judged is what they get. */
export async function inTemplate(problem: Problem, { language, code }: Program): Promise<string> {
  const template = problem.templates[language];
  if (!template || !problem.functionName || !isPlain(problem)) return code;
  return (await fillStub({ language, code: template }, problem.functionName, code)) ?? code;
}

async function signatureToSpell(problem: Problem): Promise<Signature | undefined> {
  if (problem.signature ?? Object.values(problem.templates).some((code) => code.trim()))
    return signatureOf(problem);
  const signature = signatureFromExamples(problem);
  return signature?.shape === 'function' ? withNarrowIntegers(signature, problem) : signature;
}
