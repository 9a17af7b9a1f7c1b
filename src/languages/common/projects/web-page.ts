import type { Language } from '../../language';

const usualNames: Record<string, string> = { html: 'index.html', css: 'styles.css', javascript: 'script.js' };

/** Whether its files are pages or their styles, and hold no functions. */
export function isMarkup({ id }: Language): boolean {
  return id === 'html' || id === 'css';
}

/** The usual name of a file in one language that comes with an answer in another, if the two make up a page. */
export function usualCompanionName(companion: Language, answer: Language): string | undefined {
  const isPartOfPage = answer.id in usualNames || (answer.id === 'typescript' && isMarkup(companion));
  return isPartOfPage && companion !== answer ? usualNames[companion.id] : undefined;
}
