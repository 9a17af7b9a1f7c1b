import { readdir, realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { assetPath } from '../../paths';
import type { Command } from '../../sandbox/types';
import { homeOf, newestMatches } from '../common/building/installed-files';
import type { Host } from '../common/building/runtime';
import { findTool, runSetup, type Tool } from '../common/building/tools';
import { projectUsings, usingsSource } from './sources';

export interface Sdk {
  dotnet: string;
  home: string;
  version: string;
  /** The folder of the compiler, which is called directly: `dotnet build` takes seconds longer and wants the network. */
  roslyn: string;
  /** The assemblies that a program is compiled against. */
  references: string[];
}

const tool: Tool = {
  title: 'the .NET SDK, version 6 or later',
  candidates: ['dotnet'],
  remedy: 'Get it from https://dotnet.microsoft.com/download; a runtime alone cannot compile.',
};
const env = {
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  TZ: 'UTC',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY: '0',
  DOTNET_gcConcurrent: '0',
  DOTNET_TieredPGO: '0',
  // The first opens a socket, and the second maps a file larger than the sandbox allows.
  DOTNET_EnableDiagnostics: '0',
  DOTNET_EnableWriteXorExecute: '0',
};

/** Lets an assembly run on the newest runtime that is installed. */
export const runtimeConfig = JSON.stringify({
  runtimeOptions: {
    rollForward: 'LatestMajor',
    framework: { name: 'Microsoft.NETCore.App', version: '6.0.0' },
  },
});

export function findSdk(host: Host): Promise<Sdk> {
  return findTool(host, tool, async (file) => {
    const found = await realpath(file);
    // Homebrew's `dotnet` is a script, and the real one is under libexec.
    const [dotnet = found] = await newestMatches('${home}/libexec/dotnet', homeOf(found));
    const home = homeOf(dotnet);
    const [compiler] = await newestMatches('${home}/sdk/*/Roslyn/bincore/csc.dll', home);
    const references = await newestMatches('${home}/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll', home);
    const version = compiler?.split('/').at(-4) ?? '';
    if (!compiler || references.length === 0 || parseInt(version) < 6) return undefined;
    return { dotnet, home, version, roslyn: path.dirname(compiler), references };
  });
}

/** Runs an assembly, which can read its own folder and the others that are named. */
export function dotnetCommand(
  { dotnet, home }: Sdk,
  [assembly = '', ...args]: string[],
  readable: string[] = [],
): Omit<Command, 'limits'> {
  return { argv: [dotnet, assembly, ...args], readable: [home, path.dirname(assembly), ...readable], env };
}

/** Gives the path of the harness's assembly, which is built once for an SDK. */
export function harnessFor(host: Host, sdk: Sdk): () => Promise<string> {
  const sources = assetPath('languages', 'csharp', 'harness');
  const roslyn = ['', '.CSharp'].map((name) => path.join(sdk.roslyn, `Microsoft.CodeAnalysis${name}.dll`));
  const make = async (output: string): Promise<void> => {
    await writeFile(path.join(output, 'Assay.runtimeconfig.json'), runtimeConfig);
    await writeFile(path.join(output, 'usings.cs'), usingsSource(projectUsings));
    const argv = [
      path.join(sdk.roslyn, 'csc.dll'),
      ...['-nologo', '-warn:0', '-optimize', '-out:Assay.dll', 'usings.cs'],
      ...[...sdk.references, ...roslyn].map((file) => `-r:${file}`),
      ...(await readdir(sources)).map((name) => path.join(sources, name)),
    ];
    await runSetup(host, { ...dotnetCommand(sdk, argv, [sources]), output });
  };
  const folder = host.cache.entry({
    name: 'csharp',
    title: "Assay's harness for C#",
    key: [sdk.version],
    sources,
    make,
  });
  return async () => path.join(await folder(), 'Assay.dll');
}
