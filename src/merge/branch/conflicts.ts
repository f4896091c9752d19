import type { Workspace } from '../../config/load.ts'
import { listUnmerged } from '../../git/unmerged.ts'
import { plural } from '../../text.ts'
import { partiesAtStop } from '../labels.ts'
import { inspect, type StoppedFile } from '../stopped/inspect.ts'
import { type FileReport, reportOn } from '../stopped/report.ts'
import { resolveAutomatically } from '../stopped/settle.ts'

export interface Progress {
  step(text: string): void
  file(report: FileReport, number: number, total: number, notes: string[]): void
}

/** Why these many conflicted files are left as git marked them, if they are. */
export const tooMany = ({ settings }: Workspace, count: number): string | undefined =>
  count > settings.get('CCG_MERGE_MAX_CONFLICTS')
    ? `${plural(count, 'conflicted file')} are more than CCG_MERGE_MAX_CONFLICTS allows`
    : undefined

/** Resolves what it can of the merge under way, then applies the verify policy. `start` is the target before the fetch. */
export async function settleConflicts(
  workspace: Workspace,
  progress: Progress,
  start: string,
): Promise<{ files: FileReport[]; reason?: string }> {
  const { repo, settings } = workspace
  const entries = listUnmerged(repo)
  const reason = tooMany(workspace, entries.length)
  if (reason) return { files: entries.map(({ path }) => ({ path, state: 'open', conflicts: [] })), reason }

  const parties = partiesAtStop(repo)
  const files: FileReport[] = []
  const left: StoppedFile[] = []
  for (const entry of entries) {
    const found = await inspect(repo, entry, parties)
    const { file, staged, notes } = await resolveAutomatically(workspace, found)
    const report = reportOn(repo, file, staged)
    progress.file(report, files.push(report), entries.length, notes)
    if (!staged) left.push(file)
  }
  if (!settings.get('CCG_MERGE_ACCEPT_VERIFIED') || !files.some(({ state }) => state === 'held')) return { files }

  const { acceptIfVerified } = await import('../stopped/verify.ts')
  const verified = await acceptIfVerified(workspace, left, (command) => progress.step(`Verifying: ${command}`), start)
  return verified.passed
    ? { files: files.map((file) => ({ ...file, state: 'resolved' })) }
    : { files, reason: verified.reason }
}
