import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { manifestFile, withGeneratedParts } from '../../../scripts/manifest';
import {
  findLanguage,
  knownLanguages,
  languageNamed,
  languageOfFile,
  setUserLanguages,
} from '../../../src/languages/registry';
import { extractSolutions } from '../../../src/prompts/extract';

describe('the registry of languages', () => {
  const row = {
    id: 'nim',
    name: 'Nim',
    extensions: ['nim'],
    tools: ['nim'],
    run: ['${tool}'],
    proof: 'echo 42',
  };
  afterEach(() => setUserLanguages([], 'The test'));

  it('is what the manifest lists', () => {
    const manifest = readFileSync(manifestFile, 'utf8');
    assert.equal(manifest, withGeneratedParts(manifest), 'Run `npm run manifest`.');
    assert.equal(withGeneratedParts(manifest.replaceAll('|kotlin', '').replaceAll(', kotlin', '')), manifest);
  });

  it('gives no name or extension to two languages', () => {
    for (const language of knownLanguages()) {
      for (const name of [language.id, language.name, language.fence, ...language.aliases])
        assert.equal(findLanguage(name), language, name);
      for (const extension of language.extensions) assert.equal(languageOfFile(`a.${extension}`), language);
    }
  });

  for (const [name, tag, code] of [
    ['shell', 'bash', 'read n\necho $n'],
    ['bash', 'shell', 'read n\necho $n'],
    ['nodejs', 'js', 'console.log(1)'],
    ['C#', 'cs', 'Console.WriteLine(1);'],
  ] as const) {
    it(`runs ${name}, and takes its code from a ${tag} fence`, () => {
      const language = languageNamed(name);
      assert.ok(language.runtime);
      assert.deepEqual(extractSolutions(`Here:\n\`\`\`${tag}\n${code}\n\`\`\``, { language }), [`${code}\n`]);
    });
  }

  it("lets a user's row replace a described language, until it is taken away", () => {
    setUserLanguages([{ ...row, id: 'ruby', name: 'JRuby' }], 'The test');
    assert.equal(languageNamed('ruby').name, 'JRuby');
    setUserLanguages([], 'The test');
    assert.equal(languageNamed('ruby').name, 'Ruby');
  });

  for (const [change, reason] of [
    [{ run: undefined }, /\[0\]\.run/],
    [{ compile: ['nim'] }, /Unrecognized key: "compile"/],
    [{ missing: '(' }, /not a regular expression/],
    [{ files: { '../escape': '' } }, /files/],
    [{ aliases: ['py'] }, /a name that Python3 has/],
    [{ id: 'java' }, /a name that Java has/],
    [{ runsOn: 'nim' }, /run on "nim"/],
  ] as const) {
    it(`refuses a row, saying ${reason}, and keeps the earlier ones`, () => {
      setUserLanguages([row], 'The test');
      assert.throws(() => setUserLanguages([{ ...row, ...change }], 'The test'), reason);
      assert.equal(languageOfFile('a.nim')?.name, 'Nim');
    });
  }
});
