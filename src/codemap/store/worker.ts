import { parentPort } from 'node:worker_threads'
import { examine, type Job } from './examine.ts'

parentPort?.on('message', async (jobs: Job[]) => {
  const entries = []
  for (const job of jobs) entries.push(await examine(job))
  parentPort?.postMessage(entries)
})
