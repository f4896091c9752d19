// Parses the files that the cache lacks: a few in this thread, many on every core.
import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { keyOf, type Listing, type Source, streamSources } from '../listing.ts'
import { type Entry, fromPlain, type PlainEntry } from './entry.ts'
import { examine, type Job } from './examine.ts'
import { WORKER_FILE } from './version.ts'

/** Starting a worker takes as long as parsing about this many files. */
const FILES_PER_WORKER = 60
const MAX_WORKERS = 4
/** A file's tree lives until the file is read, and a small nursery would copy it again and again. */
const WORKER_OPTIONS = { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: 128 } }
const BATCH_BYTES = 200_000

interface Batch {
  keys: string[]
  jobs: Job[]
}

/** Stops early, with what it has, once `deadline` has passed. */
export async function parseSources(
  listing: Listing,
  sources: Source[],
  deadline = Number.POSITIVE_INFINITY,
): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>()
  const count = Math.min(availableParallelism(), MAX_WORKERS, Math.floor(sources.length / FILES_PER_WORKER))
  const workers = Array.from({ length: count > 1 ? count : 0 }, () => new Worker(WORKER_FILE, WORKER_OPTIONS))
  const batches = batchesOf(listing, sources, workers.length > 0 ? BATCH_BYTES : 0, deadline)
  const drain = async (run: (jobs: Job[]) => Promise<PlainEntry[]>): Promise<void> => {
    for await (const { keys, jobs } of batches) {
      const results = await run(jobs)
      // A parse that the caller's deadline cut short says nothing about its file.
      if (Date.now() > deadline) return
      for (const [at, plain] of results.entries()) entries.set(keys[at] as string, fromPlain(plain))
    }
  }
  try {
    if (workers.length === 0) await drain((jobs) => Promise.all(jobs.map(examine)))
    await Promise.all(workers.map((worker) => drain((jobs) => ask(worker, jobs))))
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
  return entries
}

async function ask(worker: Worker, jobs: Job[]): Promise<PlainEntry[]> {
  worker.postMessage(jobs)
  const [entries] = await once(worker, 'message')
  return entries
}

async function* batchesOf(listing: Listing, sources: Source[], size: number, deadline: number): AsyncGenerator<Batch> {
  let [batch, bytesSoFar]: [Batch, number] = [{ keys: [], jobs: [] }, 0]
  for await (const [source, bytes] of streamSources(listing, sources)) {
    batch.keys.push(keyOf(source))
    // A copy, since a view would send the whole buffer behind it.
    batch.jobs.push({ language: source.language, bytes: bytes && new Uint8Array(bytes), deadline })
    bytesSoFar += bytes?.length ?? 0
    if (bytesSoFar < size) continue
    yield batch
    ;[batch, bytesSoFar] = [{ keys: [], jobs: [] }, 0]
  }
  if (batch.jobs.length > 0) yield batch
}
