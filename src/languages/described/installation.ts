import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../errors';
import type { Command } from '../../sandbox/types';
import { shortened } from '../../wording';
import { homeOf, newestMatches } from '../common/building/installed-files';
import type { Host } from '../common/building/runtime';
import { ask, findTool, runCompiler } from '../common/building/tools';
import type { FullRow } from './row';

/** An argument that holds a variable with several values is repeated for each. */
export type Variables = Record<string, string[]>;

/** A row's toolchain, as found on this machine. */
export interface Installation {
  tool: string;
  version: string;
  /** Changes when the tool is replaced. */
  stamp: string;
  /** One of the row's commands, with its variables filled in and its installation readable. */
  command(argv: string[], further?: Variables): Omit<Command, 'limits'>;
}

const variable = /\$\{(\w+)\}/g;

export async function findInstallation(row: FullRow, host: Host): Promise<Installation> {
  const remedy = row.download ? `Get it from ${row.download}.` : 'Install it, or put it on the PATH.';
  const wanted = { title: `${row.tools.join(' or ')} for ${row.name}`, candidates: row.tools, remedy };
  const found = await findTool(host, wanted, async (file) => {
    const name = row.locate ? await ask(file, ...row.locate) : file;
    return { name, real: await realpath(name) };
  });
  // The sandbox keeps the system's links, and a wrapper such as ccache goes by the name that it is called by.
  const tool = /^\/(usr|bin)\//.test(found.name) ? found.name : found.real;
  const runtime = row.runsOn && (await host.toolchainOf(row.runsOn)).about.path;

  const home = homeOf(found.real);
  const variables: Variables = { tool: [tool], home: [home], ...(runtime && { runtime: [runtime] }) };
  for (const [name, pattern] of Object.entries(row.paths)) {
    const matches = await newestMatches(pattern, home);
    if (matches.length === 0) throw new UserError(`${tool} has no ${name} for ${row.name}. ${remedy}`);
    variables[name] = matches;
  }
  const shown = [found.real, ...(runtime ? [runtime] : [])].map(installationOf);
  const command: Installation['command'] = (argv, further) => {
    const fill = (text: string): string[] => filledIn(text, { ...variables, ...further }, row.name);
    const env = Object.entries(row.env).map(
      ([name, value]) => [name, fill(value).join(path.delimiter)] as const,
    );
    return {
      argv: argv.flatMap(fill),
      readable: [...shown, ...row.readable.flatMap(fill), ...(further?.build ?? [])],
      env: Object.fromEntries(env),
    };
  };

  const version = row.version.length > 0 ? await versionFrom(command(row.version), host) : 'installed';
  return { tool, version, stamp: JSON.stringify([variables, version, (await stat(tool)).mtimeMs]), command };
}

async function versionFrom(command: Omit<Command, 'limits'>, { sandbox, closing }: Host): Promise<string> {
  const { ok, log } = await runCompiler(sandbox, command, closing);
  if (!ok)
    throw new UserError(`${command.argv[0]} does not start in the sandbox. ${shortened(log.trim(), 300)}`);
  return log.trim().split('\n')[0]?.trim() ?? '';
}

/** The folder above a tool's `bin`. The system's own is shown already, all but the parts that hold projects. */
function installationOf(tool: string): string {
  const prefix = /^(.+)[\\/]bin[\\/][^\\/]+$/.exec(tool)?.[1];
  return prefix && prefix !== '/usr' ? prefix : tool;
}

function filledIn(text: string, variables: Variables, language: string): string[] {
  const valuesOf = (name = ''): string[] => {
    const values = Object.hasOwn(variables, name) && variables[name];
    if (!values)
      throw new UserError(`The row for ${language} uses \${${name}} where it has no value. Correct the row.`);
    return values;
  };
  const count = Math.max(1, ...[...text.matchAll(variable)].map(([, name]) => valuesOf(name).length));
  return Array.from({ length: count }, (_, at) =>
    text.replace(variable, (_, name: string) => valuesOf(name)[at] ?? valuesOf(name)[0] ?? ''),
  );
}
