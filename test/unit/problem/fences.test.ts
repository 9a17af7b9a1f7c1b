import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fencesIn, outsideFences, withoutFenceMarks } from '../../../src/problem/fences';

describe("Markdown's fences", () => {
  it('are found with either mark and at any indentation, and part the text without loss', () => {
    const lines = fc.array(fc.stringMatching(/^[a-z][a-z `]{0,8}$/), { minLength: 1, maxLength: 3 });
    const part = fc.record({
      prose: lines,
      code: lines,
      mark: fc.constantFrom('```', '````', '~~~'),
      margin: fc.constantFrom('', '  ', '      '),
    });
    fc.assert(
      fc.property(fc.array(part, { minLength: 1 }), (parts) => {
        const text = parts
          .flatMap(({ prose, code, mark, margin }) => [
            ...prose,
            '',
            ...[`${mark}go`, ...code, mark].map((line) => margin + line),
          ])
          .join('\n');
        assert.deepEqual(
          fencesIn(text).map(({ info, content, closed }) => [info, content, closed]),
          parts.map(({ code }) => ['go', `${code.join('\n')}\n`, true]),
        );
        assert.equal(outsideFences(text), parts.flatMap(({ prose }) => [...prose, '']).join('\n'));
        assert.equal(withoutFenceMarks(text).split('\n').length, text.split('\n').length);
      }),
      { seed: 30 },
    );
  });

  it('say when the text ends inside one', () => {
    assert.deepEqual(
      fencesIn('Here:\n```py\nx = 1').map(({ closed }) => closed),
      [false],
    );
  });
});
