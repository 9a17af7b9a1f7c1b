import { posix } from 'node:path';
import type { Snapshot } from '../../problem/snapshot';
import { captured, filesAbove, type Modules, type ProjectFile } from '../common/projects/modules';
import { byDeclaration, type Lookup } from '../common/projects/neighbours';

export const modules: Modules = {
  manifests: ['go.mod', 'go.work'],
  workspace: /^use\b/m,
  linkedFolders: (manifest) => captured(manifest, /(?:^use|=>|^)[ \t]*"?(\.\.?\/[^\s"]*)/gm),
  lockFiles: ['go.work', 'go.work.sum', 'go.sum'],
  packageFolder: { name: 'vendor' },
  emptied: (code) => /^package \w+/m.exec(code)?.[0] ?? '',
  imports(file, project, home) {
    if (!isSource(file.path) && !file.path.endsWith('_test.go')) return [];
    return [...neighboursOf(file, project, home), ...packageFilesOf(file, project)];
  },
  missing:
    /no required module provides package ([^\s;:]+)|missing go\.sum entry for module providing package (\S+)|(?<!\S)(\S+): module lookup disabled|cannot find module providing package ([^\s:]+)/,
};

export function isSource(file: string): boolean {
  return file.endsWith('.go') && !file.endsWith('_test.go');
}

/** The names that a file declares for its whole package. */
function namesDeclaredIn(text: string): string[] {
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

/** The files of the module's other packages that declare what a file uses of them. */
function packageFilesOf({ path: file, text }: ProjectFile, project: Snapshot): string[] {
  const [manifest = ''] = filesAbove(file, ['go.mod'], project);
  const module = moduleNameIn(project.read(manifest));
  const used = new Set(captured(text, /\w\.([A-Z]\w*)/g));
  return captured(text, /^(?:import\s+|[ \t]+)(?:\w+\s+)?"([^"\n]+)"$/gm)
    .filter((name) => module && `${name}/`.startsWith(`${module}/`))
    .flatMap((name) => project.filesIn(posix.join(manifest, '..', name.slice(module?.length))))
    .filter(
      (other) => isSource(other) && namesDeclaredIn(project.read(other) ?? '').some((it) => used.has(it)),
    );
}

export function moduleNameIn(manifest = ''): string | undefined {
  return /^module\s+"?([^\s"]+)/m.exec(manifest)?.[1];
}

/** For a folder that is no package, since its files declare the same names. */
export const lookup: Lookup = {
  unknown: /undefined: (\w+)|has no field or method (\w+)/g,
  fileFor: byDeclaration(
    (file, own) => isSource(file) && posix.dirname(file) === posix.dirname(own),
    (name) => String.raw`^(?:func (?:\(.*?\) )?|type |var |const |\t(?=\w+.*=|\w+$))${name}\b`,
  ),
};
