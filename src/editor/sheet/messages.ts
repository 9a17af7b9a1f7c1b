import * as z from 'zod';
import type { ActionView, Choice, NoticeView } from '../view/messages';

export const fromSheetSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('set'), screen: z.number(), field: z.string(), value: z.string() }),
  z.object({ type: z.literal('act'), screen: z.number(), id: z.string() }),
]);

export type FromSheet = z.infer<typeof fromSheetSchema>;

/** A tick is the value "on", and no tick is the empty text. */
export type Field = { id: string; label: string; value: string; hint?: string } & (
  | { kind: 'line' | 'text' | 'code'; placeholder?: string }
  | { kind: 'choice'; choices: Choice[] }
  | { kind: 'tick' }
);

export interface Item<Action> {
  title: string;
  description: string;
  detail: string;
  isFaulty?: boolean;
  cautions?: string[];
  actions: Action[];
}

export interface Section<Action> {
  title?: string;
  hint?: string;
  /** Sets the fields side by side, where there is room. */
  isRow?: boolean;
  fields?: Field[];
  items?: Item<Action>[];
  actions?: Action[];
}

export interface SheetContent<Action, Notice> {
  title: string;
  intro: string;
  sections: Section<Action>[];
  /** Sets the sections in two columns, where there is room. */
  hasColumns?: boolean;
  preview?: { title: string; detail: string; text: string };
  /** These stay in sight, above the actions. */
  notices: Notice[];
  actions: Action[];
}

/** What has been typed belongs to one `screen`, and a new number starts from the host's values again. */
export type SheetView = SheetContent<ActionView, NoticeView> & { screen: number };
