import type { Element } from 'domhandler';
import { getElementsByTagName, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import type { TestReport, TestResult } from './runner';

/** Reads JUnit's XML, which may have other output around it. */
export function readJunit(text: string): TestReport {
  const start = /<(testsuites?)[\s>/]/.exec(text);
  if (!start) return { results: [], isComplete: false };
  const document = parseDocument(text.slice(start.index), { xmlMode: true });
  const results = getElementsByTagName('testcase', document).map(resultOf);
  // The parser closes what a runner that died left open.
  return { results, isComplete: text.includes(`</${start[1]}>`) };
}

function resultOf(test: Element): TestResult {
  const child = (name: string): Element | undefined => getElementsByTagName(name, test.children, false)[0];
  const { classname, name = 'A test', time } = test.attribs;
  const [failure, error, output] = [child('failure'), child('error'), child('system-out')];
  const cause = failure ?? error;
  const [summary = '', detail] = [cause?.attribs.message, cause ? textContent(cause).trim() : ''];
  // GoogleTest marks a disabled test only by its status.
  const isSkipped = child('skipped') ?? test.attribs.status === 'notrun';
  return {
    name: classname && !name.includes(classname) ? `${classname} › ${name}` : name,
    outcome: failure ? 'failed' : error ? 'crashed' : isSkipped ? 'skipped' : 'passed',
    message: (detail.includes(summary) ? detail : `${summary}\n${detail}`.trim()) || undefined,
    printed: output && textContent(output),
    timeMs: Number(time) * 1000 || undefined,
  };
}
