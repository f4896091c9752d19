import { decode } from '../../files.ts'
import { readObjects } from '../../git/objects.ts'
import { type GitPlace, git, splitLines, splitNul, tryGit } from '../../git/run.ts'
import type { SharedReview } from '../../records/push.ts'
import { FETCHED_NOTES, NOTES_REF } from './refs.ts'
import { validate } from './summary.validate.js'

const LARGEST_NOTE = 16_384

/**
 * The summaries in our notes and in those fetched from each remote, by commit; only for `commits` when given.
 * Others wrote them: pass their text through `safe`, and decide nothing by them.
 */
export function sharedReviews(place: GitPlace, commits?: Set<string>): Map<string, SharedReview[]> {
  const tips = splitLines(git(place, ['for-each-ref', '--format=%(objectname)', NOTES_REF, `${FETCHED_NOTES}**/ccg`]))
  const notes = [...new Set(tips)].flatMap((tip) => listNotes(place, tip))
  const wanted = notes.filter(({ commit, size }) => size <= LARGEST_NOTE && (commits?.has(commit) ?? true))
  // Most notes say the same, and so share a blob.
  const blobs = [...new Set(wanted.map(({ blob }) => blob))]
  const texts = new Map(readObjects(place, blobs).map((bytes, index) => [blobs[index], bytes && decode(bytes)]))

  const lines = new Map<string, string[]>()
  for (const { commit, blob } of wanted) {
    lines.set(commit, [...new Set([...(lines.get(commit) ?? []), ...splitLines(texts.get(blob) ?? '')])])
  }
  const summaries = [...lines].map(([commit, texts]) => [commit, texts.flatMap(parseSummary)] as const)
  return new Map(summaries.filter(([, found]) => found.length > 0))
}

function listNotes(place: GitPlace, tip: string): { commit: string; blob: string; size: number }[] {
  return splitNul(tryGit(place, ['ls-tree', '-r', '-l', '-z', tip]) ?? '').flatMap((entry) => {
    const [, blob, size, path] = /^\d+ blob (\w+) +(\d+)\t([0-9a-f/]{40,})$/.exec(entry) ?? []
    return blob && path ? { commit: path.replaceAll('/', ''), blob, size: Number(size) } : []
  })
}

export function parseSummary(line: string): SharedReview[] {
  try {
    const data: unknown = JSON.parse(line)
    if (!validate<SharedReview>(data)) return []
    return [{ by: data.by, state: data.state, verdict: data.verdict, models: data.models }]
  } catch {
    return []
  }
}
