import { UserError } from '../../errors';
import { LiteralReader, tryParseLiteral } from '../../problem/literals';
import type { Case } from '../../problem/problem';
import type { ImportNotice } from '../imported';

export const arrow = String.raw`(?:-{1,2}>|={1,2}>|[→⇒➞⟶])`;
const modal = String.raw`(?:(?:should|must|will|would) )?`;
/** Words that can only introduce a result. */
export const gives = String.raw`${modal}(?:gives?|returns?|yields?|produces?|outputs?|prints?|becomes?|equals?|evaluates? to|results? in)\b:?|(?:should|must|will) be\b`;

const errorName = String.raw`(?:\w+\.)*([A-Z]\w*)`;
const raising = new RegExp(
  String.raw`^${modal}(?:[rR]aises?|[tT]hrows?|[pP]anics?|[rR]ejects?(?: with)?)(?: an?| new)?(?: ${errorName}| error| exception)?(?::\s*(\S.*)|\((.*)\)|(?<remark>\s+(?:because|since|as|if|when)\b.*|\s*(?:[.,;](?:\s.*)?)?))$`,
);
const onlyError = /^(?:(?:an )?(?:error|exception)|([A-Z]\w*(?:Error|Exception))(?::\s*(\S.*))?)$/;

/** What may follow a result: the end of its clause, or a remark. */
const resultEnd =
  /[ \t]*(?:\)[ \t]*)?(?:(?:;[ \t]*)?(?:$|(?=#|\/\/))|[.,;](?=\s|$)|(?<=\s)(?=\(|[-–—] \p{L}|(?:and|but|because|since|while|whereas)\b))/muy;

export interface FoundExamples {
  examples: Case[];
  /** What is meant as an example, and cannot be read. */
  notices: Required<ImportNotice>[];
}

export interface Result {
  expected: string;
  /** How much of the text it takes. */
  length: number;
}

/** "throws a TypeError" and its like, as `raises TypeError`. */
export function asRaised(text: string): string | undefined {
  const found = raising.exec(text.trim()) ?? onlyError.exec(text.trim());
  if (!found) return undefined;
  const [, type, message, argument] = found;
  const said = message ?? argument;
  const quoted = said && tryParseLiteral(said);
  return raised(type && said ? `${type}: ${typeof quoted === 'string' ? quoted : said}` : type);
}

/** The error that a line starts with. Any prose after it is left over, since that makes the line a sentence. */
export function leadingError(line: string): Result | undefined {
  const stated = line.replace(/(?<!\s)\s+(?:#|\/\/).*/, '');
  const expected = asRaised(stated);
  const remark = raising.exec(stated.trim())?.groups?.remark;
  return expected ? { expected, length: remark ? stated.lastIndexOf(remark) : line.length } : undefined;
}

export function raised(error: string | undefined): string {
  return error ? `raises ${error}` : 'raises';
}

/** The literal or the error that a text starts with, if nothing follows that would change its meaning. */
export function leadingResult(text: string): Result | undefined {
  const line = firstLine(text);
  const error = leadingError(line);
  if (error) return error;
  const reader = new LiteralReader(text);
  try {
    if (!line.trim()) return undefined;
    reader.value();
  } catch (fault) {
    if (fault instanceof UserError) return undefined;
    throw fault;
  }
  // A number at the end of a sentence takes the full stop with it.
  const expected = text.slice(0, reader.position).trim().replace(/\.$/, '');
  reader.moveTo(text.indexOf(expected) + expected.length);
  return reader.take(resultEnd) === undefined ? undefined : { expected, length: reader.position };
}

/** The rest of a line as text without quotes, unless it is a literal gone wrong or code. */
export function unquotedResult(text: string): Result | undefined {
  const line = firstLine(text);
  const expected = line.replace(/\s(?:#|\/\/)\s.*/, '').trim();
  return expected && !/^["'“[({]|^[\w.]+\(/.test(expected) ? { expected, length: line.length } : undefined;
}

export function firstLine(text: string): string {
  return text.split('\n', 1)[0] ?? '';
}
