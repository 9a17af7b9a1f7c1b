// Put at the top of a copy of the code whose coverage is measured. See common/writing/probes.ts.
/* eslint-disable @typescript-eslint/no-unused-vars */
const assayProbes = {
  /** @type {Set<number>} */
  statements: new Set(),
  /** @type {Map<number, unknown>} */
  lefts: new Map(),
  /** @type {Map<number, unknown[][]>} */
  comparisons: new Map(),

  journal: 'JOURNAL',
  // A test may mock this later, and neither `require` nor `import` works in every kind of file.
  append: globalThis.process?.getBuiltinModule?.('fs').appendFileSync,

  /** @type {(line: string) => void} */
  note(line) {
    this.append?.(this.journal === '-' ? 2 : this.journal, `${line}\n`);
  },

  /** @type {(statement: number) => void} */
  ran(statement) {
    if (this.statements.has(statement)) return;
    this.statements.add(statement);
    if (this.journal) this.note(`assay-ran ${statement}`);
  },

  /** @type {<T>(site: number, value: T) => T} */
  left(site, value) {
    this.lefts.set(site, value);
    return value;
  },

  /** @type {<T>(site: number, value: T) => T} */
  right(site, value) {
    const operands = [this.lefts.get(site), value];
    const seen = this.comparisons.get(site) ?? [];
    const areNumbers = operands.every((it) => typeof it === 'number' && Math.abs(it) < 1e15);
    const areTexts = operands.every((it) => typeof it === 'string' && it.length < 200);
    if (seen.length < 16 && (areNumbers || areTexts))
      this.comparisons.set(site, [...seen, [site, ...operands]]);
    return value;
  },
};

/** @returns {string} */
function assayreadprobes() {
  const { statements, comparisons } = assayProbes;
  const readings = JSON.stringify({
    statements: [...statements],
    comparisons: [...comparisons.values()].flat(),
  });
  statements.clear();
  comparisons.clear();
  return readings;
}
