// Methods that a change takes from a class, and the places that may still ask for them.
import { classNamed } from '../../languages/common/parsing/definitions';
import { withTree } from '../../languages/common/parsing/parser';
import type { Export } from '../../languages/common/harness/protocol';
import type { Attribute } from '../../languages/common/projects/uses';
import { languageOfFile } from '../../languages/registry';
import type { Snapshot } from '../../problem/snapshot';
import { listed } from '../../wording';
import { isCode, removedMethodsOf, type ChangedCode } from './changed-code';

/**
 * Nothing short of running it tells which object a script's `it.name` is asked of. So each of these is a doubt, and
 * no fault.
 *
 * @param offered What a file offers once it is loaded, before the change and after it.
 */
export async function lostMethodsIn(
  code: ChangedCode[],
  project: Snapshot,
  offered: (path: string) => Promise<(Export[] | undefined)[]>,
): Promise<string[]> {
  const doubts: string[] = [];
  for (const { path, before, after } of code) {
    if (!before || !after || !languageOfFile(path)?.modules?.attributesIn) continue;
    const [was, now] = await offered(path);
    const own = await attributesAt(path, project);
    for (const { name: owner } of after.definitions.filter((it) => it.kind === 'class')) {
      // A loaded class also tells what it inherits.
      const [had, has] = [was, now].map((all) => all?.find(({ name }) => name === owner)?.members);
      const lost =
        had && has
          ? had.filter((it) => !has.includes(it))
          : removedMethodsOf(classNamed(before.definitions, owner), after);
      for (const name of lost) {
        if (own.some((it) => it.name === name && it.isAssigned)) continue;
        const places = await placesAskingFor(name, path, project);
        if (places.length > 0)
          doubts.push(`${owner} in ${path} no longer has ${name}, which ${listed(places, 3)} may still use.`);
      }
    }
  }
  return doubts;
}

async function placesAskingFor(name: string, home: string, project: Snapshot): Promise<string[]> {
  const reader = languageOfFile(home)?.modules?.attributesIn;
  const places: string[] = [];
  for (const path of project.files()) {
    const isWanted =
      isCode(path) &&
      languageOfFile(path)?.modules?.attributesIn === reader &&
      !project.disk.ignored.has(path);
    if (!isWanted || !project.read(path)?.includes(name)) continue;
    for (const it of await attributesAt(path, project))
      if (it.name === name && !it.isAssigned && !it.isSelfSupplied) places.push(`${path}:${it.line}`);
  }
  return [...new Set(places)];
}

async function attributesAt(path: string, project: Snapshot): Promise<Attribute[]> {
  const { syntax, modules } = languageOfFile(path) ?? {};
  const read = modules?.attributesIn;
  return syntax && read ? withTree(syntax.grammar, project.read(path) ?? '', read) : [];
}
