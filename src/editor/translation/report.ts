import { Range, window, type TextDocument } from 'vscode';
import type { Finding, Translation } from '../../assistant/translate';
import { describeCoverage } from '../../differential/coverage';
import { describeAgreement, differenceOf } from '../../differential/translation/findings';
import { counted } from '../../wording';
import type { Action } from '../actions';
import { documentAt } from '../address';
import type { App } from '../app';
import { columnOf } from '../documents';
import type { ReportRow } from '../jobs/job';

export interface ComparedFiles {
  /** A URI. */
  original: string;
  translation: () => Promise<TextDocument>;
}

/** A row for each definition, which leads to it on both sides. */
export function reportRows({ findings }: Translation, files: ComparedFiles): ReportRow[] {
  return findings.map((finding) => {
    const { name, translatedAs, lines } = finding;
    const leadTo = (label: string, file: () => Promise<TextDocument>, line?: number): Action[] =>
      line ? [{ label, run: async () => reveal(await file(), line) }] : [];
    return {
      title: translatedAs ? `${name} (as ${translatedAs})` : name,
      ...resultOf(finding),
      actions: [
        ...leadTo('Show original', () => documentAt(files.original), lines?.original),
        ...leadTo('Show translation', files.translation, lines?.translation),
      ],
    };
  });
}

export function markUnreached(app: App, { coverage }: Translation, original: TextDocument): void {
  const lines = coverage?.unreached ?? [];
  app.diagnostics.remark(original, lines, 'No input reached this line, so its translation is not checked.');
}

function resultOf(finding: Finding): Pick<ReportRow, 'verdict' | 'detail' | 'fields'> {
  switch (finding.status) {
    case 'agreed': {
      const fields = finding.caveats.map((text) => ({ label: 'Note', text }));
      return { verdict: 'passed', detail: describeAgreement(finding), fields };
    }
    case 'differs':
    case 'in-doubt': {
      const { input, before, after } = differenceOf(finding);
      const { isTest, verdict } = finding.smallest;
      const fields = [
        { label: isTest ? 'Test' : 'Input', text: input },
        { label: isTest ? 'With the original' : 'The original gives', text: before },
        { label: isTest ? 'With the translation' : 'The translation gives', text: after },
      ];
      return finding.status === 'differs'
        ? { verdict, detail: 'differs', fields }
        : { verdict: 'unchecked', detail: 'waits for your answer', fields };
    }
    case 'thin':
      return {
        verdict: 'unchecked',
        detail: `thin, though ${counted(finding.inputs, 'input')} agreed`,
        fields: [{ label: 'Why', text: describeCoverage(finding.coverage, 'its') }],
      };
    case 'missing':
      return { verdict: 'wrong-answer', detail: 'missing from the translation', fields: [] };
    case 'not-checked':
      return {
        verdict: 'unchecked',
        detail: 'not checked',
        fields: [{ label: 'Why', text: finding.reason }],
      };
  }
}

async function reveal(document: TextDocument, line: number): Promise<void> {
  const selection = new Range(line - 1, 0, line - 1, 0);
  await window.showTextDocument(document, { selection, viewColumn: columnOf(document) });
}
