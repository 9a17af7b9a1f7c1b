import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { languageOfFile } from '../../../src/languages/registry';
import { assertVerdict, needs, workbenchFor } from '../../support/judging';
import { judgeInProject } from '../../support/project';

const problem = { task: 'Write gross(cents).', examples: [{ input: 'gross(100)', expected: '120' }] };
const whole = {
  task: 'Add the tax.',
  signature: { shape: 'stdin' as const },
  examples: [{ input: '100\n', expected: '120\n' }],
};

const projects: Record<string, Record<string, string>> = {
  'a Python module of a package, by a relative import': {
    'src/shop/gross.py': 'from .rates import vat\n\ndef gross(cents):\n    return cents + vat()\n',
    'src/shop/__init__.py': '',
    'src/shop/rates.py': 'from shop.base import BASE\n\ndef vat():\n    return BASE\n',
    'src/shop/base.py': 'BASE = 20\n',
  },
  'a Python module with the name of one of the harness, and the data that it reads': {
    'gross.py': 'import environment\n\ndef gross(cents):\n    return cents + environment.VAT\n',
    'environment.py': 'import json\nVAT = json.load(open("rates.json"))["vat"]\n',
    'rates.json': '{"vat": 20}',
  },
  'a CommonJS module and a package': {
    'lib/gross.js':
      "const { vat } = require('./rates');\nconst add = require('add');\nfunction gross(cents) { return add(cents, vat); }\n",
    'lib/rates.js': "exports.vat = require('../rates.json').vat;",
    'rates.json': '{"vat": 20}',
    'node_modules/add/index.js': 'module.exports = (a, b) => a + b;',
  },
  'TypeScript by an alias, and by the name that it has when compiled': {
    'src/gross.ts':
      "import { vat } from '@lib/rates';\nexport function gross(cents: number): number { return cents + vat(); }\n",
    'src/lib/rates.ts': "import base from './base.js';\nexport const vat = (): number => base;",
    'src/lib/base.ts': 'export default 20 as number;',
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@lib/*": ["./src/lib/*"] } } }',
  },
  'a Go file of the package, and a package of the module': {
    'shop/gross.go':
      'package shop\n\nimport "example.com/till/sums"\n\nfunc Gross(cents int) int { return sums.Add(cents, vat) }\n',
    'shop/rates.go': 'package shop\n\nconst vat = 20\n',
    'sums/sums.go': 'package sums\n\nfunc Add(a, b int) int { return a + b }\n',
    'go.mod': 'module example.com/till\n\ngo 1.21\n',
  },
  'Java classes of its own package and of another': {
    'src/shop/Till.java':
      'package shop;\nimport sums.Sums;\npublic class Till { public static int gross(int cents) { return Sums.add(cents, Rates.VAT); } }\n',
    'src/shop/Rates.java': 'package shop;\nclass Rates { static final int VAT = 20; }\n',
    'src/sums/Sums.java':
      'package sums;\npublic class Sums { public static int add(int a, int b) { return a + b; } }\n',
  },
  'a Rust module of the crate': {
    'src/gross.rs': 'use crate::rates::VAT;\npub fn gross(cents: i64) -> i64 { cents + VAT }\n',
    'src/rates.rs': 'pub const VAT: i64 = 20;\n',
  },
  'a C++ header, and the file that defines it': {
    'src/gross.cpp': '#include "rates.h"\nint gross(int cents) { return cents + vat(); }\n',
    'include/rates.h': 'int vat();\n',
    'src/rates.cpp': '#include "rates.h"\nint vat() { return 20; }\n',
  },
};

describe("code in the user's project", () => {
  const workbench = workbenchFor();

  for (const [title, files] of Object.entries(projects)) {
    it(`imports ${title}`, async function () {
      await needs(this, workbench, languageOfFile(Object.keys(files)[0])!.id);
      assertVerdict(await judgeInProject(workbench, files, { problem }), 'passed');
    });
  }

  it('imports a file in a language with no harness', async function () {
    await needs(this, workbench, 'ruby');
    const files = {
      'gross.rb': "require_relative 'lib/rates'\nputs gets.to_i + VAT\n",
      'lib/rates.rb': 'VAT = 20\n',
    };
    assertVerdict(await judgeInProject(workbench, files, { problem: whole }), 'passed');
  });

  it('imports a package of its virtual environment', async () => {
    const files = { 'gross.py': 'import taxes\n\ndef gross(cents):\n    return cents + taxes.VAT\n' };
    const prepare = (root: string) => {
      execFileSync('python3', ['-m', 'venv', '--without-pip', path.join(root, '.venv')]);
      const [packages] = glob.sync('.venv/lib/*/site-packages', {
        cwd: root,
        onlyDirectories: true,
        absolute: true,
      });
      writeFileSync(path.join(packages, 'taxes.py'), 'VAT = 20\n');
    };
    assertVerdict(await judgeInProject(workbench, files, { problem, prepare }), 'passed');
  });

  for (const [file, code] of Object.entries({
    'gross.py': 'import left_pad\n\ndef gross(cents):\n    return 120\n',
    'gross.js': "import pad from 'left_pad';\nexport const gross = (cents) => pad(120);\n",
  })) {
    it(`leaves ${file} unchecked when a package is missing`, async () => {
      const judgement = await judgeInProject(workbench, { [file]: code }, { problem });
      assertVerdict(judgement, 'unchecked');
      assert.match(judgement.reason!, /The package left_pad is not installed/);
    });
  }

  it('says which file was left out, and takes it once it is added', async () => {
    const files = {
      'gross.py': 'from local_rates import VAT\n\ndef gross(cents):\n    return cents + VAT\n',
      'local_rates.py': 'VAT = 20\n',
    };
    const choice = { problem, exclude: ['local_*'] };
    const judgement = await judgeInProject(workbench, files, choice);
    assertVerdict(judgement, 'unchecked');
    assert.match(judgement.reason!, /needs local_rates\.py, which is left out because it is excluded/);
    assertVerdict(
      await judgeInProject(workbench, files, { ...choice, context: ['local_rates.py'] }),
      'passed',
    );
  });

  it('finds a data file by its path from the root', async () => {
    const files = {
      'gross.js': "const gross = (cents) => cents + Number(require('fs').readFileSync('vat.txt'));\n",
      'vat.txt': '20',
    };
    assertVerdict(await judgeInProject(workbench, files, { problem }), 'passed');
  });

  it('still fails wrong code', async () => {
    const files = {
      'gross.py': 'from rates import VAT\n\ndef gross(cents):\n    return cents - VAT\n',
      'rates.py': 'VAT = 20\n',
    };
    assertVerdict(await judgeInProject(workbench, files, { problem }), 'wrong-answer');
  });
});
