import { parentPort, workerData } from 'node:worker_threads'
import { gatherInsights } from '../../../codemap/insights/insights.ts'
import { openMap } from '../../../codemap/open.ts'
import { loadSettings } from '../../../config/load.ts'
import type { Repo } from '../../../git/repo.ts'

async function report(repo: Repo): Promise<void> {
  const workspace = { repo, settings: await loadSettings(repo) }
  parentPort?.postMessage(gatherInsights(workspace, await openMap(workspace, 'worktree')))
}

// A rejection reaches the server as the worker's error.
report(workerData)
