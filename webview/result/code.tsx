import highlighter from 'highlight.js/lib/common';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';

/** Coloured code. A long line wraps under its own indentation, so that none of it is cut off. */
export function Code({ code, fence }: { code: string; fence: string }): JSX.Element {
  const lines = useMemo(() => colouredLines(code.replaceAll('\t', '    '), fence), [code, fence]);
  return (
    <pre class="listing">
      {lines.map(({ indentation, tokens }) => (
        <div style={{ '--indent': indentation.length }}>
          <span class="indentation">{indentation}</span>
          {tokens.map(({ text, kind }) => (kind ? <span class={kind}>{text}</span> : text))}
        </div>
      ))}
    </pre>
  );
}

/** One file's changed lines. Each keeps its sign, so that colour is not the only mark. */
export function Diff({ path, text }: { path: string; text: string }): JSX.Element {
  const kinds: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
  return (
    <section class="diff" aria-label={`Changes to ${path}`}>
      <p class="path">{path}</p>
      <pre class="listing">
        {text.split('\n').map((line) => {
          const [, sign, indentation = '', rest] =
            /^([-+ ]?)( *)(.*)/s.exec(line.replaceAll('\t', '    ')) ?? [];
          return (
            <div class={kinds[line[0] ?? '']} style={{ '--indent': indentation.length }}>
              {sign}
              <span class="indentation">{indentation}</span>
              {rest}
            </div>
          );
        })}
      </pre>
    </section>
  );
}

interface Line {
  indentation: string;
  /** `kind` is the highlighter's class. */
  tokens: { text: string; kind?: string }[];
}

function colouredLines(code: string, language: string): Line[] {
  const holder = document.createElement('template');
  if (highlighter.getLanguage(language)) holder.innerHTML = highlighter.highlight(code, { language }).value;
  else holder.content.append(code);
  let line: Line = { indentation: '', tokens: [] };
  const lines = [line];
  const walker = document.createTreeWalker(holder.content, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const [at, part] of (node.textContent ?? '').split('\n').entries()) {
      if (at > 0) lines.push((line = { indentation: '', tokens: [] }));
      const text = line.tokens.length === 0 ? part.trimStart() : part;
      line.indentation += part.slice(0, part.length - text.length);
      if (text) line.tokens.push({ text, kind: node.parentElement?.className });
    }
  }
  return lines;
}
