import path from 'node:path';
import * as z from 'zod';
import { Cache } from './cache';
import type { Connection } from './connection';
import type { Contests } from './contests';
import { isFault, LeetCodeError, premiumError } from './faults';
import type { ProblemLocator } from './locator';
import { questionSchema, type Question } from './question';

export interface CatalogEntry {
  slug: string;
  number: string;
  title: string;
  difficulty?: 'Easy' | 'Medium' | 'Hard';
  isPremium: boolean;
}

const freshMs = 7 * 24 * 3600 * 1000;
const pageSize = 100;
const levels = ['Easy', 'Medium', 'Hard'] as const;

const questionQuery = `query questionData($titleSlug: String!) { question(titleSlug: $titleSlug) {
  questionId questionFrontendId title titleSlug translatedTitle content translatedContent difficulty isPaidOnly
  metaData exampleTestcases sampleTestCase topicTags { name slug } codeSnippets { langSlug code } } }`;

const listHead =
  'query problemsetQuestionList($categorySlug: String, $limit: Int, $skip: Int, $filters: QuestionListFilterInput)';
const listArguments = '(categorySlug: $categorySlug, limit: $limit, skip: $skip, filters: $filters)';
const row = { title: z.string(), titleSlug: z.string(), difficulty: z.string().nullish() };
const daily = z.object({ question: z.object({ titleSlug: z.string() }) });

/** The two sites name the same things differently. */
const dialects = {
  'leetcode.com': {
    listQuery: `${listHead} { questionList${listArguments} { data { questionFrontendId title titleSlug difficulty isPaidOnly } } }`,
    listSchema: z
      .object({
        questionList: z.object({
          data: z.array(
            z.object({ ...row, questionFrontendId: z.string(), isPaidOnly: z.boolean().nullish() }),
          ),
        }),
      })
      .transform(({ questionList }) => questionList.data.map(entryOf)),
    dailyQuery: 'query questionOfToday { activeDailyCodingChallengeQuestion { question { titleSlug } } }',
    dailySchema: z
      .object({ activeDailyCodingChallengeQuestion: daily })
      .transform((data) => data.activeDailyCodingChallengeQuestion.question.titleSlug),
  },
  'leetcode.cn': {
    listQuery: `${listHead} { problemsetQuestionList${listArguments} { questions { frontendQuestionId title titleSlug difficulty paidOnly } } }`,
    listSchema: z
      .object({
        problemsetQuestionList: z.object({
          questions: z.array(
            z.object({ ...row, frontendQuestionId: z.string(), paidOnly: z.boolean().nullish() }),
          ),
        }),
      })
      .transform(({ problemsetQuestionList: { questions } }) =>
        questions.map((item) =>
          entryOf({ ...item, questionFrontendId: item.frontendQuestionId, isPaidOnly: item.paidOnly }),
        ),
      ),
    dailyQuery: 'query questionOfToday { todayRecord { question { titleSlug } } }',
    dailySchema: z
      .object({ todayRecord: z.tuple([daily], daily) })
      .transform((data) => data.todayRecord[0].question.titleSlug),
  },
};

const indexSchema = z.object({
  stat_status_pairs: z.array(
    z.object({
      stat: z.object({ frontend_question_id: z.coerce.string(), question__title_slug: z.string() }),
    }),
  ),
});

/** A site's problems. Those that were fetched once also open offline. */
export class Catalog {
  private readonly questions: Cache<Question>;

  constructor(
    private readonly connection: Connection,
    private readonly contests: Contests,
    cacheFolder: string,
  ) {
    this.questions = new Cache(path.join(cacheFolder, 'questions'), questionSchema);
  }

  /** Refuses a problem of a running contest, so the cache never holds one that is known to be. */
  async question({ slug, number = '' }: ProblemLocator, signal?: AbortSignal): Promise<Question> {
    const titleSlug = slug ?? (await this.slugOf(number, signal));
    const cached = await this.questions.get(titleSlug);
    if (cached && Date.now() - cached.savedAt < freshMs) return cached.value;
    try {
      const schema = z.object({ question: questionSchema.nullable() });
      const { question } = await this.connection.query(questionQuery, { titleSlug }, schema, signal);
      if (!question) throw this.notFound(`"${titleSlug}"`);
      if (question.isPaidOnly && !question.content && !question.translatedContent)
        throw premiumError(question.title ?? titleSlug);
      if (!cached) await this.contests.refuseIfRunning({ slug: titleSlug }, signal);
      await this.questions.set(titleSlug, { ...question, titleSlug });
      return { ...question, titleSlug };
    } catch (error) {
      if (cached && error instanceof LeetCodeError) return cached.value;
      throw error;
    }
  }

  /** A problem that has been fetched before. The site is not asked. */
  async kept({ slug, number }: ProblemLocator): Promise<Question | undefined> {
    if (slug) return (await this.questions.get(slug))?.value;
    return number ? (await this.questions.all()).find((it) => it.questionFrontendId === number) : undefined;
  }

  /** A page of the problems that match some words or a number. Offline, it searches those that are cached. */
  async search(
    words: string,
    { page = 0, signal }: { page?: number; signal?: AbortSignal } = {},
  ): Promise<CatalogEntry[]> {
    try {
      return await this.searchSite(words, page, signal);
    } catch (error) {
      const cached = isFault(error, 'unreachable') ? await this.cachedEntries() : [];
      if (cached.length === 0) throw error;
      const wanted = words.toLowerCase().split(/\s+/);
      return cached
        .filter(({ number, title }) =>
          wanted.every((word) => `${number}. ${title}`.toLowerCase().includes(word)),
        )
        .slice(page * pageSize, (page + 1) * pageSize);
    }
  }

  async daily(signal?: AbortSignal): Promise<ProblemLocator> {
    const { dailyQuery, dailySchema } = dialects[this.connection.site];
    return {
      site: this.connection.site,
      slug: await this.connection.query(dailyQuery, {}, dailySchema, signal),
    };
  }

  private searchSite(words: string, page: number, signal?: AbortSignal): Promise<CatalogEntry[]> {
    const { listQuery, listSchema } = dialects[this.connection.site];
    const filters = words.trim() ? { searchKeywords: words.trim() } : {};
    const variables = { categorySlug: '', limit: pageSize, skip: page * pageSize, filters };
    return this.connection.query<CatalogEntry[]>(listQuery, variables, listSchema, signal);
  }

  private async cachedEntries(): Promise<CatalogEntry[]> {
    const entries = (await this.questions.all()).map(entryOf);
    return entries.sort((a, b) => a.number.localeCompare(b.number, 'en', { numeric: true }));
  }

  private async slugOf(number: string, signal?: AbortSignal): Promise<string> {
    const plain = (text: string): string => text.replace(/\s|(?<![\d.])0+(?=\d)/g, '').toLowerCase();
    const isWanted = (entry: Pick<CatalogEntry, 'number'>): boolean => plain(entry.number) === plain(number);
    // The whole index comes last: it is large, and more often behind a challenge.
    const found =
      (await this.cachedEntries()).find(isWanted) ??
      (await this.searchSite(number, 0, signal).catch(noneIfChanged)).find(isWanted) ??
      (await this.index(signal).catch(noneIfChanged)).find(isWanted);
    if (!found) throw this.notFound(`number ${number}`);
    return found.slug;
  }

  private async index(signal?: AbortSignal): Promise<Pick<CatalogEntry, 'number' | 'slug'>[]> {
    const reply = await this.connection.request({
      path: '/api/problems/all/',
      schema: indexSchema,
      pace: 'queryMs',
      signal,
    });
    return reply.stat_status_pairs.map(({ stat }) => ({
      number: stat.frontend_question_id,
      slug: stat.question__title_slug,
    }));
  }

  private notFound(what: string): LeetCodeError {
    return new LeetCodeError(
      'not-found',
      `Found no problem ${what} on ${this.connection.site}. Try the URL of its page.`,
    );
  }
}

function noneIfChanged(error: unknown): never[] {
  if (isFault(error, 'changed-reply', 'not-found')) return [];
  throw error;
}

function entryOf(
  item: Pick<Question, 'titleSlug' | 'questionFrontendId' | 'title' | 'isPaidOnly'> & {
    difficulty?: string | null;
  },
): CatalogEntry {
  return {
    slug: item.titleSlug ?? '',
    number: item.questionFrontendId ?? '',
    title: item.title ?? '',
    difficulty: levels.find((level) => level.toLowerCase() === item.difficulty?.toLowerCase()),
    isPremium: item.isPaidOnly ?? false,
  };
}
