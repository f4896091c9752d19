import type { Workspace } from '../../config/load.ts'
import { tryGit } from '../../git/run.ts'
import { modelFindingsOn } from '../../ledger/findings.ts'
import { tryLedger } from '../../ledger/ledger.ts'
import { readDismissals } from '../dismissals.ts'

/** The last dismissals and findings on these paths, a line each. */
export function historyOf({ repo, settings }: Workspace, paths: string[]): string {
  const most = settings.get('CCG_HISTORY_MAX')
  if (settings.get('CCG_NO_HISTORY') || most === 0) return ''
  const dismissals = readDismissals(repo)
  const dismissed = paths.flatMap((path) => [...dismissals.values()].filter(({ file }) => file === path).slice(-most))
  const found = tryLedger(repo, (ledger) => paths.flatMap((path) => modelFindingsOn(ledger, path, most))) ?? []
  return [
    ...dismissed.map(({ file, title, reason }) => `Dismissed in ${file}: ${title}${reason ? ` (${reason})` : ''}`),
    ...found.filter(({ id }) => !dismissals.has(id)).map(({ file, title }) => `Found earlier in ${file}: ${title}`),
  ].join('\n')
}

/** The last commit subjects, from which a model takes the repository's style. */
export function recentSubjects({ repo, settings }: Workspace): string {
  if (settings.get('CCG_NO_HISTORY')) return ''
  return tryGit(repo, ['log', '-8', '--no-merges', '--no-show-signature', '--encoding=UTF-8', '--format=%s']) ?? ''
}
