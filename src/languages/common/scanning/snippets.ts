// Code in a reply may be in any language and may not compile, so it is read by the shapes that languages share.

const definition =
  /\b(?:class|struct|impl|interface|def|function|fn|fun|func(?: \([^)\n]*\))?) +(\w+)|\b(?:var|let|const) (\w+) *= *(?:function|\([^)\n]*\) *=>)|^[ \t]*(?:[\w<>:,[\]*&]+ ){1,8}[*&]?(\w+) ?\([^;()\n]*\)[\w ]*(?:[^\S ]\s*)?\{|^(\w+) *<- *function\b/gm;

export function definedNames(code: string): string[] {
  const names = [...code.matchAll(definition)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? match[4] ?? '',
  );
  return [...new Set(names)].filter((name) => !['if', 'for', 'while', 'switch', 'catch'].includes(name));
}

export function isConstructorName(name: string): boolean {
  return name === '__init__';
}

/** The template said back, or a sketch with its body left out. */
export function isPlaceholder(code: string): boolean {
  return /:\s*(?:#.*\n\s*)?(?:pass|\.\.\.)$|^\s*(?:#|\/\/)\s*(?:\.\.\.|your code here|rest of the code)/i.test(
    code.split('\n').slice(-3).join('\n'),
  );
}

/** Whether a comment stands for code that the writer has left out. */
export function isElision(comment: string): boolean {
  return (
    /^\W*(\.\.\.|…)|(\.\.\.|…)\W{0,20}$|\b(rest of|remain(s|ing)? (the same|unchanged)|unchanged|as before|existing code|omitted)\b/i.test(
      comment,
    ) && /^\s*(#|\/[/*]|<!--|--|\.\.\.\s*$)/.test(comment)
  );
}

/** Whether a new definition only shows how to call these functions. */
export function isDemonstration(code: string, name: string, functions: string[]): boolean {
  const isCall = (it: string): boolean =>
    /^[^(\n]*= *(await )?$/.test(code.split(`${it}(`, 1)[0] ?? '') && code.includes(`${it}(`);
  return /^([mM]ain|module\.exports)$/.test(name) || functions.some(isCall);
}

const firstLineOfCode = new RegExp(
  [
    /^\s*(?:import|package|use|using)\s+[\w{*("'](?:\S*(?:\s+(?:as|from)\b|\s+\w+;\s*$|,|\s*$)|.*\bfrom ['"])/,
    /^\s*from [\w.]+ import /,
    /^\s*(?:#\s*include\b|#!|<\?php|@\w+|\/\*|\/\/)/,
    /^\s*(?:(?:pub|public|export|static|async|final)\s+)*(?:class|struct|impl|interface|enum|type)\s+\w.*[:{};]\s*$/,
    /^\s*(?:(?:pub|export|async)\s+)*(?:def|function|func|fn)\b[^(]*\(/,
    /^\s*(?:var|let|const)\s+\w.*=/,
    /^\s*[\w<>:*&[\],][\w<>:*&[\], ]*\s[*&]?\w+\s*\(.*\)\s*\{/,
    /^[a-z_][\w, ]*=\s*\S|^(?:print|console\.log)\(/,
    /^\s*(?:SELECT\s|WITH\s+\w.*\bAS\b|DELETE\s|UPDATE\s|select\s.*\bfrom\b)/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

export function startsCode(line: string): boolean {
  return firstLineOfCode.test(line);
}

/** Code that has the shape of words: a clause of SQL in mixed case, or a call or declaration that starts with a capital. */
const wordyCode =
  /^(?:Select|From|Where|Having|Join|(?:Left|Right|Inner|Cross) [Jj]oin|(?:Group|Order) [Bb]y|Limit|Union|On|And|Or|End)\b(?!.*(?:\b(?:the|we|this|each)\b|[.:]$))|^\w+ \w+ = |[;{]$/;

export function looksLikeCode(line: string): boolean {
  return wordyCode.test(line);
}

/** Lines among prose that are indented, or that open or close a definition. */
export const linesOfCode =
  /^(?: {4}|\t|(?:class|def|func|fn|function|impl|public) .*[:{]\s*$|\};?\s*$).*\n?/gm;

/** Some models put their code between tags instead of fences. */
export function codeBetweenTags(text: string): string | undefined {
  return /^[ \t]*(?:<code>|\[(?:code|python)\])([^]*?)(?:<\/code>|\[\/(?:code|python)\])/im.exec(text)?.[1];
}

const importLine =
  /^(?:package \S+|import [^({]*|import .*[;'"]|from \S+ import (?:[^(]*|\(.*\))|#include\b.*|us(?:e|ing) .*;)$/;
const importGroup = /^import \(\n([^)]*)\)$/gm;

export function importsModule(code: string, name: string): boolean {
  return code
    .split('\n')
    .some(
      (line) =>
        /^(?:import|from|#include|using|use|mod)\b|\brequire\(|\bfrom ['"]/.test(line) &&
        line.split(/[^\w-]+/).includes(name),
    );
}

/** Whether a line is a whole import, which can be moved by itself. */
export function isImportLine(line: string): boolean {
  return importLine.test(line.trimEnd());
}

/** Go's block of imports, as a line for each. */
export function withImportsUngrouped(code: string): string {
  return code.replace(importGroup, (_, names: string) =>
    (names.match(/\S.*/g) ?? []).map((name) => `import ${name}`).join('\n'),
  );
}

export function isCommentLine(line: string): boolean {
  return /^\s*(#|\/\/|\*)/.test(line);
}

export function insideLongComment(lines: string[]): boolean {
  const text = lines.join('\n');
  return text.split(/"""|'''/).length % 2 === 0 || text.lastIndexOf('/*') > text.lastIndexOf('*/');
}

/** Whether a comment speaks to a tool rather than to a reader. */
export function isDirective(comment: string): boolean {
  return /^#!|-\*-|@lc |@leet /.test(comment);
}

export function withoutDocTags(comment: string): string {
  return comment.replace(/^[^\w\n]{0,80}[@:](param|returns?|r?type)\b.*/gm, '');
}
