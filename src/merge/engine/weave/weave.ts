import { bothAdded } from '../rules/both-added.ts'
import { bothDeleted } from '../rules/both-deleted.ts'
import { reformat } from '../rules/reformat.ts'
import { releases } from '../rules/releases.ts'
import { sameEdit } from '../rules/same-edit.ts'
import { pinnedCommit, version } from '../rules/version.ts'
import {
  applyEdits,
  type Clash,
  type ClashRule,
  type Draft,
  type Edit,
  isInsertion,
  type Piece,
  piecesOf,
  removesLines,
  type Settlement,
} from './draft.ts'
import { startsLine, type Token } from './tokens.ts'

/** The first rule with an answer settles a clash. */
const RULES: ClashRule[] = [sameEdit, version, pinnedCommit, releases, bothAdded, reformat, bothDeleted]

export interface Weave {
  pieces: Piece[]
  /** The edits that met nothing on the other side. */
  lone: Edit[]
  settled: (Settlement & { rule: ClashRule; clash: Clash })[]
  unsettled: Clash[]
}

/** Applies both sides' edits to the base, and asks the rules wherever they meet. */
export function weave(draft: Draft): Weave {
  const woven: Omit<Weave, 'pieces'> = { lone: [], settled: [], unsettled: [] }
  const parts: Piece[][] = []
  let at = 0
  for (const edits of groupColliding(draft)) {
    const [first] = edits as [Edit]
    parts.push(draft.kept.slice(at, first.from))
    at = Math.max(...edits.map(({ to }) => to))
    if (edits.length === 1) {
      woven.lone.push(first)
      parts.push(piecesOf(first))
      continue
    }
    const clash = clashOf(draft, first.from, at, edits)
    const settlement = settle(clash, draft)
    if (settlement) woven.settled.push(settlement)
    else woven.unsettled.push(clash)
    if (settlement?.takesCommaBefore && parts.at(-1)?.at(-1)?.token.text === ',') parts.at(-1)?.pop()
    parts.push(settlement?.pieces ?? [])
  }
  return { ...woven, pieces: [...parts, draft.kept.slice(at)].flat() }
}

function settle(clash: Clash, draft: Draft): Weave['settled'][number] | undefined {
  for (const rule of RULES) {
    const settlement = rule.settle(clash, draft)
    if (settlement) return { ...settlement, rule, clash }
  }
  return undefined
}

function clashOf(draft: Draft, from: number, to: number, edits: Edit[]): Clash {
  const [ours = [], theirs = []] = ['ours', 'theirs'].map((branch) => {
    const own = edits.filter((edit) => edit.branch === branch)
    return applyEdits(draft, from, to, own)
  })
  return { from, to, base: draft.base.slice(from, to), edits, ours, theirs }
}

function groupColliding(draft: Draft): Edit[][] {
  const groups: Edit[][] = []
  for (const edit of draft.edits) {
    const group = [edit]
    const reaches = (earlier: Edit[]): boolean => earlier.some((one) => one.to > edit.from || collide(one, edit, draft))
    const first = groups.slice(-2).findIndex(reaches)
    if (first >= 0) group.unshift(...groups.splice(Math.max(groups.length - 2, 0) + first).flat())
    groups.push(group)
  }
  return groups
}

/** Edits that only touch still collide when one adds to a line that the other removes. */
function collide(a: Edit, b: Edit, draft: Draft): boolean {
  if (a.branch === b.branch || a.to !== b.from) return false
  if (isInsertion(a) && isInsertion(b)) return true
  if (isInsertion(a)) return removesLines(b, draft) && !startsLine(a.next)
  const first = b.added[0] as Token
  const extendsList = first?.text === ',' && (b.added.length > 1 || a.added.length > 0)
  return isInsertion(b) && removesLines(a, draft) && !startsLine(first) && !extendsList
}
