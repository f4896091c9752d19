import * as pep440 from '@renovatebot/pep440'
import compare from 'semver/functions/compare.js'
import valid from 'semver/functions/valid.js'
import type { Ecosystem } from '../../records/dependencies.ts'

/** Negative when `a` is older, positive when it is newer, and 0 when they are equal or have no order. */
export function compareVersions(ecosystem: Ecosystem, a: string, b: string): number {
  if (ecosystem === 'PyPI') return pep440.valid(a) && pep440.valid(b) ? pep440.compare(a, b) : 0
  const [left, right] = [split(a), split(b)]
  if (!left || !right) return 0
  return compare(left.release, right.release) || left.revision - right.revision || compare(left.semver, right.semver)
}

// Semantic versions, with the fourth number that NuGet allows.
function split(version: string): { release: string; revision: number; semver: string } | undefined {
  const [, major, minor = 0, patch = 0, revision = 0, rest] =
    /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.(\d+))?(.*)/.exec(version) ?? []
  const release = `${major}.${minor}.${patch}`
  const semver = valid(release + rest, true)
  return semver ? { release, revision: Number(revision), semver } : undefined
}
