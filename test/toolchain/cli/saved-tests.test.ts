import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { requires } from '../../support/requires';
import { requireToolchain } from '../../support/toolchains';
import { verified } from '../../support/verifying';
import { needsBuildTool, needsModule, pom } from '../runners/support';

const original = `
def labels(sizes: list[int], unit: str) -> list[str]:
    if not unit:
        raise ValueError("no unit")
    found = []
    for size in sizes:
        if size == 4711:
            found.append("rare")
        else:
            found.append(unit)
    return found
class Counter:
    def __init__(self):
        self._total = 0
    def add(self, by: int) -> int:
        self._total += by % 2 * (by % 2)
        return self._total
`;

/** The translation's file and text, the other files of its project, and the command that runs its tests. */
const targets = {
  python3: ['new_labels.py', original, {}, 'python3 -m pytest -q', needsModule('pytest')],
  javascript: [
    'labels.mjs',
    `export function labels(sizes, unit) { if (!unit) throw new Error('no unit'); return sizes.map((it) => (it === 4711 ? "rare" : unit)); }
export class Counter { #total = 0; add(by) { return (this.#total += (by % 2) * (by % 2)); } }`,
    {},
    'node --test',
  ],
  golang: [
    'labels.go',
    `package labels
import "errors"
func Labels(sizes []int, unit string) (found []string, err error) {
	if unit == "" { return nil, errors.New("no unit") }
	for _, it := range sizes { if it == 4711 { found = append(found, "rare") } else { found = append(found, unit) } }
	return
}
type Counter struct{ total int }
func NewCounter() *Counter { return &Counter{} }
func (c *Counter) Add(by int) int { c.total += by % 2 * (by % 2); return c.total }`,
    { 'go.mod': 'module labels\n\ngo 1.21' },
    'go test ./...',
  ],
  rust: [
    'src/lib.rs',
    `pub fn labels(sizes: &[i64], unit: &str) -> Result<Vec<String>, String> {
    if unit.is_empty() { return Err("no unit".into()); }
    Ok(sizes.iter().map(|&it| if it == 4711 { "rare" } else { unit }.to_string()).collect())
}
pub struct Counter { total: i64 }
impl Counter { pub fn new() -> Self { Counter { total: 0 } } pub fn add(&mut self, by: i64) -> i64 { self.total += by % 2 * (by % 2); self.total } }`,
    { 'Cargo.toml': '[package]\nname = "labels"\nversion = "0.1.0"\nedition = "2021"' },
    'cargo test --offline',
  ],
  java: [
    'src/main/java/Labels.java',
    `import java.util.*;
public class Labels {
  public static List<String> labels(long[] sizes, String unit) {
    if (unit.isEmpty()) throw new IllegalArgumentException();
    List<String> found = new ArrayList<>();
    for (long it : sizes) found.add(it == 4711 ? "rare" : unit);
    return found;
  }
}
class Counter { private long total; public long add(long by) { return total += by % 2 * (by % 2); } }`,
    { 'pom.xml': pom },
    'mvn -o -q test',
    // Maven downloads its JUnit provider only once there is a test to run.
    needsBuildTool('mvn', {
      'pom.xml': pom,
      'src/test/java/FirstTest.java': 'public class FirstTest { @org.junit.Test public void runs() {} }',
    }),
  ],
  cpp: [
    'labels.cpp',
    `#include <stdexcept>
#include <string>
#include <vector>
std::vector<std::string> labels(const std::vector<long long>& sizes, const std::string& unit) {
  if (unit.empty()) throw std::invalid_argument("no unit");
  std::vector<std::string> found;
  for (auto it : sizes) found.push_back(it == 4711 ? "rare" : unit);
  return found;
}
class Counter { long long total = 0; public: long long add(long long by) { return total += by % 2 * (by % 2); } };`,
    {},
    'g++ labels_test.cpp -lgtest -lgtest_main -o tests && ./tests',
    (context) =>
      requires(context, existsSync('/usr/include/gtest'), 'GoogleTest', 'apt-get install libgtest-dev'),
  ],
};

describe('the tests that a comparison leaves behind', () => {
  for (const [language, [file, code, others, command, needs]] of Object.entries(targets))
    it(`pass in ${language}'s own runner, and fail once a rare branch is broken`, async function () {
      await requireToolchain(this, language);
      await needs?.(this);
      const { cwd, testFile, stderr, verdict } = await verified(
        { 'labels.py': original, [file]: code, 'pyproject.toml': '', ...others },
        '--save-tests',
      );
      assert.equal(verdict, 'passed');
      assert.match(stderr, /Saved [3-9] tests in \S+\.\n/);
      const run = () => spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
      const { status, stdout, stderr: errors } = run();
      assert.equal(status, 0, `${stdout}${errors}${readFileSync(testFile, 'utf8')}`);
      writeFileSync(path.join(cwd, file), code.replace('"rare"', '"odd"'));
      assert.notEqual(run().status, 0);
    });

  it('leave out a call that reads the clock, and overwrite nothing', async () => {
    const code =
      'import time\ndef now(n: int) -> float:\n    return time.time() + n\ndef twice(n: int) -> int:\n    return 2 * n';
    const { cwd, testFile, stderr } = await verified(
      { 'a.py': code, 'b.py': code, 'test_b.py': '# Mine.' },
      '--save-tests',
    );
    assert.match(stderr, /Saved 1 test[^]*They run 50%/);
    assert.doesNotMatch(readFileSync(testFile, 'utf8'), /now/);
    assert.equal(readFileSync(path.join(cwd, 'test_b.py'), 'utf8'), '# Mine.');
  });
});
