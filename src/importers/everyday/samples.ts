import { parseArgsStringToArgv } from 'string-argv';
import { dataFilesIn } from '../../judge/scripts';
import { findLanguage, languageOfFile } from '../../languages/registry';
import { fencesIn } from '../../problem/fences';
import { hasExpectation, type Case } from '../../problem/problem';
import { shortened } from '../../wording';
import type { FoundExamples } from './results';

/** Lines that a task sets apart, with the words that lead up to them. */
interface Sample {
  label: string;
  text: string;
  /** Counted from 1. */
  line: number;
}

const speaksOfScript = /\b(?:script|program|tool|command|cli|stdin|standard input)\b|^[ \t]*\$ \S/im;
const speaksOfResult =
  /\b(?:should|must|expect\w*|out(?:put)?s?|prints?|results?|writes?|produces?|becomes?|gives?|want|get|after\w*)\b/i;
/** What stands before a script's own arguments. */
const launcher =
  /^(?:(?:python3?|node|npx|tsx|ts-node|deno|bun|ruby|php|perl|bash|sh|java|go|cargo|dotnet|run|--?\w*|\.)$)/;

/** Reads the samples in a script's task: files, what it is to print or write, and sessions at a shell's prompt. */
export function findSamples(task: string): FoundExamples {
  const found: FoundExamples = { examples: [], notices: [] };
  if (
    !speaksOfScript.test(task) &&
    (dataFilesIn(task).length === 0 || /\b(?:function|method|class)\b/i.test(task))
  )
    return found;
  const unread = ({ text, line }: Sample, why: string): number =>
    found.notices.push({
      line,
      reason: `Not used as an example: ${shortened(text.split('\n', 1)[0] ?? '', 80)}\n${why}`,
    });
  let open: Case = { input: '', files: {} };
  const hasInput = (): boolean => open.input !== '' || Object.keys(open.files ?? {}).length > 0;
  const close = (): void => {
    if (hasExpectation(open) || (hasInput() && found.examples.length === 0)) found.examples.push(open);
    open = { input: '', files: {} };
  };

  for (const sample of samplesIn(task)) {
    const { label, text } = sample;
    if (text.startsWith('$ ')) {
      const cases = casesOfSession(text, open.files ?? {});
      if (typeof cases === 'string') unread(sample, cases);
      else found.examples.push(...cases);
      continue;
    }
    const name = dataFilesIn(label).at(-1);
    const words = name ? label.slice(label.lastIndexOf(dataFilesIn(label).at(-2) ?? '\0') + 1) : label;
    const isResult =
      hasInput() &&
      (speaksOfResult.test(words) || (!name && !hasExpectation(open) && !/\binput\b/i.test(words)));
    if (!isResult && hasExpectation(open)) close();
    if (
      !hasInput() &&
      !name &&
      speaksOfResult.test(words) &&
      !/\b(?:input|given|reads?|file)\b/i.test(words)
    ) {
      unread(sample, 'The task gives no input that leads to it.');
      continue;
    }
    const isPrinted = !name || /\bprints?\b/i.test(words);
    if (isResult && isPrinted) open.expected = text;
    else if (isResult && name) open.expectedFiles = { ...open.expectedFiles, [name]: text };
    else if (name) open.files = { ...open.files, [name]: text };
    else open.input = text;
    // Which block is which is our reading of the words around them.
    if (isResult) open.sentence = label || 'The blocks in the task';
  }
  close();
  return found;
}

/** Fenced blocks that are no code, and the lines below a label or a prompt, as far as an empty line. */
function samplesIn(task: string): Sample[] {
  const lines = task.split('\n');
  const fences = new Map(fencesIn(task).map((fence) => [fence.first, fence]));
  const samples: Sample[] = [];
  let label = '';
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (!line.trim()) continue;
    const fence = fences.get(at);
    const isSession = line.trim().startsWith('$ ');
    const isListed = label.endsWith(':') && !/^\s*(?:[-*•]|\d+[.)])\s/.test(line);
    if (!fence && !isSession && !isListed) {
      label =
        line
          .replace(/[*`#]/g, '')
          .trim()
          .split(/(?<=[.!?])\s+/)
          .at(-1) ?? '';
      continue;
    }
    const first = fence ? at + 1 : at;
    const isEnd = (it: string, index: number): boolean =>
      index > at && (!it.trim() || fences.has(index) || (!isSession && /^\p{L}.*:\s*$/u.test(it)));
    const end = fence ? fence.end - Number(fence.closed) : lines.findIndex(isEnd);
    const body = lines.slice(first, end < 0 ? undefined : end);
    const indent = Math.min(...body.filter((it) => it.trim()).map((it) => it.search(/\S/)));
    const text = `${body.map((it) => it.slice(indent)).join('\n')}\n`;
    const isCode =
      Boolean(findLanguage(fence?.info.split(/\s/, 1)[0] ?? '')?.runtime) && !text.startsWith('$ ');
    // Without a fence, what follows a colon may as well be more prose.
    const isProse =
      !fence &&
      !isSession &&
      indent === 0 &&
      !isTable(body) &&
      !/\b(?:input|output|prints?|example|like|e\.g)\b/i.test(label) &&
      dataFilesIn(label).length === 0;
    if (!isCode && !isProse && text.trim()) samples.push({ label, text, line: first + 1 });
    [at, label] = [end < 0 ? lines.length : end - Number(!fence), ''];
  }
  return samples;
}

function isTable(lines: string[]): boolean {
  const [width = 0, ...others] = lines.map((line) => line.split(/[,;\t|](?! )/).length);
  return width > 1 && others.length > 0 && others.every((it) => it === width);
}

/** Each run of the script is a case. `cat` shows a file that it is given, or one that it has just written. */
function casesOfSession(session: string, earlier: Record<string, string>): Case[] | string {
  const cases: Case[] = [];
  const files = { ...earlier };
  for (const step of session.split(/^\$ /m).slice(1)) {
    const [command = '', ...below] = step.split('\n');
    const shown = below.join('\n');
    const [, piped, own = command] = /^(?:((?:cat|echo) [^|]+)\|)?(.*)$/.exec(command) ?? [];
    const words = parseArgsStringToArgv(own);
    if (words.some((it) => /^(?:[|;&>]+|\d>.*|\$\(.*)$/.test(it)))
      return 'Assay reads one command a line, with no pipe or redirection after it.';
    const last = cases.at(-1);
    if (words[0] === 'cat' && words[1]) {
      if (last) last.expectedFiles = { ...last.expectedFiles, [words[1]]: shown };
      else files[words[1]] = shown;
      continue;
    }
    const [source, ...echoed] = parseArgsStringToArgv(piped ?? '');
    const redirected = words.includes('<')
      ? words.splice(words.indexOf('<'), 2)[1]
      : source === 'cat'
        ? echoed[0]
        : undefined;
    const script = words.findIndex((it) => languageOfFile(it)?.runtime !== undefined || !launcher.test(it));
    const args = words.slice(words[script - 1] === '--' ? script : script + 1);
    const missing = [redirected ?? [], dataFilesIn(args.join(' ')).slice(0, 1)]
      .flat()
      .find((it) => !(it in files) && Object.keys(files).length === 0);
    if (missing ?? (redirected && !(redirected in files)))
      return `The task does not show ${missing ?? redirected}.`;
    const input = redirected ? (files[redirected] ?? '') : source ? `${echoed.join(' ')}\n` : '';
    cases.push({
      input,
      args,
      files: { ...files },
      ...(shown.trim() && { expected: shown }),
      sentence: `$ ${command}`,
    });
  }
  return cases;
}
