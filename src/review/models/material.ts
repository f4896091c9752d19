import type { Workspace } from '../../config/load.ts'
import { decode } from '../../files.ts'
import { type FileDiff, readDiff } from '../../git/diff.ts'
import { type Change, readObjects } from '../../git/objects.ts'
import { scrub } from '../../providers/scrub.ts'
import type { FileCategory, Skipped } from '../../records/review.ts'
import { categorise } from '../categories.ts'
import { assessRisk } from '../risk.ts'
import { type Excerpt, excerptsOf, isChanged } from './excerpt.ts'
import { promptRoom } from './limits.ts'
import type { Withheld } from './withheld.ts'

export interface Material {
  /** Redacted, the riskiest first. */
  excerpts: Excerpt[]
  skipped: Skipped[]
}

const LARGEST_FILE = 1_000_000
const TOO_LARGE = 'larger than 1 MB'
const LONGEST_LINE = 10_000
const FILES_PER_READ = 50
const SUBMODULE = '160000'
const WEIGHTS: Partial<Record<FileCategory, number>> = { code: 30, ci: 25, config: 20, test: 10 }
const GENERATED = /^\W*(?:@generated|(?:code |auto-?)?generated\b.*\bdo not edit)/im

/** What of a change the models may see, and why not the rest. */
export async function gatherMaterial(workspace: Workspace, change: Change, withheld: Withheld): Promise<Material> {
  const { repo, settings } = workspace
  const material: Material = { excerpts: [], skipped: [] }
  const skip = ({ path }: FileDiff, reason: string): unknown =>
    material.skipped.push({ file: path, by: 'models', reason })

  const due: { file: FileDiff; weight: number }[] = []
  for await (const file of readDiff(repo, change, () => {})) {
    const reason = withheld(file.path) ?? (file.oldPath && withheld(file.oldPath)) ?? unreadable(file)
    if (reason) skip(file, reason)
    else due.push({ file, weight: weightOf(file) })
  }
  const queue = due.sort((a, b) => b.weight - a.weight).map(({ file }) => file)

  const room = promptRoom(settings).code
  // No review could send more, so the rest is not even read.
  let free = room * settings.get('CCG_MAX_CALLS')
  while (queue.length > 0 && free > 0) {
    const files = queue.splice(0, FILES_PER_READ)
    const blobs = readObjects(
      repo,
      files.flatMap(({ oldBlobs, blob }) => [oldBlobs[0], blob].filter((id) => id !== undefined)),
      LARGEST_FILE,
    )
    for (const file of files) {
      const [before, after] = [file.oldBlobs[0], file.blob].map((id) => (id ? blobs.shift() : Buffer.alloc(0)))
      const excerpts = cut(file, before, after)
      if (typeof excerpts === 'string') {
        skip(file, excerpts)
        continue
      }
      material.excerpts.push(...excerpts)
      free -= excerpts.reduce((sum, { bytes }) => sum + bytes, 0)
    }
  }
  for (const file of queue) skip(file, 'the change is too large (CCG_MAX_CALLS)')
  return material

  function cut(file: FileDiff, before?: Buffer, after?: Buffer): Excerpt[] | string {
    if (!before || !after) return `${TOO_LARGE}, or missing from this clone`
    if (before.includes(0) || after.includes(0)) return 'binary'
    // Only the old version counts, or a change could hide itself behind the mark.
    if (GENERATED.test(decode(before.subarray(0, 500)))) return 'generated'
    // Whole files, because a hunk may show only the middle of a private key.
    const excerpts = excerptsOf(file, scrub(settings, decode(before)), scrub(settings, decode(after)), room)
    const longest = Math.min(LONGEST_LINE, room)
    if (excerpts.some(({ rows }) => rows.some((row) => isChanged(row) && row.text.length > longest))) {
      return 'a changed line is too long'
    }
    return excerpts.length > 0 ? excerpts : 'only line endings or masked values changed'
  }
}

function unreadable({ binary, mode, oldMode, added, removed, growth }: FileDiff): string | undefined {
  if (binary) return 'binary'
  if (mode === SUBMODULE || oldMode === SUBMODULE) return 'submodule'
  if (growth > LARGEST_FILE) return TOO_LARGE
  return added + removed === 0 ? 'no line changed' : undefined
}

function weightOf({ path, status, added, removed }: FileDiff): number {
  const category = categorise(path)
  const { score } = assessRisk([{ path, status, category, added, removed }])
  return status === 'deleted' ? score / 2 : score + (WEIGHTS[category] ?? 0)
}
