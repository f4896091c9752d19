import { deltaOf } from '../codemap/deps/delta.ts'
import { type Locks, readLocks } from '../codemap/deps/locks.ts'
import type { Workspace } from '../config/load.ts'
import type { Change } from '../git/objects.ts'
import type { Scorecard } from '../records/push.ts'

// A push must not hang on a slow service.
const AUDIT_DEADLINE_MS = 10_000

/** What these changes do to the given lock files. OSV is asked only by the user's own setting. */
export async function pushedDependencies(
  workspace: Workspace,
  changes: Change[],
  paths: string[],
): Promise<Scorecard['dependencies']> {
  const found: Locks = { locks: [], unread: [] }
  for (const change of changes) {
    const { locks, unread } = await readLocks(workspace.repo, change)
    found.locks.push(...locks.filter(({ file }) => paths.includes(file)))
    found.unread.push(...unread.filter(({ file }) => paths.includes(file)))
  }
  if (!workspace.settings.get('CCG_AUDIT_ON_PUSH') || workspace.settings.get('CCG_GATE_OFFLINE')) return deltaOf(found)
  const { auditLocks } = await import('../codemap/deps/audit.ts')
  return { ...deltaOf(found), audit: await auditLocks(workspace, { ...found, unread: [] }, AUDIT_DEADLINE_MS) }
}
