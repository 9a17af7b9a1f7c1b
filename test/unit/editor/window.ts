import { readdirSync } from 'node:fs';
import path from 'node:path';
import { Drafts } from '../../../src/editor/drafts/drafts';
import { DraftStorage } from '../../../src/editor/drafts/storage';
import { Ledger } from '../../../src/editor/solution/ledger';
import { scratchFolder } from '../../support/scratch';

/** The problems of one window over a real workspace, without the editor. */
export class Window {
  drafts: Drafts;
  ledger: Ledger;
  readonly storage = scratchFolder();
  readonly workspace: string;

  constructor(files: Record<string, string> = {}) {
    this.workspace = scratchFolder(files);
    this.open();
  }

  path(name: string) {
    return path.join(this.workspace, name);
  }

  problemFiles() {
    const names = readdirSync(this.workspace, { recursive: true }) as string[];
    return names.filter((name) => name.endsWith('.assay.json')).map((name) => this.path(name));
  }

  async reload() {
    await this.drafts.flush();
    this.open();
    await this.drafts.restore();
  }

  private open() {
    const fail = (error) => {
      throw error;
    };
    this.ledger = new Ledger(path.join(this.storage, 'verdicts.json'), fail);
    this.drafts = new Drafts(new DraftStorage(this.storage, fail), {
      folder: () => this.path('problems'),
      files: async () => this.problemFiles(),
    });
  }
}
