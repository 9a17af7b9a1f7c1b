import {
  CodeLens,
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  EventEmitter,
  languages,
  Range,
  Uri,
  workspace,
} from 'vscode';
import groupBy from 'lodash/groupBy';
import type { Action } from '../actions';

export interface Mark {
  file: string;
  /** Counted from 1, with its text. */
  line: number;
  text: string;
  message: string;
  /** Shown above the line. A mark that has none is only a remark. */
  actions: Action[];
}

const lensCommand = 'assay.actOnDifference';

/** Marks lines in the user's files, each until its file is edited. */
export class Marks implements Disposable {
  private marks: Mark[] = [];
  private readonly edited = new Set<string>();
  private readonly diagnostics = languages.createDiagnosticCollection('Assay changes');
  private readonly changes = new EventEmitter<void>();
  private readonly parts: Disposable;

  constructor(guarded: (work: () => unknown) => unknown) {
    this.parts = Disposable.from(
      this.diagnostics,
      this.changes,
      commands.registerCommand(lensCommand, (action: Action) => guarded(() => action.run(''))),
      languages.registerCodeLensProvider(
        { scheme: 'file' },
        {
          onDidChangeCodeLenses: this.changes.event,
          provideCodeLenses: ({ fileName }) => this.lensesIn(fileName),
        },
      ),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0 || this.edited.has(document.fileName)) return;
        this.edited.add(document.fileName);
        this.show(this.marks);
      }),
    );
  }

  show(marks: Mark[]): void {
    this.marks = marks.filter(({ file }) => !this.edited.has(file));
    this.diagnostics.clear();
    for (const [file, own] of Object.entries(groupBy(this.marks, ({ file }) => file)))
      this.diagnostics.set(Uri.file(file), own.map(diagnosticOf));
    this.changes.fire();
  }

  dispose(): void {
    this.parts.dispose();
  }

  private lensesIn(file: string): CodeLens[] {
    return this.marks
      .filter((mark) => mark.file === file)
      .flatMap((mark) =>
        mark.actions.map(
          (action) =>
            new CodeLens(rangeOf(mark), { title: action.label, command: lensCommand, arguments: [action] }),
        ),
      );
  }
}

function rangeOf({ line, text }: Mark): Range {
  return new Range(line - 1, text.length - text.trimStart().length, line - 1, text.length);
}

function diagnosticOf(mark: Mark): Diagnostic {
  const severity = mark.actions.length > 0 ? DiagnosticSeverity.Warning : DiagnosticSeverity.Information;
  return Object.assign(new Diagnostic(rangeOf(mark), mark.message, severity), { source: 'Assay' });
}
