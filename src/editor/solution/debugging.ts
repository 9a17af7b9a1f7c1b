import { createHash } from 'node:crypto';
import path from 'node:path';
import {
  commands,
  debug,
  extensions,
  Location,
  Position,
  SourceBreakpoint,
  Uri,
  window,
  workspace,
} from 'vscode';
import which from 'which';
import { UserError } from '../../errors';
import { entryLineOf, standaloneCase } from '../../judge/standalone-case';
import { languageNamed } from '../../languages/registry';
import type { Problem } from '../../problem/problem';
import type { Program } from '../../problem/program';
import { saveTogether } from '../../store/answer';
import { writeAtomically } from '../../store/atomic';
import { noteDebugCopy, type Address } from '../address';
import type { App } from '../app';
import { inWorkspace } from '../workspace';

const consentKey = 'debugsOutsideSandbox';

/** Writes a case as a program of its own, and starts the editor's debugger on it, stopped at the solution's first line. */
export async function debugCase(
  app: App,
  { problem, program, address }: { problem: Problem; program: Program; address?: Address },
  input: string,
): Promise<void> {
  if (!workspace.isTrusted)
    throw new UserError('Assay runs no code in Restricted Mode. Trust this workspace first.');
  const { name, standalone } = languageNamed(program.language);
  const hash = createHash('sha256')
    .update(JSON.stringify([program.code, input, address?.file]))
    .digest('hex')
    .slice(0, 8);
  const folder = path.join(
    inWorkspace('.assay') ?? app.context.globalStorageUri.fsPath,
    'debug',
    `case-${hash}`,
  );
  const files = await standaloneCase(problem, program, input, folder);
  const [main = ''] = await saveTogether(
    folder,
    files.map(([file, after]) => ({ path: file, after })),
  );
  await noteDebugCopy(app, path.dirname(main), address);
  const { document } = await window.showTextDocument(Uri.file(main), { preview: false });

  const launcher = standalone?.debugger;
  if (!launcher)
    return void window.showInformationMessage(
      `Build and debug ${path.basename(main)} as you do any ${name} program. It holds the case, and runs outside the sandbox.`,
    );
  if (!hasDebugger(launcher.type)) return offerExtension(name, launcher.extension);
  if (!(await consents(app))) return;

  const source = document.getText();
  const { configuration, built = [] } = await launcher.launch({ file: main, source, node: await nodeOf() });
  for (const [file, text] of built) await writeAtomically(file, text);
  const line = await entryLineOf(problem, { language: program.language, code: source }, program);
  const breakpoints =
    line === undefined ? [] : [new SourceBreakpoint(new Location(document.uri, new Position(line, 0)))];
  debug.addBreakpoints(breakpoints);
  const title = `Assay: case ${hash}`;
  const ending = debug.onDidTerminateDebugSession((session) => session.name === title && forget());
  function forget(): void {
    debug.removeBreakpoints(breakpoints);
    ending.dispose();
  }
  const launch = {
    type: launcher.type,
    request: 'launch',
    name: title,
    cwd: path.dirname(main),
    stopOnEntry: line === undefined,
    ...configuration,
  };
  if (!(await debug.startDebugging(workspace.getWorkspaceFolder(document.uri), launch))) forget();
}

function hasDebugger(type: string): boolean {
  return extensions.all.some(({ packageJSON }) =>
    (packageJSON as { contributes?: { debuggers?: { type: string }[] } }).contributes?.debuggers?.some(
      (it) => it.type === type,
    ),
  );
}

function offerExtension(language: string, extension: string): void {
  void window
    .showInformationMessage(
      `The case is ready to run, but no debugger for ${language} is installed.`,
      'Find one',
    )
    .then((chosen) => chosen && commands.executeCommand('workbench.extensions.search', extension));
}

async function consents({ context: { workspaceState } }: App): Promise<boolean> {
  if (workspaceState.get(consentKey)) return true;
  const detail =
    'The debugger runs the code as it does your own, so the code can read your files and use the network.';
  const answer = await window.showWarningMessage(
    'Debug outside the sandbox?',
    { modal: true, detail },
    'Debug',
  );
  if (answer) await workspaceState.update(consentKey, true);
  return answer !== undefined;
}

/** The user's own Node, or else the one that runs the editor. */
async function nodeOf(): Promise<string> {
  return (await which('node', { nothrow: true })) ?? process.execPath;
}
