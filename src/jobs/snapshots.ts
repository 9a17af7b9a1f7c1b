import { ProjectContext } from '../assistant/project/context';
import { screened } from '../assistant/screening';
import { UserError } from '../errors';
import type { TestBench } from '../judge/tests/test-run';
import { isPlain } from '../languages/conventions';
import type { Language } from '../languages/language';
import { languageOfFile } from '../languages/registry';
import type { Model } from '../models/model';
import type { Problem } from '../problem/problem';
import type { Program, Source } from '../problem/program';
import { chosenFileOf, hasTests, type Project } from '../problem/project';
import type { Place, Snapshot } from '../problem/snapshot';
import type { Run } from '../store/history';
import { filesNamedIn } from '../workspace/disclosure';
import { Redactor } from '../workspace/secrets';
import { takeSnapshot } from '../workspace/snapshot';
import type { JobHost } from './host';

type Unsaved = Pick<JobHost, 'unsavedTexts' | 'isForAgent'>;

/** The project as the user has it now. An outside agent counts as a model, whichever job it calls. */
export function snapshotOf(
  host: Unsaved,
  project: Project,
  { withModel }: { withModel: boolean },
): Promise<Snapshot> {
  return takeSnapshot(project, {
    withModel: withModel || host.isForAgent === true,
    unsaved: host.unsavedTexts?.(),
  });
}

/** A file of the user's as it stands in its project now. */
export async function placed(
  host: Unsaved,
  { language, code, project }: Source,
  use: { withModel: boolean; problem?: Problem },
): Promise<Program> {
  const path = project && chosenFileOf(project);
  if (!path || standsAlone(use.problem, project)) return { language, code };
  return { language, code, place: { snapshot: await snapshotOf(host, project, use), path } };
}

/** Where a translation stands. In the original's project it shares that snapshot, and elsewhere that project's data. */
export async function placeOfTranslation(
  host: Unsaved,
  { place: original }: Program,
  project: Project,
  use: { withModel: boolean },
): Promise<Place | undefined> {
  const path = chosenFileOf(project);
  if (!path) return undefined;
  if (original?.snapshot.project.root === project.root) return { snapshot: original.snapshot, path };
  return { snapshot: await snapshotOf(host, project, use), path, data: original?.snapshot };
}

/** The project of a run of Solve, if it has one that matters. It has yet to be prepared. */
export async function contextOf(
  host: Unsaved,
  {
    problem,
    project,
    changesProject,
    stub,
  }: Pick<Run, 'project' | 'changesProject' | 'stub'> & { problem: Problem },
  sentFiles?: string[],
): Promise<ProjectContext | undefined> {
  if (!project || (!changesProject && !project.fileName && standsAlone(problem, project))) return undefined;
  return new ProjectContext(await snapshotOf(host, project, { withModel: true }), problem, {
    changesProject,
    stub,
    sentFiles,
  });
}

/** Nothing where no code may run, as in an editor's restricted mode. */
export async function testBenchIfAny(host: JobHost): Promise<TestBench | undefined> {
  try {
    return await host.workbench().testBench(host.control.signal);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** A model that is to hear of a file of the user's, behind the secret scanner. */
export function screenedFrom(model: Model, { place }: Program, problem?: Problem): Model {
  return place ? screened(model, new Redactor(JSON.stringify([problem?.task, problem?.examples]))) : model;
}

/** That of the files which the user chose or named, or else the one that most of the project is in. */
export function languageOfProject(snapshot: Snapshot, task: string): Language | undefined {
  const { project } = snapshot;
  const given = [chosenFileOf(project) ?? [], filesNamedIn(task, snapshot), project.tests].flat();
  const commonest = (files: string[]): Language | undefined => {
    const counts = new Map<Language, number>();
    for (const language of files.map(languageOfFile))
      if (language?.runtime) counts.set(language, (counts.get(language) ?? 0) + 1);
    return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
  };
  return commonest(given) ?? commonest(snapshot.files());
}

/** A solution in a site's style has to stand alone there, unless the user says otherwise. */
function standsAlone(problem: Problem | undefined, project: Project): boolean {
  const isCalled = problem?.signature !== undefined && problem.signature.shape !== 'stdin';
  return isCalled && !isPlain(problem) && !hasTests(project) && project.added.length === 0;
}
