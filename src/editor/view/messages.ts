import * as z from 'zod';
import type { Verdict } from '../../execution/verdict';
import type { ExampleReadings } from '../../importers/everyday/readings';
import type { Measure } from '../../judge/judgement';
import type { Comparison } from '../../problem/comparison';
import { problemSchema } from '../../problem/problem';

/** What the user has chosen of their project. Files are named from its root. */
const projectFieldsSchema = z
  .object({
    /** The name of the workspace's folder, where it has several. */
    root: z.string(),
    /** Absent until the user has said. A task that names one of their sources is then a change. */
    changesProject: z.boolean(),
    /** The file that the model is to write. */
    file: z.string(),
    tests: z.array(z.string()),
    testCommand: z.string(),
    context: z.array(z.string()),
    exclude: z.array(z.string()),
  })
  .partial();

export const formSchema = z.object({
  language: z.string(),
  /** A strategy's id, or `template:` and the name of one of the user's prompt templates. */
  strategy: z.string(),
  stress: z.boolean(),
  submit: z.boolean(),
  problem: problemSchema,
  project: projectFieldsSchema.optional(),
});

/** The commands that the form's own buttons run. The webview can run no other. */
const formCommands = [
  'solve',
  'cancel',
  'generatePrompt',
  'writeSolution',
  'saveProblem',
  'selectModel',
  'openSample',
  'fetchProblem',
] as const;

const formField = z.enum([
  ...formSchema.keyof().options.map((key) => `form.${key}` as const),
  ...problemSchema.keyof().options.map((key) => `problem.${key}` as const),
]);

/** Each message names the draft that its form was showing, which may no longer be the current one. */
export const fromViewSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({
    type: z.literal('edit'),
    draft: z.string(),
    form: formSchema,
    fields: z.array(formField),
    /** How many edits this page has sent. */
    count: z.number(),
  }),
  z.object({ type: z.literal('paste'), draft: z.string(), text: z.string(), asTask: z.string().optional() }),
  z.object({ type: z.literal('command'), draft: z.string().optional(), command: z.enum(formCommands) }),
  z.object({ type: z.literal('act'), id: z.string(), text: z.string().optional() }),
  /** One for each question of the job, and empty for one that is left open. */
  z.object({ type: z.literal('answer'), job: z.number(), answers: z.array(z.string()) }),
]);

export type Form = z.infer<typeof formSchema>;
export type FormField = z.infer<typeof formField>;
export type FormCommand = (typeof formCommands)[number];
export type ProjectFields = z.infer<typeof projectFieldsSchema>;
export type FromView = z.infer<typeof fromViewSchema>;

export type ToView =
  /** `count` is that of the last edit that the host has seen. A page that has sent more waits for the next form. */
  | { type: 'form'; draft: string; form: Form; count: number; isInTab: boolean }
  | { type: 'guidance'; guidance: Guidance }
  | { type: 'job'; job?: JobView }
  | { type: 'text'; text: string }
  | { type: 'show'; tab: Tab };

export type Tab = 'problem' | 'result';

export interface Choice {
  id: string;
  name: string;
}

/** A button whose work the host does. With `input`, it first asks for a text. */
export interface ActionView {
  id: string;
  label: string;
  /** A state has at most one. The others are drawn as a toolbar. */
  primary?: boolean;
  /** A codicon's name. */
  icon?: string;
  /** It is seldom wanted, so it waits in the toolbar's menu. */
  inMenu?: boolean;
  input?: { label: string; placeholder: string; submit: string };
}

export interface NoticeView {
  tone: 'info' | 'warning' | 'error';
  message: string;
  actions: ActionView[];
}

export interface ExamplesView extends ExampleReadings {
  /** What the model offers, for the user to confirm or answer. */
  proposals: NoticeView[];
  suggest: ActionView[];
  /** Whether the user has chosen tests, which can check the code with no example. */
  hasTests: boolean;
}

export interface ProjectView {
  summary: string;
  files: { path: string; detail: string; isLeftOut?: boolean; action?: ActionView }[];
  filesLeftOut: number;
  /** Whether the answer is a change to the project, and whether the user's other choices leave that open. */
  isChange: boolean;
  isChangeOptional: boolean;
  /** The folders of installed packages. */
  packages: string[];
  fault?: string;
  actions: ActionView[];
}

/** Which problem the form is editing. */
export interface IdentityView {
  name: string;
  /** Its file, or that it has none. */
  place: string;
  hasUnsavedChanges: boolean;
  actions: ActionView[];
}

/** Something that a problem holds and the form has no field for. */
export interface ExtraView {
  label: string;
  text: string;
  remove: ActionView[];
}

/** All that the host works out from the form and the settings. */
export interface Guidance {
  identity: IdentityView;
  /** Why the problem's file cannot be read. The form is not drawn meanwhile. */
  fault?: NoticeView;
  /** Asks whether a task that has been changed is a new problem. */
  rewritten?: NoticeView;
  extras: ExtraView[];
  isBusy: boolean;
  languages: Choice[];
  strategies: Choice[];
  strategySummary: string;
  model: string;
  canRun: boolean;
  canSubmit: boolean;
  inferredComparison: Comparison;
  checkerLanguage: string;
  derivedTemplate: string;
  examples: ExamplesView;
  /** Absent when no folder is open. */
  project?: ProjectView;
  notices: NoticeView[];
  prompt: { text: string; tokens: number } | { error: string };
}

export interface TableView {
  headers: string[];
  rows: string[][];
}

/** A value as a picture. A part is marked where it differs from the value that it is compared with. */
export type Drawing =
  | { kind: 'list'; nodes: DrawnValue[] }
  | { kind: 'grid'; rows: DrawnValue[][] }
  /** `column` is a node's place from left to right, and `parent` an index in `nodes`. */
  | { kind: 'tree'; nodes: (DrawnValue & { column: number; depth: number; parent?: number })[] };

export interface DrawnValue {
  text: string;
  differs?: boolean;
}

export interface FieldView {
  label: string;
  text: string;
  tables?: (TableView & { name?: string })[];
  drawings?: (Drawing & { name?: string })[];
}

export interface CaseView {
  title: string;
  verdict: Verdict;
  detail: string;
  /** Whether its fields show from the start, although it is no failure. */
  isOpen?: boolean;
  fields: FieldView[];
  actions: ActionView[];
}

export interface JudgementView {
  verdict: Verdict;
  headline: string;
  /** How many cases passed, beside a failure. */
  tally?: string;
  /** What was seen to hold, and what was not looked at. */
  evidence: { text: string; isChecked: boolean }[];
  measures: Measure[];
  reason?: string;
  notes: string[];
  isolation?: string;
  cases: CaseView[];
  casesLeftOut: number;
}

export interface QuestionView {
  text: string;
  input?: string;
  /** `value` is the answer that a choice gives, and `text` may be cut short. */
  choices: { value: string; text: string; givenBy?: string }[];
  /** The field for an answer of the user's own. */
  own?: { label: string; placeholder: string; rows: number };
}

export interface AttemptView {
  title: string;
  /** The verdict's name. */
  detail: string;
  judgement: JudgementView;
  /** Empty for a change to existing files, which is shown as their diffs. */
  code: string;
  diffs: { path: string; text: string }[];
  /** The language, as a fenced block names it. */
  fence: string;
  isBest: boolean;
  actions: ActionView[];
}

/** Any job as the view shows it: solving, checking, translating, optimising or submitting. */
export interface JobView {
  id: number;
  /** Stays the same while a run is carried on or shown again, so that a half-typed note stays with it. */
  key: string;
  title: string;
  /** The problem that a job on a file is about. */
  subtitle?: string;
  /** Present while the job runs. */
  activity?: string;
  progress?: number;
  /** The reply being written. */
  text: string;
  notices: NoticeView[];
  result?: JudgementView;
  questions: QuestionView[];
  /** Text for the user to read or carry elsewhere, such as a hint or the next prompt. */
  passage?: { title: string; text: string; html?: string };
  table?: TableView;
  /** One for each function of a translation. */
  rows: CaseView[];
  attempts: AttemptView[];
  actions: ActionView[];
  footer: string;
}
