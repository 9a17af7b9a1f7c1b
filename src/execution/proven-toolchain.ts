import { createHash } from 'node:crypto';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { version } from '../../package.json';
import { UserError } from '../errors';
import type { Language } from '../languages/language';
import type { Host, Toolchain } from '../languages/common/building/runtime';
import { cachePath } from '../paths';
import type { Signature } from '../problem/signature';
import { trimCache } from '../sandbox/trim-cache';
import { shortened } from '../wording';
import { faultOf, proofKindFor, type ProofKind } from './proof';

/** How long a fallback is used before the toolchain itself, which may have been mended, is tried again. */
const fallbackMs = 24 * 3600_000;

/** A language's toolchain or its fallback, whichever has shown that it can build and run a known-good program. */
export class ProvenToolchain {
  /** Best first. */
  private readonly forms: Toolchain[];
  private readonly passed = new Map<ProofKind, { form: Toolchain; at: number }>();
  private readonly underway = new Map<ProofKind, Promise<Toolchain>>();
  /** Counts the repairs. A build from before one may be broken where a new one is not. */
  repairs = 0;

  constructor(
    readonly first: Toolchain,
    private readonly language: Language,
    private readonly host: Host,
  ) {
    this.forms = first.fallback ? [first, first.fallback()] : [first];
  }

  /**
   * Gives a form that has passed the proof for such programs since a moment. With none, an earlier process's will do.
   * Throws a UserError with the cause when none can.
   */
  async proven(signature?: Signature, since = 0): Promise<Toolchain> {
    if (this.host.cache.hasChanged()) {
      // A compiler or a process that is waiting still sees the folder as it was.
      await this.endProcesses();
      this.repairs++;
    }
    const kind = proofKindFor(this.first, signature);
    const known = this.passed.get(kind) ?? (await this.recalled(kind));
    if (known && known.at >= since && !this.underway.has(kind)) {
      this.passed.set(kind, known);
      return known.form;
    }
    const proof = this.underway.get(kind) ?? this.prove(kind).finally(() => this.underway.delete(kind));
    this.underway.set(kind, proof);
    return proof;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.underway.values());
    await this.endProcesses();
  }

  private async endProcesses(): Promise<void> {
    await Promise.all(this.forms.map(async (form) => form.close?.()));
  }

  private async prove(kind: ProofKind): Promise<Toolchain> {
    const order = { language: this.language.id, kind, closing: this.host.closing };
    // A fallback that is in use is not given up in the middle of a job.
    const inUse = this.passed.get(kind)?.form ?? this.first;
    let firstFault: string | undefined;
    for (const form of this.forms.slice(this.forms.indexOf(inUse))) {
      let fault = await faultOf(form, order);
      if (fault !== undefined && (await this.host.cache.discard())) {
        await this.endProcesses();
        fault = await faultOf(form, order);
        this.repairs++;
      }
      await this.record(form, kind, fault === undefined);
      if (fault === undefined) {
        if (form !== inUse) this.repairs++;
        this.passed.set(kind, { form, at: Date.now() });
        return form;
      }
      firstFault ??= fault;
    }
    this.passed.delete(kind);
    const { path: tool = 'The embedded engine' } = this.first.about;
    throw new UserError(
      `${tool} fails Assay's own test of ${this.language.name} in the sandbox, so it cannot judge code. Repair it, or choose another.\n${shortened(firstFault ?? '', 1000)}`,
    );
  }

  private async recalled(kind: ProofKind): Promise<{ form: Toolchain; at: number } | undefined> {
    for (const form of this.forms) {
      const record = await stat(this.recordOf(form, kind)).catch(() => undefined);
      if (record && (form === this.first || Date.now() - record.mtimeMs < fallbackMs)) return { form, at: 0 };
    }
    return undefined;
  }

  /** Without a record, as where the cache cannot be written, the next process proves it again. */
  private async record(form: Toolchain, kind: ProofKind, hasPassed: boolean): Promise<void> {
    const file = this.recordOf(form, kind);
    await mkdir(path.dirname(file), { recursive: true })
      .then(() => (hasPassed ? writeFile(file, form.about.version) : rm(file)))
      .catch(() => undefined);
    await trimCache(path.dirname(file), 2 ** 20);
  }

  private recordOf(form: Toolchain, kind: ProofKind): string {
    const { about, stamp, isolation } = this.first;
    const identity = [
      version,
      process.versions.node,
      about,
      stamp,
      isolation.name,
      this.host.flags,
      this.forms.indexOf(form),
    ];
    const digest = createHash('sha256').update(JSON.stringify(identity)).digest('hex').slice(0, 16);
    return cachePath('proofs', `${this.language.id}-${kind}-${digest}`);
  }
}
