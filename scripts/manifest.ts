// Writes the manifest's lists of languages from the registry, and its chat tools from the table of agents' tools.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { agentTools } from '../src/jobs/agent/tools';
import { rowSchema } from '../src/languages/described/row';
import { knownLanguages, runnableLanguages } from '../src/languages/registry';
import { isMarkup } from '../src/languages/common/projects/web-page';

export const manifestFile = path.join(__dirname, '..', 'package.json');

export function withGeneratedParts(manifest: string): string {
  const editorIds = knownLanguages()
    .filter((language) => !language.queriesTables && !isMarkup(language))
    .map(({ editorId, fence }) => editorId ?? fence);
  // A stub's code action has to be there before Assay has been used.
  const withStubs = knownLanguages()
    .filter(({ syntax }) => syntax)
    .map(({ editorId, fence }) => `onLanguage:${editorId ?? fence}`);
  const runnable = runnableLanguages();
  const toolchains = runnable
    .filter(({ embedded }) => !embedded)
    .map(({ id }) => [id, { type: 'string' }] as const);
  const row = { ...z.toJSONSchema(rowSchema, { io: 'input', target: 'draft-7' }), $schema: undefined };

  const updated: unknown = JSON.parse(manifest, (key, value: unknown) => {
    if (key === 'when' && typeof value === 'string')
      return value.replace(/(?<=resourceLangId =~ \/\^\().*?(?=\))/, editorIds.join('|'));
    if (typeof value !== 'object') return value;
    if (key === 'activationEvents')
      return [
        ...(value as string[]).filter((event) => !event.startsWith('onLanguage:')),
        ...new Set(withStubs),
      ];
    if (key === 'assay.toolchains') return { ...value, properties: Object.fromEntries(toolchains) };
    if (key === 'assay.languages') return { ...value, items: row };
    if (key === 'languageModelTools') return (value as { name: string }[]).map(withToolsRow);
    return value;
  });
  return `${JSON.stringify(updated, null, 2)}\n`;
}

function withToolsRow(entry: { name: string }): object {
  const tool = agentTools[entry.name];
  if (!tool) throw new Error(`The manifest has a chat tool ${entry.name}, and the table has none.`);
  return {
    ...entry,
    modelDescription: `${tool.description} Give no problem to use the one in Assay's form.`,
    inputSchema: { ...z.toJSONSchema(tool.input, { io: 'input', target: 'draft-7' }), $schema: undefined },
  };
}

if (require.main === module)
  writeFileSync(manifestFile, withGeneratedParts(readFileSync(manifestFile, 'utf8')));
