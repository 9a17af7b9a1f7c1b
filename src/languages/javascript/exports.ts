import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { Place } from '../../problem/snapshot';
import { filesAbove } from '../common/projects/modules';

const hasExports = /^[ \t]*(?:export\b|(?:if\b.*)?\b(?:module\.)?exports\b)/m;
const listedExports = /^module\.exports\s*=\s*\{[\w$,\s]*\};?\s*$/m;
const moduleManifest = z.object({ type: z.literal('module') });

export function withModuleExports(code: string, names: string[]): string {
  return hasExports.test(code) ? code : `${code.trimEnd()}\n\nexport { ${names.join(', ')} };\n`;
}

/** In the module system that the code uses already, or else in the one that Node will take it to be in. */
export function withExports(code: string, names: string[], place?: Place): string {
  const [manifest] = place ? filesAbove(place.path, ['package.json'], place.snapshot) : [];
  const isInModule = moduleManifest.safeParse(
    parse((manifest && place?.snapshot.read(manifest)) ?? ''),
  ).success;
  if (/^import\b/m.test(code) || (isInModule && !/\brequire\(/.test(code)))
    return withModuleExports(code.replace(listedExports, ''), names);
  return hasExports.test(code) ? code : `${code.trimEnd()}\n\nmodule.exports = { ${names.join(', ')} };\n`;
}
