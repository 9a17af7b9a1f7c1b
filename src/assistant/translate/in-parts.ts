import { isFault, type Finding } from '../../differential/translation/findings';
import type { Judgement } from '../../judge/judgement';
import type { Language } from '../../languages/language';
import type { Message, Model, ModelRequest, Reply } from '../../models/model';
import { blocksOf } from '../../prompts/blocks';
import { fenced, renderPrompt, type Placeholders } from '../../prompts/render';
import { shortened } from '../../wording';
import type { RunControl } from '../events';
import { addUsage } from '../state';
import { joined } from './joining';
import { feedbackOn } from './prompts';
import { isGenerator } from './proposals';
import type { Part } from './splitting';

interface Piece extends Part {
  translation?: string;
  /** What to tell the model of this piece, which is then to be written again. */
  complaint?: string;
}

/** The translation of a file that is too long for one request. The model is asked for each part alone. */
export class TranslationInParts {
  private readonly pieces: Piece[];

  constructor(
    private readonly model: Model,
    parts: Part[],
    private readonly context: {
      source: Language;
      target: Language;
      brief: Placeholders;
      emit: RunControl['emit'];
    },
  ) {
    this.pieces = parts.map((part) => ({ ...part }));
  }

  /** Asks for the parts that are missing or at fault, and gives the whole as one reply. */
  async compose(request: ModelRequest): Promise<Reply> {
    const spent = { usage: { inputTokens: 0, outputTokens: 0 } };
    const answer = (text: string, cutOff = false): Reply => ({
      ...spent,
      cutOff,
      message: { role: 'assistant', text, toolCalls: [] },
    });
    const inputs: string[] = [];
    for (const [at, piece] of this.pieces.entries()) {
      if (piece.translation !== undefined && !piece.complaint) continue;
      this.context.emit?.({
        type: 'notice',
        message: `Translating part ${at + 1} of ${this.pieces.length}.`,
      });
      const { message, cutOff, usage } = await this.model.reply({
        ...request,
        messages: this.messagesFor(piece, at),
      });
      addUsage(spent, usage);
      const translation = cutOff ? undefined : indentedCode(message.text);
      if (translation === undefined) return answer('', cutOff);
      Object.assign(piece, { translation, complaint: undefined });
      inputs.push(
        ...blocksOf(message.text).flatMap((it) =>
          it.tag === 'json' || isGenerator(it) ? fenced(it.code, it.tag) : [],
        ),
      );
    }
    return answer([fenced(this.whole().code, this.context.target.fence), ...inputs].join('\n\n'));
  }

  /** Marks the parts that a failure points at, or all of them if it points at none. */
  blame(judgement: Judgement, findings: Finding[]): void {
    const { lastLines } = this.whole();
    const erring = judgement.verdict === 'compile-error' ? (judgement.diagnostics ?? []) : [];
    const pointedAt = erring.map(({ line }) => lastLines.findIndex((last) => line <= last));
    const faultsOf = ({ names }: Piece): Finding[] =>
      findings.filter((it) => isFault(it) && names.includes(it.name.split('.').at(-1) ?? ''));
    const blamed = this.pieces.filter((piece, at) => pointedAt.includes(at) || faultsOf(piece).length > 0);
    for (const piece of blamed.length > 0 ? blamed : this.pieces)
      piece.complaint = feedbackOn(judgement, blamed.length > 0 ? faultsOf(piece) : findings, {
        mayDispute: false,
      });
  }

  private whole(): ReturnType<typeof joined> {
    return joined(this.pieces.map(({ translation = '' }) => translation));
  }

  private messagesFor({ code, translation = '', complaint }: Piece, at: number): Message[] {
    const { source, target, brief } = this.context;
    const outlineOf = (texts: string[], { fence }: Language): string =>
      fenced(shortened(headsOf(texts.join('\n')), Math.max(code.length, 2000)), fence);
    const earlier = this.pieces.slice(0, at).map((piece) => piece.translation ?? '');
    const text = renderPrompt('translate-part', {
      ...brief,
      number: String(at + 1),
      count: String(this.pieces.length),
      outline: outlineOf(
        this.pieces.map((piece) => piece.code),
        source,
      ),
      earlier: at > 0 && outlineOf(earlier, target),
      code: fenced(code, source.fence),
    });
    if (!complaint) return [{ role: 'user', text }];
    return [
      { role: 'user', text },
      { role: 'assistant', text: fenced(translation, target.fence), toolCalls: [] },
      { role: 'user', text: complaint },
    ];
  }
}

/** A reply's longest block of code, with the margin that it needs to go on with a class. */
function indentedCode(reply: string): string | undefined {
  const [block] = blocksOf(reply)
    .filter((it) => it.tag !== 'json' && !isGenerator(it))
    .sort((a, b) => b.code.length - a.code.length);
  if (!block?.closed) return undefined;
  const [first = ''] = block.code.split('\n');
  const margin =
    reply
      .split(/\r?\n/)
      .find((line) => line.trim() === first.trim())
      ?.split(first)[0] ?? '';
  return block.code.replace(/^(?=.)/gm, margin);
}

/** The lines that declare something or close a class, by pattern, since a part alone may not parse. */
function headsOf(code: string): string {
  const declares =
    /^(?![\s*/#])|^(?: {1,4}|\t)(?!if|for|while|switch|else|try|with|return)\w[^(\n]*\(.*[{:]\s*$/;
  return code
    .split('\n')
    .filter((line) => line && declares.test(line))
    .join('\n');
}
