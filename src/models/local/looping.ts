import { fencesIn } from '../../problem/fences';

/** A shorter block, such as an example's output, can stand twice in a sound reply. */
const leastRepeatedLength = 100;

/** Whether a reply has just closed a block of code that it gave before. A small model then goes round until it is stopped. */
export function isLooping(reply: string): boolean {
  if (!reply.trimEnd().endsWith('```')) return false;
  const blocks = fencesIn(reply).map(({ content, closed }) => (closed ? content : ''));
  const latest = blocks.pop() ?? '';
  return latest.length >= leastRepeatedLength && blocks.includes(latest);
}
