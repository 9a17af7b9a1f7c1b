// Does on Windows what whole-program.sh does elsewhere, and takes the same arguments.
import { spawnSync } from 'node:child_process';
import { existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';

const printedFile = '.assay-printed';

async function main([inputFile, answerFile, isArgument, program = '', ...args]: string[]): Promise<void> {
  const file = inputFile || path.join(tmpdir(), '.assay-input');
  const input = await buffer(process.stdin);
  writeFileSync(file, input);
  const lines = isArgument
    ? (input.toString().match(/.+\n?|\n/g) ?? []).map((line) => line.replace('\n', ''))
    : [];
  const { status, error } = spawnSync(program, [...args, ...lines], {
    stdio: [openSync(file, 'r'), answerFile ? openSync(printedFile, 'w') : 'inherit', 'inherit'],
    windowsHide: true,
  });
  if (error) process.stderr.write(`launcher: ${error.message}\n`);
  if (answerFile && status === 0)
    process.stdout.write(readFileSync(existsSync(answerFile) ? answerFile : printedFile));
  process.exitCode = status ?? 1;
}

void main(process.argv.slice(2));
