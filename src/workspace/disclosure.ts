import type { Snapshot } from '../problem/snapshot';
import { mayModelRead } from './privacy';

const fileNames = /[\p{L}\d_@.][\p{L}\d_@./-]*/gu;

/** A model's only way to a project's files. It keeps to what is not private, and notes each file that it gives. */
export class Disclosure {
  /** The files that the task names. */
  readonly named: string[];

  /** @param sent Those that earlier steps of the run have given. */
  constructor(
    readonly snapshot: Snapshot,
    task = '',
    readonly sent = new Set<string>(),
  ) {
    this.named = filesNamedIn(task, snapshot);
  }

  /** Each takes the snapshot with the model's own edits, where it has made some. */
  allows(file: string, snapshot = this.snapshot): boolean {
    return mayModelRead(file, snapshot, this.named);
  }

  files(snapshot = this.snapshot): string[] {
    return snapshot.files().filter((file) => this.allows(file, snapshot));
  }

  /** Throws a UserError for a file that is not UTF-8 text. */
  read(file: string, snapshot = this.snapshot): string | undefined {
    if (!this.allows(file, snapshot) || snapshot.exactText(file) === undefined) return undefined;
    this.sent.add(file);
    return snapshot.read(file);
  }
}

/** The words of a text that have the shape of a file's name, whether or not there is such a file. */
export function fileNamesIn(text: string): string[] {
  const words = (text.match(fileNames) ?? []).map((word) => word.replace(/^\.\/|(?<=[^.])\.{1,3}$/g, ''));
  return [...new Set(words.filter((word) => /\.[a-z]\w*$/i.test(word)))];
}

/** A name means the file at that path, or else the only one whose path ends in it. Withheld files count too. */
export function filesNamedIn(text: string, snapshot: Snapshot): string[] {
  const names = fileNamesIn(text);
  const all = names.length > 0 ? [...snapshot.files(), ...snapshot.disk.withheld.keys()] : [];
  return names.flatMap((name) => {
    const matches = all.filter((file) => file.endsWith(name) && `/${file}`.endsWith(`/${name}`));
    const nearest = [`${snapshot.project.folder}/${name}`, name].find((it) => matches.includes(it));
    return nearest ?? (matches.length === 1 ? matches : []);
  });
}
