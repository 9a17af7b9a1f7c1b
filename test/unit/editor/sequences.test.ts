import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { homeOf, keepWith, ownerOf, tiedOwnerOf } from '../../../src/editor/drafts/ownership';
import { receive, receivePaste } from '../../../src/editor/drafts/receiving';
import { judgementOf } from '../../../src/judge/grading';
import { problemOf, withCase, type Case, type Problem } from '../../../src/problem/problem';
import { parseProblem } from '../../../src/store/problem-file';
import { addCase } from '../../support/cases';
import { Window } from './window';

/**
 * What a user expects of one problem. Every text of it carries its mark, such as `<p3>`, so that whatever crosses over
 * shows. All problems have one title.
 */
interface Expected {
  mark: string;
  task: string;
  constraints: string;
  examples: Case[];
  cases: Case[];
  url?: string;
  /** Once the user has chosen one. */
  language?: string;
  /** An input that its solution is known to fail. */
  failing?: Case;
  /** What a run of it holds on to. */
  owner: { draftId: string; problemFile?: string };
}

const title = 'A. Sum';
const read = (file) => parseProblem(readFileSync(file, 'utf8'), file);
const marksIn = (value) => [...new Set(JSON.stringify(value).match(/<p\d+>/g))];
const sorted = (cases: Case[]) => cases.map(({ input, expected }) => `${input} ${expected}`).sort();

class User {
  readonly window = new Window();
  readonly problems: Expected[] = [];
  private count = 0;
  /** The problem that the one loose file was last said to solve. */
  private loose?: Expected;
  private lateUndo?: { of: Expected; undo(): void; back: Case[]; away: Case[] };

  get drafts() {
    return this.window.drafts;
  }

  /** As the list of problems reaches it. */
  async draftOf({ owner }: Expected) {
    return this.drafts.withId(owner.draftId) ?? (await this.drafts.open(owner.problemFile!));
  }

  readonly actions: Record<string, (problem: Expected) => Promise<unknown> | unknown> = {
    typesANewProblem: () => {
      const draft = this.drafts.create();
      this.drafts.show(draft);
      const stated = this.invent();
      draft.type({ ...draft.form, problem: stated }, ['problem.title', 'problem.task', 'problem.examples']);
      this.expect(stated, draft);
    },
    getsOneFromCompanion: async () => {
      const stated = { ...this.invent(), task: '' };
      stated.source = { site: 'judge.example', url: `https://judge.example/${marksIn(stated)}/A` };
      const { draft } = await receive(this.drafts, stated);
      await this.drafts.save(draft);
      this.drafts.show(draft);
      this.expect(stated, draft);
    },
    getsItAgainWithMore: async (problem) => {
      const { url, mark } = problem;
      if (!url) return;
      const examples = [this.caseOf(mark)];
      problem.examples = [...problem.examples, ...examples];
      this.drafts.show((await receive(this.drafts, problemOf({ title, examples, source: { url } }))).draft);
    },
    runsAPromptOnANewTask: async () => {
      const run = { problem: this.invent() };
      const draft = await homeOf(this.drafts, run);
      assert.ok(draft.file);
      this.expect(run.problem, draft);
    },
    choosesALanguage: async (problem) => {
      const draft = await this.draftOf(problem);
      this.drafts.show(draft);
      draft.choose({ language: (problem.language = ['golang', 'rust', 'java'][this.count++ % 3]) });
    },
    runsALooseFile: async (problem) => {
      const [file, draft] = [this.window.path('loose.py'), await this.draftOf(problem)];
      this.drafts.show(draft);
      const owner = await tiedOwnerOf(this.drafts, file);
      assert.equal(owner?.draftId, this.loose === problem ? draft.id : undefined, 'else the user is asked');
      this.drafts.tie(draft, [file]);
      this.loose = problem;
    },
    hasACounterexampleFound: async (problem) => {
      problem.failing ??= this.caseOf(problem.mark);
      const found = judgementOf([{ ...problem.failing, origin: 'reference', verdict: 'wrong-answer' }], true);
      await this.window.ledger.note(await this.solutionOf(problem), found, 'check');
    },
    runsItUnmended: async (problem) =>
      assert.equal((await this.run(problem, 'wrong-answer')) === 'passed', !problem.failing),
    mendsAndRunsIt: async (problem) => {
      assert.equal(await this.run(problem, 'passed'), 'passed');
      problem.failing = undefined;
    },
    pastesAnotherProblem: async (problem) => {
      const stated = this.invent();
      const { draft } = await receivePaste(this.drafts, await this.draftOf(problem), stated, 'box');
      this.drafts.show(draft);
      this.expect(stated, draft);
    },
    pastesItsStatement: async (problem) => {
      const { mark, task, examples } = problem;
      const pasted = problemOf({
        task: task || this.taskOf(mark),
        examples: task ? [this.caseOf(mark)] : examples,
      });
      const { undo } = await receivePaste(this.drafts, await this.draftOf(problem), pasted, 'box');
      this.lateUndo = task ? { of: problem, undo: undo!, back: examples, away: pasted.examples } : undefined;
      Object.assign(problem, { task: pasted.task, examples: pasted.examples });
    },
    undoesThatLate: async () => {
      if (!this.lateUndo) return;
      const { of, undo, back, away } = this.lateUndo;
      this.lateUndo = undefined;
      undo();
      of.examples = [...of.examples.filter((it) => !away.includes(it)), ...back];
    },
    typesAnotherTaskOverIt: async (problem) => {
      const draft = await this.draftOf(problem);
      if (!problem.task) return;
      await this.save(problem);
      // All but its mark is the same.
      const stated = this.invent();
      draft.type({ ...draft.form, problem: stated }, ['problem.task', 'problem.examples']);
      await assert.rejects(this.drafts.save(draft), /has been changed/);
      this.expect(stated, this.drafts.split(draft));
    },
    turnsToIt: async (problem) => this.drafts.show(await this.draftOf(problem)),
    // The form's copy is stale on purpose: only the field that was typed in may be taken from it.
    typesConstraints: async (problem) => {
      const draft = await this.draftOf(problem);
      problem.constraints = `${problem.mark} <= ${this.count++}`;
      draft.type({ ...draft.form, problem: problemOf({ constraints: problem.constraints }) }, [
        'problem.constraints',
      ]);
    },
    addsAnExample: async (problem) => {
      const added = this.caseOf(problem.mark);
      problem.examples = [...problem.examples, added];
      (await this.draftOf(problem)).edit((it) => ({ ...it, examples: [...it.examples, added] }));
    },
    saves: (problem) => this.save(problem),
    hasACaseRejected: async (problem) => {
      const kept = this.caseOf(problem.mark);
      problem.cases.push(kept);
      await keepWith(this.drafts, { ...problem.owner, problem: problemOf({ title }) }, (it) =>
        withCase(it, kept),
      );
    },
    addsACaseFromTheTerminal: async (problem) => {
      const [added, file] = [this.caseOf(problem.mark), problem.owner.problemFile];
      if (!file) return;
      problem.cases.push(added);
      await addCase(file, added);
      await this.drafts.open(file);
    },
    runsItsSolution: async (problem) => {
      const { problemFile } = problem.owner;
      if (!problemFile) return;
      const file = path.join(path.dirname(problemFile), 'solution.py');
      writeFileSync(file, 'print(1)\n');
      const owner = await ownerOf(this.drafts, { file }, () => assert.fail('There is nothing to fetch.'));
      assertHolds(owner!.problem, problem);
    },
    reloads: async () => {
      const shown = marksIn(this.drafts.current.problem);
      this.lateUndo = undefined;
      await this.window.reload();
      assert.deepEqual(marksIn(this.drafts.current.problem), shown);
      for (const problem of this.problems.filter(({ language }) => language))
        assert.equal((await this.draftOf(problem)).form.language, problem.language);
    },
  };

  /** Each problem is there once and whole, and no draft or file holds anything of a second one. */
  check() {
    const files = this.window.problemFiles();
    const drafts = this.drafts.all.filter((draft) => !draft.isBlank);
    for (const held of [...files.map(read), ...drafts.map(({ content }) => content)])
      assert.equal(marksIn(held).length, 1, JSON.stringify(held));
    const problems = [
      ...drafts.map(({ problem }) => problem),
      ...files.filter((it) => !this.drafts.withFile(it)).map(read),
    ];
    assert.deepEqual(problems.flatMap(marksIn).sort(), this.problems.map(({ mark }) => mark).sort());
    for (const expected of this.problems)
      assertHolds(
        problems.find((it) => marksIn(it)[0] === expected.mark)!,
        expected,
      );
  }

  private async solutionOf(problem: Expected) {
    const { stated } = await this.draftOf(problem);
    return {
      ...stated,
      file: this.window.path(`${problem.mark}.py`),
      program: { language: 'python3', code: `${this.count++}` },
    };
  }

  /** The code passes the problem's own cases, and gets this verdict on any other. */
  private async run(problem: Expected, verdict) {
    const judge = (cases: Case[], given) =>
      judgementOf(
        cases.map((it) => ({ ...it, verdict: given })),
        true,
      );
    const { judgement } = await this.window.ledger.reconcile(
      await this.solutionOf(problem),
      judge(problem.examples, 'passed'),
      'cases',
      async (cases) => judge(cases, verdict),
    );
    assert.deepEqual(marksIn(judgement), [problem.mark]);
    return judgement.verdict;
  }

  private async save(problem: Expected) {
    const draft = await this.draftOf(problem);
    assert.equal(await this.drafts.save(draft), undefined);
    problem.owner = { draftId: draft.id, problemFile: draft.file };
    assertHolds(read(draft.file), problem);
    assert.ok(!draft.hasUnsavedChanges);
  }

  private invent(): Problem {
    const mark = `<p${this.count++}>`;
    return problemOf({ title, task: this.taskOf(mark), examples: [this.caseOf(mark)] });
  }

  private taskOf(mark: string) {
    return `Write a function that takes a list of numbers and returns the ${mark} one.`;
  }

  private caseOf(mark: string): Case {
    return { input: `${mark} ${this.count++}`, expected: '1' };
  }

  private expect(stated: Problem, draft) {
    const { task, examples, source } = stated;
    const owner = { draftId: draft.id, problemFile: draft.file };
    this.problems.push({
      mark: marksIn(stated)[0],
      task,
      examples,
      constraints: '',
      cases: [],
      url: source?.url,
      owner,
    });
  }
}

function assertHolds(problem: Problem, expected: Expected) {
  const essence = ({ task, constraints, examples, cases }) => [
    task,
    constraints,
    sorted(examples),
    sorted(cases),
  ];
  assert.deepEqual(essence(problem), essence(expected));
}

describe('random sequences of actions over several problems', () => {
  it('lose nothing, and let nothing cross over', async () => {
    const step = fc.tuple(fc.constantFrom(...Object.keys(new User().actions)), fc.nat(5));
    const sequence = fc.asyncProperty(
      fc.array(step, { minLength: 1, maxLength: 40, size: 'max' }),
      async (steps) => {
        const user = new User();
        for (const [action, which] of [['typesANewProblem', 0] as const, ...steps]) {
          await user.actions[action](user.problems[which % user.problems.length]);
          user.check();
        }
        await user.drafts.flush();
      },
    );
    await fc.assert(sequence, { seed: 18, numRuns: Number(process.env.ASSAY_SEQUENCES ?? 12) });
  });
});
