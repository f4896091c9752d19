import { statSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { type Repo, sharedState, worktreeState } from '../../git/repo.ts'
import { ledgerPath } from '../../ledger/open.ts'
import { dismissalsPath } from '../../review/dismissals.ts'
import type { LiveMap } from '../live-map.ts'

const POLL_MS = 500

/** Gives the function that turns a response into server-sent events: one whenever a view may be out of date. */
export const updateStream =
  (repo: Repo, live: LiveMap) =>
  (response: ServerResponse): void => {
    const tell = (): unknown => response.write('data: changed\n\n')
    let seen = stateOf(repo)
    const polling = setInterval(() => {
      const before = seen
      seen = stateOf(repo)
      if (seen !== before) tell()
    }, POLL_MS)
    const stopListening = live.onChange(tell)
    response.on('close', () => {
      clearInterval(polling)
      stopListening()
    })
    response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write('retry: 1000\n\n')
  }

/** Differs when the index, HEAD or the records do. */
function stateOf(repo: Repo): string {
  const stat = (path: string) => statSync(path, { throwIfNoEntry: false })
  const files = [
    ...['index', 'HEAD', 'logs/HEAD'].map((name) => join(repo.gitDir, name)),
    ledgerPath(repo),
    dismissalsPath(repo),
    sharedState(repo, 'spool'),
    worktreeState(repo, 'last-review.json'),
  ]
  // A reader makes an empty write-ahead log, which is no change.
  return [...files.map((path) => stat(path)?.mtimeMs), stat(`${ledgerPath(repo)}-wal`)?.size ?? 0].join()
}
