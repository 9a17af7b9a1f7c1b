import assert from 'node:assert/strict';
import { languageNamed } from '../../../src/languages/registry';
import type { Candidate } from '../../../src/problem/candidate';
import { withAnswerFiles } from '../../../src/prompts/answer-files';
import { extractSolutions } from '../../../src/prompts/extract';

const block = (tag: string, code: string) => `\`\`\`${tag}\n${code}\n\`\`\`\n`;

function answerIn(reply: string, name: string, earlier?: Candidate): Candidate {
  const language = languageNamed(name);
  const code = extractSolutions(reply, { language, earlier }).at(-1) ?? earlier!.code;
  return withAnswerFiles({ language: language.id, code }, reply, earlier);
}

describe('an answer in several files', () => {
  const page = '<link rel="stylesheet" href="css/nav.css">\n<nav></nav>';
  const style = 'nav { display: flex; }';
  const both = `${block('html', page)}\nAnd the styles:\n\n${block('css', style)}`;

  it('keeps a page and its style sheet, under the name that links them', () => {
    assert.deepEqual(answerIn(both, 'html').change.slice(1), [{ path: 'css/nav.css', after: `${style}\n` }]);
    assert.deepEqual(answerIn(both, 'css'), {
      language: 'css',
      code: `${style}\n`,
      change: [
        { path: 'css/nav.css', after: `${style}\n` },
        { path: 'index.html', after: `${page}\n` },
      ],
    });
  });

  const units = 'def to_km(miles):\n    return miles * 1.609';
  const trip = 'from units import to_km\n\ndef length(legs):\n    return to_km(sum(legs))';
  const namings: Record<string, (name: string, code: string) => string> = {
    'a heading': (name, code) => `### ${name}\n\n${block('python', code)}`,
    'bold type': (name, code) => `**1. \`${name}\`**\n${block('python', code)}`,
    'a sentence': (name, code) => `Put this in \`${name}\`:\n${block('python', code)}`,
    'the fence': (name, code) => block(`python title="${name}"`, code),
    'a comment': (name, code) => block('python', `# ${name}\n${code}`),
  };
  for (const [where, named] of Object.entries(namings)) {
    it(`tells the solution from the module that it imports, by names in ${where}`, () => {
      const run = `Run \`trip.py\`:\n${block('bash', 'python trip.py')}`;
      const { code, change } = answerIn(named('trip.py', trip) + named('units.py', units) + run, 'py');
      assert.deepEqual(
        change.map(({ path }) => path),
        ['trip.py', 'units.py'],
      );
      assert.doesNotMatch(code, /1\.609/);
    });
  }

  it('takes a repair of one file, and keeps the rest', () => {
    const named = namings['a heading'];
    const first = answerIn(named('units.py', units) + named('trip.py', trip), 'py');
    const second = answerIn(named('units.py', `${units}344`), 'py', first);
    assert.deepEqual(second, {
      ...first,
      change: first.change.with(1, { path: 'units.py', after: `${units}344\n` }),
    });
  });

  it('takes no path that leaves the folder or is hidden', () => {
    for (const name of ['../units.py', '/etc/units.py', '.git/units.py'])
      assert.equal(answerIn(block(`python:${name}`, units) + block('python', trip), 'py').change.length, 1);
  });

  it('takes an sql block for PostgreSQL', () => {
    assert.equal(answerIn(block('sql', 'SELECT 1;'), 'postgresql').code, 'SELECT 1;\n');
  });
});
