import { checkChange } from '../differential/change';
import { benchmark, type Benchmark } from '../differential/stress/benchmark';
import { hasOtherFiles } from '../execution/in-project';
import type { Workbench } from '../judge/workbench';
import { isPlain } from '../languages/conventions';
import { outlineOf } from '../languages/common/parsing/outline';
import { readsInput } from '../languages/common/parsing/program';
import { languageNamed } from '../languages/registry';
import type { Judgement } from '../judge/judgement';
import { problemOf, type Problem } from '../problem/problem';
import type { Program } from '../problem/program';
import type { Place } from '../problem/snapshot';
import { fenced, renderPrompt } from '../prompts/render';
import { wholeSuitesOf } from '../runners/table';
import { blockOutlineOf, mergeDefinitions } from '../workspace/edits/definitions';
import { EditFault } from '../workspace/edits/fault';
import { solutionAnswers, type Answers } from './answers';
import type { RunControl } from './events';

export type ProjectFile = Program & { place: Place };

const mostMeasured = 3;

/** Whether a file is to be held to all that it did before, and not to a problem's cases and constraints. */
export function isProjectFile(program: Program, problem: Problem): program is ProjectFile {
  const { place, language } = program;
  if (!place || !isPlain(problem) || readsInput(program) || !languageNamed(language).syntax) return false;
  const hasSuite = hasOtherFiles(place) && wholeSuitesOf(place.snapshot, [language]).length > 0;
  return hasSuite || problem.examples.length + problem.cases.length === 0;
}

export function promptInProject({ language, code, place }: ProjectFile, { task }: Problem): string {
  const { name, fence } = languageNamed(language);
  return renderPrompt('optimize-in-project', {
    language: name,
    task,
    path: place.path,
    code: fenced(code, fence),
  });
}

/** Answers whose definitions take the place of the file's own. */
export function answersInProject({ language, code: old, place: { snapshot, path } }: ProjectFile): Answers {
  const known = languageNamed(language);
  const answers = solutionAnswers({
    async place(candidate) {
      const [file, block] = [await outlineOf(old, known), await blockOutlineOf(candidate.code, known)];
      const code = file && block && !block.hasError ? mergeDefinitions({ file, block }) : candidate.code;
      return { language, code, change: [{ path, before: snapshot.read(path), after: code }] };
    },
  });
  return {
    read: (reply, state) =>
      answers.read(reply, state).catch((error: unknown) => {
        if (error instanceof EditFault) return renderPrompt('edit-refused', { faults: error.message });
        throw error;
      }),
  };
}

/** Checks a new version as a refactoring, and then measures the functions that it changed. The worst news counts. */
export async function judgeInProject(
  workbench: Workbench,
  { constraints }: Problem,
  [old, fresh]: [ProjectFile, Program],
  { signal, emit, seed }: RunControl & { seed?: number },
): Promise<{ judgement: Judgement; measured?: Benchmark }> {
  const { snapshot, path } = old.place;
  const [before, after] = [
    snapshot.with([{ path, after: old.code }]),
    snapshot.with([{ path, after: fresh.code }]),
  ];
  const onStep = (activity: string): void => emit?.({ type: 'working', activity });
  const { judgement, reports } = await checkChange(
    workbench,
    { before, after, changed: [path] },
    { same: true, signal, onStep },
  );
  if (judgement.verdict !== 'passed') return { judgement };
  onStep('Measuring both versions');
  const all: Benchmark[] = [];
  for (const unit of reports
    .flatMap(({ code, units }) => (code.path === path ? units : []))
    .slice(0, mostMeasured)) {
    const problem = problemOf({ style: 'plain', constraints, signature: unit.memberFor('original') });
    const measured = await benchmark(workbench, problem, [old, fresh], { seed, signal });
    if (measured) all.push(measured);
  }
  const order: Benchmark['outcome'][] = ['slower', 'faster', 'smaller', 'level'];
  return { judgement, measured: order.flatMap((outcome) => all.filter((it) => it.outcome === outcome))[0] };
}
