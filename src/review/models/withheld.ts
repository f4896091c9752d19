import type { SettingSource, Settings } from '../../config/load.ts'
import type { FileCategory } from '../../records/review.ts'
import { categorise, sensitiveKind } from '../categories.ts'
import { matcherFor } from '../rules/ignored.ts'

// All of them count, so that a committed list cannot replace a person's own.
const SOURCES: SettingSource[] = ['environment', 'personal', 'repository', 'user']
const UNREAD: Partial<Record<FileCategory, string>> = { lock: 'lock file', generated: 'generated', asset: 'asset' }

/** Why a file of this name is never sent, if it is not. */
export type Withheld = (path: string) => string | undefined

export function withheldPaths(settings: Settings): Withheld {
  const isExcluded = matcherFor(SOURCES.flatMap((source) => settings.from(source, 'CCG_REVIEW_EXCLUDE') ?? []))
  return (path) => {
    if (sensitiveKind(path)) return 'may hold credentials'
    return isExcluded(path) ? 'excluded by CCG_REVIEW_EXCLUDE' : UNREAD[categorise(path)]
  }
}
