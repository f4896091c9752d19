// The unmerged paths of a merge, rebase or pick that has stopped, with or without the driver.
import { mapThree, mergeAsGit, type Three } from '../../git/line-merge.ts'
import { readObjects } from '../../git/objects.ts'
import type { Repo } from '../../git/repo.ts'
import {
  canBeNamed,
  type IndexEntry,
  mergeAttributes,
  type Unmerged,
  type WorkFile,
  workFile,
} from '../../git/unmerged.ts'
import { tryLedger } from '../../ledger/ledger.ts'
import { resolutionOfConflict } from '../../ledger/resolutions.ts'
import type { Resolution } from '../../records/merge.ts'
import { type Conflict, encodingOf, type SpecialKind, specialKind, textsOf, toConflict } from '../conflict.ts'
import { withTrueEnd } from '../engine/line-endings.ts'
import { render, type Segment } from '../engine/segments.ts'
import type { Parties } from '../labels.ts'
import { parseMarkers } from '../markers.ts'
import { gitPlan, hasOpen } from '../plan.ts'
import { readStored, type Stored } from '../store.ts'

/** A conflict that can only be settled as a whole. */
export interface WholeFile extends Unmerged {
  special: SpecialKind
  conflict?: undefined
}

/** A conflict between texts. */
export interface TextFile extends Unmerged {
  conflict: Conflict
  /** Set when no rule or model may touch it. */
  special?: SpecialKind
  file: WorkFile
  /** What was in the work tree when it was read. */
  seen: Buffer
  plan: Segment[]
  /** Where the plan comes from: git's markers as git left them, a resolution on record, or someone's edits. */
  origin: 'git' | 'record' | 'edited'
  resolution?: Resolution
}

export type StoppedFile = WholeFile | TextFile

const OUR_DRIVERS = ['unspecified', 'set', 'text', 'ccg']
const BY_STAGES: Record<string, SpecialKind> = {
  base: 'both-deleted',
  ours: 'added-by-us',
  theirs: 'added-by-them',
  'base ours': 'deleted-by-them',
  'base theirs': 'deleted-by-us',
}

/** The three versions behind an unmerged path, or what kind of conflict it is when lines cannot be merged. */
export function readConflict(repo: Repo, { path, stages }: Unmerged, parties: Parties): Conflict | SpecialKind {
  const modes = Object.values(stages).map(({ mode }) => mode)
  const kind = BY_STAGES[Object.keys(stages).join(' ')]
  if (!canBeNamed(repo, path)) return 'garbled-name'
  if (kind) return kind
  if (modes.includes('160000')) return 'submodule'
  if (modes.includes('120000')) return 'symlink'
  const entries: Three<IndexEntry | undefined> = { base: stages.base, ours: stages.ours, theirs: stages.theirs }
  const ids = Object.values(stages).map(({ id }) => id)
  const blobs = readObjects(repo, ids)
  const versions = mapThree(entries, (entry) => (entry && blobs[ids.indexOf(entry.id)]) ?? Buffer.alloc(0))
  const { driver, markerSize } = mergeAttributes(repo, path)
  const conflict = toConflict({ path, versions, markerSize, ...parties })
  if (specialKind(conflict) === 'binary' || driver === 'unset' || driver === 'binary') return 'binary'
  return OUR_DRIVERS.includes(driver) ? conflict : 'own-driver'
}

export async function inspect(repo: Repo, entry: Unmerged, parties: Parties): Promise<StoppedFile> {
  const conflict = readConflict(repo, entry, parties)
  if (typeof conflict === 'string') return { ...entry, special: conflict }
  const file = workFile(repo, entry.path, conflict.versions.ours)
  const seen = file.read()
  if (!seen) return { ...entry, special: 'missing' }
  const found = { ...entry, conflict, special: specialKind(conflict), file, seen }

  const { base, ours, theirs } = entry.stages
  const resolution = tryLedger(repo, (ledger) =>
    resolutionOfConflict(ledger, entry.path, [base?.id, ours?.id, theirs?.id]),
  )
  const stored = resolution && resolution.decision !== 'undone' ? storedIfKept(repo, resolution) : undefined
  if (stored) conflict.labels = stored.labels
  if (stored?.result.equals(seen)) return { ...found, plan: stored.plan, origin: 'record', resolution }

  const parse = (bytes: Buffer) =>
    parseMarkers(bytes.toString(conflict.encoding), conflict.markerSize, textsOf(conflict))
  const [marked, lineMerge] = [parse(seen), gitPlan(repo, conflict)]
  const ordinary = parse((await mergeAsGit(repo, conflict)).bytes)
  const untouched = hasOpen(marked) && [ordinary, lineMerge].some((plan) => sameSides(marked, plan))
  if (!untouched) {
    // Edits may have brought bytes that the three versions' encoding would not keep.
    conflict.encoding = encodingOf([...Object.values(conflict.versions), seen])
    return { ...found, plan: withTrueEnd(parse(seen), textsOf(conflict)), origin: 'edited', resolution }
  }
  // Any other record is from an earlier attempt at this merge.
  if (stored && resolution?.setAside) return { ...found, plan: stored.plan, origin: 'record', resolution }
  return { ...found, plan: hasOpen(lineMerge) ? lineMerge : marked, origin: 'git', resolution }
}

// Equal whatever the conflict style and labels.
const sameSides = (a: Segment[], b: Segment[]): boolean =>
  (['ours', 'theirs'] as const).every((side) => render(a, side) === render(b, side))

function storedIfKept(repo: Repo, resolution: Resolution): Stored | undefined {
  try {
    return readStored(repo, resolution)
  } catch {
    return undefined // The store may be deleted at any time; the file then speaks for itself.
  }
}
