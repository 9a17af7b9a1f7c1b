import { UserError } from '../../errors';
import { checked } from '../../importers/json';
import type { Problem } from '../../problem/problem';
import { Redactor } from '../../workspace/secrets';
import type { JobHost } from '../host';
import { jobs } from '../table';
import { AgentFiles, type FileAccess } from './files';
import { briefOf, shortJson, textsIn } from './result';
import { agentTools } from './tools';

/** All that a shell lends to an agent's call. It has no model to lend, and nothing that stores or amends. */
export interface AgentHost extends FileAccess, Pick<JobHost, 'workbench' | 'leetCode' | 'unsavedTexts'> {
  signal: AbortSignal;
  onProgress?(activity: string): void;
  /** The problem that the user has open, for a call that gives none. */
  openProblem?: Problem;
}

/** Does what an outside agent asked for, and gives JSON. That, and the message of a `UserError`, has passed the secret scanner. */
export async function callTool(shell: AgentHost, name: string, input: unknown): Promise<string> {
  const tool = agentTools[name];
  if (!tool) throw new UserError(`There is no tool ${name}.`);
  const remarks: string[] = [];
  const note = (text: string): void => void remarks.push(text);
  const host: JobHost = {
    isForAgent: true,
    workbench: shell.workbench,
    leetCode: shell.leetCode,
    unsavedTexts: shell.unsavedTexts,
    openModel: () => Promise.reject(new Error('A call from an agent asks no model.')),
    warn: note,
    control: {
      signal: shell.signal,
      emit(event): void {
        if (event.type === 'working') shell.onProgress?.(event.activity);
        if (event.type === 'notice') note(event.message);
      },
    },
  };
  const files = new AgentFiles(host, shell);
  // A key is often known only by the name that it has in its file, and code may print it without that.
  const hiderOf = async (texts: string[]): Promise<(text: string) => string> => {
    const redactor = new Redactor(textsIn(input).join('\n'));
    for (const text of [...files.texts, texts.join('\n')]) await redactor.scan(text);
    return (text) => redactor.hide(text);
  };

  try {
    const given = checked(input, tool.input, "The tool's input");
    const request = await tool.request(given, { files, note, openProblem: shell.openProblem });
    shell.signal.throwIfAborted();
    shell.onProgress?.('Running the code');
    const { judgement, sources = [] } = await jobs[tool.job].run(host, request);
    files.texts.push(...sources);
    const brief = briefOf(judgement, remarks);
    return shortJson(brief, await hiderOf(textsIn(brief)));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError((await hiderOf([error.message]))(error.message));
  }
}
