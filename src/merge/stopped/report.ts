import type { Repo } from '../../git/repo.ts'
import type { ConflictSummary } from '../../records/merge.ts'
import type { SpecialKind } from '../conflict.ts'
import { lockCommand } from '../lock-files.ts'
import { draw } from '../plan.ts'
import type { StoppedFile } from './inspect.ts'

/** Where one conflicted file stands, as `merge` and `resolve` report it. */
export interface FileReport {
  path: string
  state: ConflictSummary['state']
  special?: SpecialKind
  conflicts: ConflictSummary[]
  /** The id of its resolution. */
  resolution?: string
  /** For a lock file, the command that writes it anew. */
  regenerate?: string
}

export function reportOn(repo: Repo, file: StoppedFile, staged = false): FileReport {
  const { path, special } = file
  const regenerate = special === 'lock-file' ? lockCommand(path, 'regenerate') : undefined
  if (!file.conflict) return { path, state: staged ? 'resolved' : 'open', special, conflicts: [] }
  const { conflicts, outcome } = draw(repo, file.conflict, file.plan)
  // Without markers it is still for a person to say that it is done.
  const state = staged ? 'resolved' : outcome === 'resolved' ? 'held' : outcome
  const resolution = file.origin === 'record' ? file.resolution?.id : undefined
  return { path, state, special, conflicts, resolution, regenerate }
}
