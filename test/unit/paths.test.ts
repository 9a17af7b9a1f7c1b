import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { dataPath } from '../../src/paths';
import { scratchFolder } from '../support/scratch';

describe("the folder for data, in VS Code's Snap", () => {
  const original = process.env;
  afterEach(() => (process.env = original));

  it("is the terminal's, unless something was stored in the Snap's own", function () {
    if (process.platform !== 'linux') this.skip();
    const snap = scratchFolder();
    process.env = { ...original, ASSAY_DATA_DIR: '', XDG_DATA_HOME: '' };
    const inTerminal = dataPath();
    Object.assign(process.env, { SNAP_USER_DATA: snap, XDG_DATA_HOME: path.join(snap, 'share') });
    assert.equal(dataPath(), inTerminal);
    mkdirSync(path.join(snap, 'share', 'assay'), { recursive: true });
    assert.equal(dataPath(), path.join(snap, 'share', 'assay'));
  });
});
