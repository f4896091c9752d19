// The one door through which a file's text reaches the browser.
import type { CodeMap } from '../../../codemap/code-map.ts'
import { MAX_FILE_BYTES } from '../../../codemap/listing.ts'
import { CcgError } from '../../../errors.ts'
import { decode } from '../../../files.ts'
import { changedBlobs } from '../../../git/comparison.ts'
import { readObjects, resolveRevision } from '../../../git/objects.ts'
import type { Review } from '../../../records/review.ts'
import { linesOf, type Row, rowsOf } from '../../../review/models/excerpt.ts'
import { redact } from '../../../secrets/redact.ts'
import type { Query } from '../address.ts'
import type { Site } from '../site.ts'
import { targetOf } from './change.ts'
import { highlight, type Span } from './highlight.ts'
import { entryOf } from './history.ts'
import { withheld } from './withheld.ts'

export interface CodeRow extends Pick<Row, 'mark' | 'line'> {
  spans: Span[]
}

export interface Code {
  path: string
  rows: CodeRow[]
  /** Why there are no rows. */
  withheld?: string
}

/** A file of the work tree. */
export async function source({ live }: Site, { path = '' }: Query): Promise<Code> {
  const text = maskedText(await live.current(), path)
  if (typeof text !== 'string') return { path, rows: [], ...text }
  return { path, rows: (await highlight(path, text)).map((spans, at) => ({ mark: ' ', line: at + 1, spans })) }
}

/** Only what the map lists can be read: never an ignored file, a symbolic link or a path that leads outside. */
export function maskedText(map: CodeMap, path: string): string | { withheld: string } {
  if (!map.blobId(path)) throw new CcgError('usage', `${path} is not in the work tree, or git ignores it.`)
  const text = map.read(path)
  const reason = withheld(path) ?? unfit(text)
  return reason ? { withheld: reason } : redact(text ?? '')
}

/** One file of the change that `scope` names, or of the review `id`: every line, with the removed ones. */
export async function diff(site: Site, query: Query): Promise<Code> {
  const { path = '', id } = query
  const change = id ? { ...(entryOf(site, id).record as Review), repo: site.repo } : targetOf(site.repo, query)
  const none = (reason: string): Code => ({ path, rows: [], withheld: reason })
  if (!change?.tree || ![change.base, change.tree].every((tree) => resolveRevision(change.repo, `${tree}^{tree}`)))
    return none('Git no longer has this version.')
  const file = changedBlobs(change.repo, change).find((each) => each.path === path)
  if (!file) return none('The change has no regular file at this path.')
  const [before, after] = [file.old?.blob, file.blob].map((blob) => {
    const [bytes] = blob ? readObjects(change.repo, [blob], MAX_FILE_BYTES) : [Buffer.of()]
    return bytes && decode(bytes)
  })
  const reason = withheld(path) ?? withheld(file.old?.path ?? path) ?? unfit(before) ?? unfit(after)
  if (reason || before === undefined || after === undefined) return none(reason ?? '')
  // The real lines are compared, so that a secret that was replaced shows as a change.
  const [old, now] = [await highlight(path, redact(before)), await highlight(path, redact(after))]
  let oldLine = 0
  const rows = rowsOf(linesOf(before), linesOf(after)).map(({ mark, line }) => {
    if (mark !== '+') oldLine++
    return { mark, line, spans: (mark === '-' ? old[oldLine - 1] : now[line - 1]) ?? [] }
  })
  return { path, rows }
}

function unfit(text?: string): string | undefined {
  if (text === undefined || text.length > MAX_FILE_BYTES) return 'This file is too large, or is generated.'
  return text.includes('\0') ? 'This file is not text.' : undefined
}
