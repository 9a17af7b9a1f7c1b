import { isSolveRun, type Run } from '../store/history';
import type { Target } from './address';
import type { App } from './app';
import { checkChanges } from './changes/checking';
import { listComparisons } from './comparison/list-screen';
import { compare } from './comparison/setup-screen';
import { openText, type TitledText } from './documents';
import { importCases } from './form/case-files';
import { discardProblem, openProblem, saveProblemCommand } from './form/files';
import { fillForm, importFromEditor, newProblem, openSample } from './form/importing';
import type { HistoryItem } from './history';
import { clearOldRuns } from './history-clearing';
import { showStoredRun } from './jobs/stored-run';
import { fetchDaily, fetchReference, pickReference } from './leetcode/fetching';
import { submitFile } from './leetcode/submitting';
import { openManual } from './manual';
import { removeApiKey, setApiKey } from './model/key-commands';
import { selectModel } from './model/picker';
import { writeSolution } from './problems/practising';
import { newPrompt, openLibrary, savePrompt } from './prompts/commands';
import { checkSetup } from './setup';
import { check, checkAgainstFile } from './solution/checking';
import { optimizeFile } from './solution/optimizing';
import { runCases } from './solution/running';
import { solveInPlace } from './solution/stubs';
import { Solving } from './solving';
import { translateFile, verifyFile } from './translation/translating';

/** Each command of package.json, by what follows `assay.`. */
export const commandTable: Record<string, (app: App, argument: never) => unknown> = {
  solve: async (app) => (await Solving.fromForm(app))?.advance(),
  solveInPlace,
  generatePrompt: async (app) => (await Solving.fromForm(app, { byHand: true }))?.show(),
  cancel: (app) => app.jobs.current?.cancel(),

  newProblem,
  openSample,
  openProblem,
  saveProblem: saveProblemCommand,
  discardProblem,
  writeSolution,
  readStatement: (app) => app.statement.show(app.draft),
  importProblem: importFromEditor,
  importCases,
  savePrompt,
  newPromptTemplate: (app) => newPrompt(app),
  promptLibrary: (app) => openLibrary(app),

  runCases,
  check,
  checkChanges,
  checkAgainst: checkAgainstFile,
  optimize: (app, file?: Target) => optimizeFile(app, file),
  translate: translateFile,
  verify: verifyFile,

  selectModel: (app) => selectModel(app.models),
  setApiKey: (app, whose?: 'chosen') => setApiKey(app.models, whose),
  removeApiKey: (app) => removeApiKey(app.models),

  async fetchProblem(app) {
    const reference = await pickReference(app);
    if (reference) await fillForm(app, () => fetchReference(app, reference));
  },
  fetchDaily: (app) => fillForm(app, () => fetchDaily(app)),
  signIn: (app) => app.accounts.signIn(),
  signOut: (app) => app.accounts.signOut(),
  runOnLeetCode: (app, file?: Target) => submitFile(app, file, { runOnly: true }),
  submit: (app, file?: Target) => submitFile(app, file),

  openRun: (app, run: Run) =>
    isSolveRun(run) ? new Solving(app, run, { isFromHistory: true }).show() : showStoredRun(app, run),
  openAttempt: (_, attempt: TitledText) => openText(attempt),
  clearOldRuns,
  deleteRun: (app, item: HistoryItem) => app.history.delete(item),

  compare,
  openReport: listComparisons,

  openManual,
  doctor: checkSetup,
  showLog: (app) => app.log.show(),
};
