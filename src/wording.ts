/** "1 example", "3 examples". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b, c and 4 more". */
export function listed(names: string[], most = 8): string {
  const rest = names.length > most ? ` and ${(names.length - most).toLocaleString('en-US')} more` : '';
  return names.slice(0, most).join(', ') + rest;
}

/** Keeps the start and the end of a long text, and says how much is left out between them. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  const head = text.slice(0, Math.ceil(most * 0.75));
  const tail = text.slice(text.length - (most - head.length));
  return `${head} … (${counted(text.length - most, 'character')} left out) … ${tail}`;
}

/** A sandbox's name, with what it does not protect against. */
export function describeIsolation(name: string, gaps: string[] = []): string {
  const title = name === 'none' ? 'not isolated' : name;
  return gaps.length > 0 ? `${title}, which does not cover: ${gaps.join('; ')}` : title;
}
