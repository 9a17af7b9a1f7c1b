import { once } from 'node:events';
import path from 'node:path';
import { finished } from 'node:stream/promises';
import type { Command } from 'commander';
import * as z from 'zod';
import { UserError } from '../../errors';
import { checked, parseJson } from '../../importers/json';
import { openWorkbench, type Workbench } from '../../jobs/host';
import { setUserLanguages } from '../../languages/registry';
import { serve } from '../../mcp/server';
import { statsOf } from '../../workspace/paths';
import { interruptSignal } from '../interrupt';
import { clientFor } from '../leetcode';
import { progress } from '../output';

interface Flags {
  exclude?: string[];
  settings?: string;
  allowUnisolated?: boolean;
}

const byLanguage = z.record(z.string(), z.string());
const settingsSchema = z
  .strictObject({
    toolchains: byLanguage,
    compilerFlags: byLanguage,
    languages: z.unknown(),
    timeLimitMs: z.int().positive(),
    memoryLimitMb: z.int().positive(),
  })
  .partial();

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description("Offer Assay's checks to your own agent, as an MCP server on standard input and output.")
    .argument(
      '[folders...]',
      "the only folders that it may use; by default the client's, or else the current one",
    )
    .option(
      '--exclude <pattern>',
      'keep this file, folder or pattern from the code and the agent; may be repeated',
      (pattern: string, earlier: string[] = []) => [...earlier, pattern],
    )
    .option('--settings <json>', 'the editor\'s settings for running code, such as {"timeLimitMs": 2000}')
    .option('--allow-unisolated', 'run compiled languages even where nothing can isolate them')
    .action(mcp);
}

async function mcp(named: string[], { exclude, settings = '{}', allowUnisolated }: Flags): Promise<void> {
  const missing = named.find((folder) => !statsOf(folder)?.isDirectory());
  if (missing !== undefined) throw new UserError(`There is no folder ${missing}.`);
  const {
    languages,
    timeLimitMs: timeMs,
    memoryLimitMb: memoryMb,
    ...ofTools
  } = checked(parseJson(settings, '--settings'), settingsSchema, '--settings');
  if (languages !== undefined) setUserLanguages(languages, '--settings');
  if (process.stdin.isTTY)
    progress('This is a server for an agent to start. It waits for MCP on standard input.');

  let workbench: Workbench | undefined;
  const server = await serve({
    folders: named.map((folder) => path.resolve(folder)),
    exclude,
    workbench: () =>
      (workbench ??= openWorkbench({
        ...{ ...ofTools, timeMs, memoryMb, allowUnisolated },
        onSetup: (activity) => progress(`${activity}…`),
      })),
    leetCode: (site, purpose) => Promise.resolve(clientFor(site, purpose)),
    log: progress,
  });
  await Promise.race([finished(process.stdin).catch(() => undefined), once(interruptSignal(), 'abort')]);
  await server.close();
  await workbench?.close();
}
