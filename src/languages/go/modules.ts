import { posix } from 'node:path';
import type { Snapshot } from '../../problem/snapshot';
import { captured, type Modules, type ProjectFile } from '../modules';

export const modules: Modules = {
  manifests: ['go.mod', 'go.work'],
  workspace: /^use\b/m,
  linkedFolders: (manifest) => captured(manifest, /(?:^use|=>|^)[ \t]*"?(\.\.?\/[^\s"]*)/gm),
  lockFiles: ['go.work', 'go.work.sum', 'go.sum'],
  packageFolder: { name: 'vendor' },
  emptied: (code) => /^package \w+/m.exec(code)?.[0] ?? '',
  imports(file, project, home) {
    if (!isSource(file.path) && !file.path.endsWith('_test.go')) return [];
    return neighboursOf(file, project, home);
  },
  usesPackages: ({ text }) => importsOf(text).some((name) => /^[^/]*\./.test(name)),
  missing:
    /no required module provides package ([^\s;:]+)|missing go\.sum entry for module providing package (\S+)|(\S+): module lookup disabled|cannot find module providing package ([^\s:]+)/,
};

export function importsOf(text: string): string[] {
  return captured(text, /^import\s*(\([^)]*\)|.*)/gm).flatMap((block) => captured(block, /"([^"\n]+)"/g));
}

export function isSource(file: string): boolean {
  return file.endsWith('.go') && !file.endsWith('_test.go');
}

/** The names that a file declares for its whole package. */
export function namesDeclaredIn(text: string): string[] {
  const grouped = captured(text, /^(?:var|const|type)\s*\(([^]*?)^\)/gm).flatMap((block) =>
    captured(block, /^(?:\t| {2,4})(\w+(?:, \w+)*)/gm),
  );
  return [...captured(text, /^(?:func|type|var|const)[ \t]+(\w+(?:, \w+)*)/gm), ...grouped]
    .flatMap((names) => names.split(', '))
    .filter((name) => name !== '_' && name !== 'init');
}

/** A package needs no import of its own files. A folder of whole programs is no package, so names decide. */
function neighboursOf({ path: file, text }: ProjectFile, project: Snapshot, home: string): string[] {
  const used = new Set(text.match(/\w+/g));
  const taken = posix.dirname(file) === posix.dirname(home) ? namesDeclaredIn(project.read(home) ?? '') : [];
  return project.filesIn(posix.dirname(file)).filter((other) => {
    const source = other !== file && isSource(other) && project.read(other);
    if (!source || /^\/\/go:build ignore/m.test(source)) return false;
    const declared = namesDeclaredIn(source);
    const receivers = captured(source, /^func \((?:\w+ )?\*?(\w+)/gm);
    const clashes = other !== home && declared.some((name) => taken.includes(name));
    return !clashes && [...declared, ...receivers].some((name) => used.has(name) && name !== 'main');
  });
}
