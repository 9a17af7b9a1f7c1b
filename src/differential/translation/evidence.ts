import type { Definition } from '../../languages/common/parsing/definitions';
import { isMainName } from '../../languages/common/parsing/program';
import { describeCoverage, isThin, type Coverage } from '../coverage';
import { notChecked, uncallable, type Finding } from './findings';
import type { Row } from './pairing';
import { definitionsReachedFrom, functionsIn, linesOf, type ParsedProgram } from './parsed-program';

/** Which of the original's lines ran on inputs that the two sides agreed on. */
export class Evidence {
  private readonly reached = new Set<number>();

  /** @param executable The lines that have statements. */
  constructor(
    private readonly program: ParsedProgram,
    private readonly executable: number[],
  ) {}

  add(lines: Iterable<number>): void {
    for (const line of lines) this.reached.add(line);
  }

  linesIn(definitions: Definition[]): number[] {
    const spans = definitions.map((it) => linesOf(this.program, it));
    return this.executable.filter((line) => spans.some(([first, last]) => first <= line && line <= last));
  }

  coverageOf(lines = this.executable): Coverage {
    return { lines: lines.length, unreached: lines.filter((line) => !this.reached.has(line)) };
  }

  /** An agreement stands only if nearly all of a row's own lines ran, and nearly all of them with its helpers'. */
  weighed(finding: Finding, { own }: Row, rows: Row[]): Finding {
    if (finding.status !== 'agreed') return finding;
    const ofOthers = new Set(this.linesIn(rows.flatMap((row) => (row.own === own ? [] : row.own))));
    const ownLines = this.linesIn(own);
    const all = this.linesIn(definitionsReachedFrom(this.program, own)).filter(
      (line) => ownLines.includes(line) || !ofOthers.has(line),
    );
    const isUntouched = (it: Definition): boolean => {
      const { lines, unreached } = this.coverageOf(this.linesIn([it]));
      return lines > 0 && unreached.length === lines;
    };
    if (![ownLines, all].some((it) => isThin(this.coverageOf(it))) && !own.some(isUntouched)) return finding;
    const { name, translatedAs, inputs } = finding;
    return { name, translatedAs, status: 'thin', inputs, coverage: this.coverageOf(all) };
  }

  /** The code that no row leads to, such as what a framework calls, if too little of the file ran for its sake. */
  rest(rows: Row[]): Finding[] {
    const mains = functionsIn(this.program).filter(({ name }) => isMainName(name));
    const known = this.linesIn(
      definitionsReachedFrom(this.program, [...rows.flatMap(({ own }) => own), ...mains]),
    );
    const coverage = this.coverageOf(this.executable.filter((line) => !known.includes(line)));
    if (!isThin({ lines: this.executable.length, unreached: coverage.unreached })) return [];
    return [
      uncallable('The rest of the file', `Nothing public leads to it. ${describeCoverage(coverage, 'its')}`),
    ];
  }
}

export function unmeasured(finding: Finding): Finding {
  return finding.status === 'agreed'
    ? notChecked(finding.name, 'It agreed, but Assay could not measure which of its lines ran.')
    : finding;
}
