import assert from 'node:assert/strict';
import { functionsIn, parseProgram } from '../../../src/differential/translation/parsed-program';

describe('an option without a type', () => {
  const kinds = {
    'return options.wide ? 1 : 2;': 'boolean',
    'if (options && options.wide) n++;': 'boolean',
    'if (!options?.wide) n++;': 'boolean',
    'const isWide = Boolean(options.wide);': 'boolean',
    'return options.wide || 80;': 'integer',
    'return n > options.wide ? 1 : 2;': 'unknown',
    'return n === options.wide ? 1 : 2;': 'unknown',
    'if (options.wide) return n + options.wide;': 'unknown',
    'if (!options.wide.length) n++;': 'unknown',
  };

  for (const [body, kind] of Object.entries(kinds)) {
    it(`is ${kind} in: ${body}`, async () => {
      const code = `function shown(n, options) { ${body} }`;
      const [{ params }] = functionsIn(await parseProgram({ language: 'javascript', code }));
      assert.deepEqual(params[1].type.fields, [{ name: 'wide', type: { kind }, optional: true }]);
    });
  }
});
