import { createHash } from 'node:crypto';

const standIn = /SECRET_[0-9A-F]{8}_REMOVED/g;

/** Takes secrets out of what goes to a model, and puts them back into what it writes, so that no edit loses one. */
export class Redactor {
  private readonly secrets = new Map<string, string>();
  private readonly scanned = new Set<string>();

  /** @param stated The user's own words. What they have typed themselves is meant to be sent. */
  constructor(private readonly stated = '') {}

  /** Looks for secrets in a text. Every later text loses them too. */
  async scan(text: string): Promise<void> {
    if (this.scanned.has(text)) return;
    for (const secret of await secretsIn(text))
      if (!this.stated.includes(secret))
        this.secrets.set(
          `SECRET_${createHash('sha256').update(secret).digest('hex').slice(0, 8).toUpperCase()}_REMOVED`,
          secret,
        );
    this.scanned.add(text);
  }

  /** @param quoted How the text spells a secret, as JSON escapes its line ends. */
  hide(text: string, quoted = (secret: string): string => secret): string {
    return [...this.secrets].reduce((rest, [name, secret]) => rest.replaceAll(quoted(secret), name), text);
  }

  restore(text: string, quoted = (secret: string): string => secret): string {
    return text.replace(standIn, (name) => quoted(this.secrets.get(name) ?? name));
  }
}

export async function withoutSecrets(text: string, stated?: string): Promise<string> {
  const redactor = new Redactor(stated);
  await redactor.scan(text);
  return redactor.hide(text);
}

async function secretsIn(content: string): Promise<string[]> {
  const [{ lintSource }, { rules }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // A comment that silences the project's own linter is no leave to send the secret.
  const active = rules
    .filter(({ meta }) => meta.type === 'scanner')
    .map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    source: { content, filePath: 'text.txt', ext: '.txt', contentType: 'text' },
    options: { config: { rules: active }, noPhysicFilePath: true },
  });
  // A rule's range may be that of the whole setting, and its data is the secret itself.
  return messages.flatMap(({ range: [start, end], data = {} }) => {
    const values = Object.values(data)
      .filter((it) => typeof it === 'string')
      .filter((it) => it.length >= 8 && content.includes(it));
    return values.length > 0 ? values : content.slice(start, end);
  });
}
