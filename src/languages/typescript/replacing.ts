/** TypeScript as the JavaScript that takes another file's place, in that file's kind of module. */
export async function replacing(code: string, replaced: string): Promise<string> {
  const { transform } = await import('sucrase');
  const isCommonJs = !/^(import|export)\s/m.test(replaced);
  const script = transform(code, {
    transforms: isCommonJs ? ['typescript', 'imports'] : ['typescript'],
    disableESTransforms: true,
  }).code;
  // What was all of `module.exports` has become the default export.
  const unwrapping = `if (module.exports.default && module.exports === exports) module.exports = Object.assign(exports.default, exports, { default: exports.default });`;
  return isCommonJs ? `${script}\n;${unwrapping}\n` : script;
}
