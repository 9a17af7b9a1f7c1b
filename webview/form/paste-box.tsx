import type { JSX } from 'preact';
import { Text } from '../controls/text';
import { Tool } from '../controls/tool';
import { Button } from '../controls/toolkit';
import { send, useTyped } from '../host';

/** A page's HTML keeps the exponents and images that its plain text loses. Other HTML, such as an editor's, adds nothing. */
export function richest({ text, html }: { text: string; html: string }): string {
  return /<(sup|img)[\s>]/i.test(html) ? html : text;
}

export function PasteBox({ draft, isFormEmpty }: { draft: string; isFormEmpty: boolean }): JSX.Element {
  const [typed, setTyped] = useTyped(`${draft}/paste`);
  function fillFrom(text: string): boolean {
    send({ type: 'paste', draft, text });
    setTyped('');
    return true;
  }
  return (
    <div class="stack">
      <Text
        id="paste"
        label="Paste a problem"
        placeholder="A statement or LeetCode URL"
        rows={isFormEmpty ? 2 : 1}
        value={typed}
        onChange={setTyped}
        onPaste={(pasted) => fillFrom(richest(pasted))}
      />
      {typed.trim() ? (
        <div class="buttons">
          <Button onClick={() => fillFrom(typed)}>Fill the form</Button>
        </div>
      ) : (
        isFormEmpty && (
          <div class="toolbar">
            <Tool
              icon="lightbulb"
              label="Try a sample"
              onClick={() => send({ type: 'command', command: 'openSample' })}
            />
            <Tool
              icon="cloud-download"
              label="From LeetCode"
              onClick={() => send({ type: 'command', command: 'fetchProblem' })}
            />
          </div>
        )
      )}
    </div>
  );
}
