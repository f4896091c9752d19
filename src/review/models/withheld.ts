import { loadSettings, type SettingSource, type Workspace } from '../../config/load.ts'
import { CcgError } from '../../errors.ts'
import type { FileCategory } from '../../records/review.ts'
import { categorise, sensitiveKind } from '../categories.ts'
import { matcherFor } from '../rules/ignored.ts'

// All of them count, so that a committed list cannot replace a person's own.
const SOURCES: SettingSource[] = ['environment', 'personal', 'repository', 'user']
const UNREAD: Partial<Record<FileCategory, string>> = { lock: 'lock file', generated: 'generated', asset: 'asset' }

/** Why a file of this name is never sent, if it is not. */
export type Withheld = (path: string) => string | undefined

export async function withheldPaths({ repo, settings }: Workspace, base: string): Promise<Withheld> {
  // The base's list counts too, so that a change cannot send a file by striking it off. A broken config has none.
  const before = await loadSettings(repo, base).catch((error) => {
    if (error instanceof CcgError) return undefined
    throw error
  })
  const isExcluded = matcherFor([
    ...SOURCES.flatMap((source) => settings.from(source, 'CCG_REVIEW_EXCLUDE') ?? []),
    ...(before?.from('repository', 'CCG_REVIEW_EXCLUDE') ?? []),
  ])
  return (path) => {
    if (sensitiveKind(path)) return 'may hold credentials'
    return isExcluded(path) ? 'excluded by CCG_REVIEW_EXCLUDE' : UNREAD[categorise(path)]
  }
}
