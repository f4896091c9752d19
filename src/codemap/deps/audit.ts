import type { Workspace } from '../../config/load.ts'
import { messageOf } from '../../errors.ts'
import type { Comparison } from '../../git/comparison.ts'
import type { Audit, LeftOut, Vulnerability } from '../../records/dependencies.ts'
import { SEVERITIES } from '../../records/finding.ts'
import { type LockChange, type Locks, readLocks } from './locks.ts'
import type { Query } from './osv/client.ts'
import { describe } from './osv/describe.ts'
import { keyOf, lookUp } from './osv/lookup.ts'
import { reasonsToWithhold } from './private.ts'

type Subject = Query & Pick<Vulnerability, 'direct' | 'files'>

const DEADLINE_MS = 120_000
// Nobody has said that an unrated advisory is mild.
const rank = (severity: Vulnerability['severity']): number =>
  severity === 'unrated' ? 0.5 : SEVERITIES.indexOf(severity)

/** Asks OSV about the package versions that a comparison brings in. */
export async function audit(workspace: Workspace, comparison: Comparison, paths?: string[]): Promise<Audit> {
  const found = await readLocks(comparison.repo, comparison, paths)
  const result = await auditLocks(workspace, found, DEADLINE_MS)
  if (comparison.since !== undefined || found.locks.length + found.unread.length > 0) return result
  return { ...result, status: 'not-checked', notChecked: ['no lock file was found'] }
}

export async function auditLocks(workspace: Workspace, { locks, unread }: Locks, deadlineMs: number): Promise<Audit> {
  const { settings } = workspace
  const notChecked = unread.map(({ file, reason }) => `${file}: ${reason}`)
  const subjects = new Map<string, Subject>()
  const leftOut: LeftOut[] = []
  for (const lock of locks) {
    try {
      leftOut.push(...gather(workspace, lock, subjects))
    } catch (error) {
      notChecked.push(`${lock.file}: its registry settings cannot be read (${messageOf(error).split('\n')[0]})`)
    }
  }
  if (subjects.size === 0 && leftOut.length > 0) notChecked.push('every package was left out')

  const { advisories, cached, failures } = await lookUp(
    workspace,
    [...subjects.values()],
    AbortSignal.timeout(deadlineMs),
  )
  notChecked.push(...failures)
  const all = [...subjects].flatMap(([key, subject]) =>
    describe(subject, advisories.get(key) ?? []).map((described) => ({ ...described, ...subject })),
  )
  const ignored = new Set(settings.get('CCG_AUDIT_IGNORE').map((id) => id.toUpperCase()))
  const vulnerabilities = all
    .filter(({ id, aliases }) => ![id, ...aliases].some((each) => ignored.has(each.toUpperCase())))
    .sort((a, b) => rank(a.severity) - rank(b.severity) || a.name.localeCompare(b.name, 'en'))
  const fails = vulnerabilities.some(
    ({ severity }) => severity === 'unrated' || rank(severity) <= rank(settings.get('CCG_AUDIT_LEVEL')),
  )
  return {
    status: fails ? 'vulnerable' : notChecked.length > 0 ? 'not-checked' : 'passed',
    checked: advisories.size,
    cached,
    vulnerabilities,
    ignored: all.length - vulnerabilities.length,
    leftOut,
    notChecked,
  }
}

/** Adds a lock file's new public versions to `subjects`, and returns the others. */
function gather(workspace: Workspace, lock: LockChange, subjects: Map<string, Subject>): LeftOut[] {
  const { file, ecosystem, before, after } = lock
  const withhold = reasonsToWithhold(workspace, lock)
  const old = new Set(before.map((each) => keyOf({ ...each, ecosystem }) + each.origin))
  const leftOut = new Map<string, LeftOut>()
  for (const each of after) {
    const { name, version, direct, origin } = each
    const key = keyOf({ ecosystem, name, version })
    if (old.has(key + origin)) continue
    const reason = withhold(each)
    if (reason) {
      leftOut.set(key, { file, name, reason })
      continue
    }
    const known = subjects.get(key)
    const files = [...new Set([...(known?.files ?? []), file])]
    subjects.set(key, { ecosystem, name, version, direct: direct || Boolean(known?.direct), files })
  }
  return [...leftOut.values()]
}
