import type { Place } from '../problem/snapshot';
import type { Syntax } from './common/parsing/definitions';
import type { Modules } from './common/projects/modules';
import type { Runtime } from './common/building/runtime';
import type { Semantics } from './common/parsing/semantics';
import type { Spelling } from './common/writing/spelling';
import type { Standalone } from './common/writing/standalone';
import type { TestFiles } from './common/writing/test-files';

export interface Language {
  /** LeetCode's slug, where it has one. */
  id: string;
  /** As people and prompts write it. */
  name: string;
  /** Everyday names, fence tags and the editor's language ids, in lower case. */
  aliases: string[];
  /** The first is the one that we write. */
  extensions: string[];
  /** The tag of a fenced block. */
  fence: string;
  /** The editor's language id, where that is not the fence's tag. */
  editorId?: string;
  lineComment: string;
  /** How its files are named. */
  fileCase: 'snake' | 'kebab' | 'pascal';
  /** Tells its templates from others'. Where several match, the lowest rank wins, so loose patterns rank high. */
  look?: { pattern: RegExp; rank: number };
  /** Of a problem's templates, the one with the lowest rank says the most about types. */
  typeRank?: number;
  /** Matches code that reads standard input. */
  input?: RegExp;
  /** Whether its programs are queries, which take tables and give one. */
  queriesTables?: boolean;
  /** Whether a block of it, in a reply in another language, only shows how to run the code. */
  isShell?: boolean;
  /** Whether it always runs on an engine that ships with Assay, so that there is no toolchain to choose. */
  embedded?: boolean;
  /** How its definitions are read. */
  syntax?: Syntax;
  /** How its numbers and text behave. */
  semantics?: Semantics;
  /** Matches the names of the errors that it has built in. */
  errorTypes?: RegExp;
  /** How it is built and started. Absent for a language that Assay does not run. */
  runtime?: Runtime;
  /** How its projects are laid out. */
  modules?: Modules;
  /** Makes these definitions importable, where a file has to say so. Code that has its own exports keeps them. */
  withExports?: (code: string, names: string[], place?: Place) => string;
  /** The ids of the other languages whose files it can import as they are. */
  imports?: string[];
  /** Makes its code fit to be saved under the name of a file in a kindred language, whose code it replaces. */
  replacing?: (code: string, replaced: string) => Promise<string>;
  /** How its templates are written. */
  spelling?: Spelling;
  /** How a case is written as a program of its own. */
  standalone?: Standalone;
  /** How compared calls are saved as tests. */
  testFiles?: TestFiles;
  /** Where to get its compiler, if it needs one. */
  download?: string;
}
