import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { HubApiError, listFiles, type ListFileEntry } from '@huggingface/hub';
import { messageOf } from '../../errors';
import { proxiedFetch } from '../../network';
import type { ModelOptions } from '../model';
import { sizeOf } from './disk';

export interface HubFile extends ListFileEntry {
  repository: string;
}

/** The hub cannot be reached, so no other file is worth asking for. */
export class ConnectionFailure extends Error {}

const mostFruitlessTries = 3;

const hubUrl = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/(?<!\/)\/+$/, '');

export function listRepository(repository: string, signal?: AbortSignal): Promise<HubFile[]> {
  return contactHub(signal, async (signal) => {
    const files: HubFile[] = [];
    const fetch: typeof proxiedFetch = (url, init) => proxiedFetch(url, { ...init, signal });
    for await (const file of listFiles({ repo: repository, hubUrl: hubUrl(), fetch })) {
      files.push({ ...file, repository });
    }
    return files;
  });
}

/** Carries on from what `target` holds, and again after a broken connection. `onBytes` hears how much is there. */
export async function downloadFile(
  file: HubFile,
  target: string,
  onBytes: (bytes: number) => void,
  { signal, onNotice }: ModelOptions,
): Promise<void> {
  // Only a checksum can show that two stretches belong to the same file, and only large files have one.
  if (!file.lfs) await rm(target, { force: true });
  for (let furthest = await sizeOf(target), fruitless = 0; furthest < file.size;) {
    try {
      await fetchRest(file, target, onBytes, signal);
      break;
    } catch (error) {
      const reached = await sizeOf(target);
      fruitless = reached > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, reached);
      if (!(error instanceof ConnectionFailure) || fruitless === mostFruitlessTries) throw error;
      onNotice?.(`The download broke off (${error.message}). Assay is resuming it.`);
    }
  }
  if ((await sizeOf(target)) !== file.size || (file.lfs && file.lfs.oid !== (await sha256(target, signal)))) {
    await rm(target, { force: true });
    throw new Error(`${file.path} arrived damaged`);
  }
}

async function fetchRest(
  file: HubFile,
  target: string,
  onBytes: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const url = `${hubUrl()}/${file.repository}/resolve/main/${file.path}`;
  const offset = await sizeOf(target);
  await contactHub(signal, async (signal, heard) => {
    const headers: Record<string, string> = offset > 0 ? { range: `bytes=${offset}-` } : {};
    const { ok, status, body } = await proxiedFetch(url, { signal, headers });
    if (!ok || !body) throw new HubApiError(url, status);
    const resumed = status === 206;
    let bytes = resumed ? offset : 0;
    await pipeline(
      body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          heard();
          bytes += chunk.length;
          yield chunk;
          if (bytes > file.size) return;
          onBytes(bytes);
        }
      },
      createWriteStream(target, { flags: resumed ? 'a' : 'w' }),
      { signal },
    );
  });
}

/** Stops an exchange that has `heard` nothing for too long, and puts its failure in plain words. */
async function contactHub<T>(
  signal: AbortSignal | undefined,
  exchange: (signal: AbortSignal, heard: () => void) => Promise<T>,
): Promise<T> {
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || 30;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), Math.min(seconds * 1000, 2 ** 31 - 1));
  try {
    return await exchange(AbortSignal.any([silence.signal, ...(signal ? [signal] : [])]), () =>
      timer.refresh(),
    );
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof HubApiError) throw new Error(`HTTP ${error.statusCode}`, { cause: error });
    if (silence.signal.aborted) throw new ConnectionFailure(`${hubUrl()} sent nothing for ${seconds} s`);
    // This is how fetch reports every fault of the network.
    if (error instanceof TypeError)
      throw new ConnectionFailure(messageOf(error.cause ?? error) || error.message);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function sha256(file: string, signal?: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file, { highWaterMark: 2 ** 22 }), hash, { signal });
  return hash.digest('hex');
}
