import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Insights } from '../../../codemap/insights/insights.ts'
import { packageRoot } from '../../../package-root.ts'
import { latestOnly, type Site } from '../site.ts'

const lastInsights = latestOnly<Insights>()

/** In a thread of their own: they read the whole call graph, and every other request would have to wait. */
export const insights = async ({ repo, live }: Site): Promise<Insights> =>
  lastInsights([await live.current()], async () => {
    const worker = new Worker(join(packageRoot, 'dist', 'insights-worker.cjs'), {
      workerData: { ...repo, env: { ...repo.env } },
    })
    return (await once(worker, 'message'))[0]
  })
