import { signatureOf } from '../execution/signature-of';
import { withNarrowIntegers } from '../inputs/integer-widths';
import { isPlain } from '../languages/conventions';
import type { Language } from '../languages/language';
import { definitionsOf } from '../languages/common/parsing/program';
import { helperLanguage, languageNamed } from '../languages/registry';
import { templateOf } from '../languages/common/writing/spelling';
import { signatureFromExamples } from '../problem/example-signature';
import type { Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import { plainName, type Signature } from '../problem/signature';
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

/** The answer to a plain task, such that other files can import what it defines. A script stays as it is. */
export async function importable(problem: Problem, program: Program): Promise<string> {
  const { code, language, place } = program;
  const { withExports } = languageNamed(language);
  if (!withExports || !isPlain(problem) || problem.templates[language]?.trim()) return code;
  const signature = await signatureOf(problem, program);
  if (signature.shape === 'stdin') return code;
  const called = (signature.shape === 'module' ? signature.members : [signature]).flatMap((it) =>
    'name' in it ? plainName(it.name) : [],
  );
  // A type has no value to export.
  const defined = (await definitionsOf(program))
    .filter((it) => it.kind === 'function' || it.constructors.length + it.methods.length > 0)
    .map(({ name }) => name);
  const asked = defined.filter((name) => called.includes(plainName(name)));
  const names = [...new Set(asked.length > 0 ? asked : defined)];
  return names.length > 0 ? withExports(code, names, place) : code;
}

async function signatureToSpell(problem: Problem): Promise<Signature | undefined> {
  if (problem.signature ?? Object.values(problem.templates).some((code) => code.trim()))
    return signatureOf(problem);
  const signature = signatureFromExamples(problem);
  return signature?.shape === 'function' ? withNarrowIntegers(signature, problem) : signature;
}
