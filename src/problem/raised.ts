/** An error that a call raised or returned, as against a crash. */
export type Raised = {
  /** Its type, and then each other name that it answers to, such as those of the types that it extends. */
  types: string[];
  message: string;
  /** The language's own checks raised it, although its type does not show that. */
  isAccident?: boolean;
};

/** What a case asks of an error. Without either part, any error will do. */
export interface ExpectedError {
  type?: string;
  message?: string;
}

/** Reads `raises`, `raises ValueError` or `raises ValueError: message`. */
export function readRaised(text: string): ExpectedError | undefined {
  const match = /^raises(?:[ \t]+(?:\w+(?:\.|::))*(\w+))?[ \t]*(?::\s*(?!\s)(.*))?$/s.exec(text.trim());
  if (!match) return undefined;
  const [, type, written = ''] = match;
  const message = written.replace(/^(["'])(.*)\1$/s, '$2');
  return { ...(type && { type }), ...(message && { message }) };
}

export function formatRaised({ types: [type = ''], message }: Raised): string {
  return `raises ${type}${message && `: ${message}`}`;
}
