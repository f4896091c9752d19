import { EXIT, type ExitCode } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { latestEntries, reviewsOfPath } from '../../ledger/history.ts'
import { readLedger } from '../../ledger/ledger.ts'
import { type SharedEntry, sharedLog } from '../../push/notes/log.ts'
import { sharedLabel, shortId } from '../../push/wording.ts'
import { bold, dim } from '../../terminal/colour.ts'
import { table } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { limitOf } from '../options.ts'
import { pathInRepo } from '../paths.ts'
import { entryRow, LOGGED_KINDS } from '../views/entries.ts'
import { openRecovered } from '../workspace.ts'

const SHARED_IN_LOG = 10

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { args, flag } = invocation
  const repo = await openRecovered()
  const limit = limitOf(invocation)
  if (flag('shared')) return listShared(repo, limit, flag('json'))
  const path = args[0] && pathInRepo(repo, args[0])
  const entries = readLedger(repo, (ledger) =>
    path ? reviewsOfPath(ledger, path, limit) : latestEntries(ledger, LOGGED_KINDS, limit),
  )
  if (flag('json')) printJson(entries)
  else if (entries.length > 0) print(...table(entries.map(entryRow)))
  else print(path ? 'No review has touched that path.' : 'Nothing is on record yet.')
  const shared = path || flag('json') ? [] : sharedLog(repo, Math.min(limit, SHARED_IN_LOG))
  if (shared.length > 0) print('', bold('Shared by the team'), ...table(shared.flatMap(sharedRows)))
  return EXIT.pass
}

function listShared(repo: Repo, limit: number, json: boolean): ExitCode {
  const shared = sharedLog(repo, limit)
  if (json) printJson(shared)
  else
    print(
      ...(shared.length > 0 ? table(shared.flatMap(sharedRows)) : ['No commit on this branch has a shared review.']),
    )
  return EXIT.pass
}

const sharedRows = ({ commit, subject, summaries }: SharedEntry): string[][] =>
  summaries.map((summary) => [dim(shortId(commit)), safe(sharedLabel(summary)), dim(safe(subject))])
