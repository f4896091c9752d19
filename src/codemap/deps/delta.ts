import type { Change } from '../../git/objects.ts'
import type { GitPlace } from '../../git/run.ts'
import type { DependencyChange, DependencyDelta } from '../../records/dependencies.ts'
import { digest } from '../../text.ts'
import { type LockChange, type Locks, readLocks } from './locks.ts'
import type { Package } from './package.ts'
import { unlockedManifests } from './unlocked.ts'
import { compareVersions } from './versions.ts'

/** A version as it is shown, and whether the project asks for it itself. */
type Versions = Map<string, boolean>
type Move = Pick<DependencyChange, 'from' | 'to' | 'direct'>

/** What a change does to the locked dependencies. */
export async function dependencyDelta(place: GitPlace, change: Change, paths?: string[]): Promise<DependencyDelta> {
  const { locks, unread } = await readLocks(place, change, paths)
  return deltaOf({ locks, unread: [...unread, ...unlockedManifests(place, change, paths)] })
}

export const deltaOf = ({ locks, unread }: Locks): DependencyDelta => ({
  changes: locks.flatMap(changesIn),
  notChecked: unread,
})

function changesIn({ file, ecosystem, ...sides }: LockChange): DependencyChange[] {
  const [before, after] = [byName(sides.before), byName(sides.after)]
  const order = (a: string, b: string): number => compareVersions(ecosystem, a, b)
  const kindOf = ({ from, to }: Move): DependencyChange['kind'] => {
    if (from === undefined || to === undefined) return to === undefined ? 'removed' : 'added'
    const step = order(to, from)
    return step > 0 ? 'upgraded' : step < 0 ? 'downgraded' : 'changed'
  }
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .flatMap((name) =>
      moves(before.get(name) ?? new Map(), after.get(name) ?? new Map(), order).map((move) => ({
        file,
        ecosystem,
        name,
        kind: kindOf(move),
        ...move,
      })),
    )
    .sort((a, b) => Number(b.direct) - Number(a.direct))
}

function byName(packages: Package[]): Map<string, Versions> {
  const names = new Map<string, Versions>()
  for (const each of packages) {
    const versions: Versions = names.get(each.name) ?? new Map()
    const label = labelOf(each)
    names.set(each.name, versions.set(label, versions.get(label) || each.direct))
  }
  return names
}

// Outside a registry the same version can be any code, so the commit or the address is part of it.
function labelOf({ version, origin, location }: Package): string {
  if (origin === 'registry') return version
  const commit = origin === 'git' ? /[#=@/]([\da-f]{7})[\da-f]{33}\b/.exec(location ?? '')?.[1] : undefined
  const source = location ? `${origin}:${commit ?? digest([location], 7)}` : origin
  return version ? `${version} (${source})` : source
}

/** Pairs the versions that went with those that came: direct ones, then those of one release line, then the rest. */
function moves(before: Versions, after: Versions, order: (a: string, b: string) => number): Move[] {
  const newestFirst = (versions: Versions, keep: (version: string) => unknown): string[] =>
    [...versions.keys()].filter(keep).sort((a, b) => order(b, a))
  const gone = new Set(newestFirst(before, (version) => !after.has(version)))
  const come = new Set(newestFirst(after, (version) => !before.has(version)))
  const found: Move[] = []
  const pair = (from?: string, to?: string): void => {
    gone.delete(from as string)
    come.delete(to as string)
    found.push({ from, to, direct: Boolean(before.get(from as string) || after.get(to as string)) })
  }
  // The project may move to a version that was there already, for another package's sake.
  const taken = newestFirst(after, (version) => after.get(version) && !before.get(version))
  for (const from of newestFirst(before, (version) => before.get(version) && !after.get(version))) {
    if (taken.length > 0) pair(from, taken.shift())
  }
  for (const from of gone) {
    const to = [...come].find((version) => releaseLine(version) === releaseLine(from))
    if (to !== undefined) pair(from, to)
  }
  for (const from of gone) pair(from, [...come][0])
  for (const to of come) pair(undefined, to)
  return found
}

const releaseLine = (version: string): string | undefined => /^v?(?:0\.)?\d+/.exec(version)?.[0]
