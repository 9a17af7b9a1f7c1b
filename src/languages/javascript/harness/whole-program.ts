import once from 'lodash/once';
import fs from 'node:fs';
import path from 'node:path';
import { Writable } from 'node:stream';
import { environmentOf, type WholeProgramSetup } from '../../common/harness/whole-program';

type Encoding = BufferEncoding | { encoding?: BufferEncoding } | undefined;

/**
 * Gives a program that reads standard input the surroundings that it expects, and returns its `fs`. The engine may
 * write no file, so the named ones stand for the standard streams.
 */
export function prepareWholeProgram(setup: WholeProgramSetup): object {
  Object.assign(process.env, environmentOf(setup));
  const isNamed = (file: unknown, name?: string): boolean =>
    typeof file === 'string' && path.normalize(file) === name;
  const isInput = (file: unknown): boolean =>
    file === 0 || file === '/dev/stdin' || isNamed(file, setup.inputFile);

  let input: Buffer | undefined;
  const readInput = (): Buffer => (input ??= fs.readFileSync(0));
  // The input comes only after the greeting, so it is read when the program asks.
  const started = process.argv.slice(0, 2);
  const argv = once(() => [
    ...started,
    ...(
      readInput()
        .toString()
        .match(/.+\n?|\n/g) ?? []
    ).map((it) => it.replace('\n', '')),
  ]);
  process.argv.push(...(setup.args ?? []));
  if (setup.inputIsArgument) Object.defineProperty(process, 'argv', { get: argv });

  let answer: Buffer[] | undefined;
  const addToAnswer = (data: string | Uint8Array): void => void (answer ??= []).push(Buffer.from(data));
  if (setup.answerFile) {
    const printed: Buffer[] = [];
    process.stdout._write = (chunk: string | Buffer, _, done) => (printed.push(Buffer.from(chunk)), done());
    process.on('exit', () => fs.writeFileSync(1, Buffer.concat(answer ?? printed)));
  }

  return {
    ...fs,
    readFileSync(file: fs.PathOrFileDescriptor, options: Encoding): string | Buffer {
      if (!isInput(file)) return fs.readFileSync(file, options);
      const encoding = typeof options === 'string' ? options : options?.encoding;
      return encoding ? readInput().toString(encoding) : readInput();
    },
    createReadStream: (file: fs.PathLike, options: Encoding) =>
      isInput(file) ? process.stdin : fs.createReadStream(file, options),
    writeFileSync(file: fs.PathOrFileDescriptor, data: string | Uint8Array, options: Encoding): void {
      if (!isNamed(file, setup.answerFile)) return fs.writeFileSync(file, data, options);
      answer = [Buffer.from(data)];
    },
    appendFileSync: (file: fs.PathOrFileDescriptor, data: string | Uint8Array, options: Encoding) =>
      isNamed(file, setup.answerFile) ? addToAnswer(data) : fs.appendFileSync(file, data, options),
    createWriteStream: (file: fs.PathLike, options: Encoding) =>
      isNamed(file, setup.answerFile)
        ? new Writable({ write: (chunk: Buffer, _, done) => (addToAnswer(chunk), done()) })
        : fs.createWriteStream(file, options),
  };
}
