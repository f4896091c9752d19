import type { Bypass } from '../records/gate.ts'
import type { Review } from '../records/review.ts'
import type { Ledger } from './ledger.ts'

export interface ReviewOutline extends Pick<Review, 'base' | 'tree' | 'source' | 'verdict' | 'reviewers'> {
  /** How many files no model answered for; null when none was asked. */
  unanswered: number | null
}

/** Look-ups for telling how commits were reviewed. Each lists the newest first. */
export interface ReviewIndex {
  reviewsOfTree(tree: string): ReviewOutline[]
  reviewsOfPatch(patchId: string): ReviewOutline[]
  bypassesOfTree(tree: string): Bypass[]
}

const OUTLINE = `json_object(
  'base', base, 'tree', tree, 'verdict', verdict, 'source', data ->> 'source', 'reviewers', data -> 'reviewers',
  'unanswered', data ->> '$.models.unanswered'
)`

/** The statements are prepared once, since a push may ask about thousands of commits. */
export function reviewIndex(ledger: Ledger): ReviewIndex {
  function lookUp<Data>(select: string): (key: string) => Data[] {
    const statement = ledger.prepare<[string], string>(`${select} ORDER BY ts DESC, rowid DESC`).pluck()
    return (key) => statement.all(key).map((row) => JSON.parse(row))
  }
  return {
    reviewsOfTree: lookUp(`SELECT ${OUTLINE} FROM reviews WHERE tree = ?`),
    reviewsOfPatch: lookUp(`SELECT ${OUTLINE} FROM reviews WHERE patch_id = ?`),
    bypassesOfTree: lookUp('SELECT data FROM bypasses WHERE tree = ?'),
  }
}
