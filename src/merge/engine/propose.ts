import type { Profile } from '../../syntax/profile.ts'
import { doubtAbout, doubtFromNearness } from './doubts/edits.ts'
import { possibleDefinitions } from './doubts/size.ts'
import { bothAdded } from './rules/both-added.ts'
import { reformat } from './rules/reformat.ts'
import type { Resolved, Side } from './segments.ts'
import type { Span } from './spans.ts'
import { type Draft, draftOf, type Edit, isCosmetic, type Piece, removesLines } from './weave/draft.ts'
import { type Layout, layOut } from './weave/layout.ts'
import { type Cut, cutsAround } from './weave/narrow.ts'
import { startsLine, type TokenSides } from './weave/tokens.ts'
import { type Weave, weave } from './weave/weave.ts'

/** What a proposal takes for granted about the syntax. The spans are offsets into its text. */
export interface Claim {
  /** `unordered`: whole elements of one list whose order is free. `apart`: not in one expression. */
  kind: 'unordered' | 'apart'
  spans: Span[]
  /** Why a person should look if it does not hold. */
  doubt: string
}

/** A resolution that has been worked out from the text alone. */
export interface Proposed extends Resolved {
  claims: Claim[]
}

const ORDER_MATTERS = 'both sides added here, and the order may matter'
const ONE_EXPRESSION = 'both sides changed the same expression'
const NEIGHBOURS = { name: 'neighbours', reason: 'the two sides edited different parts' }

/** Merges one conflict token by token, or says where to cut it so that less is left open. */
export function propose(sides: TokenSides, profile: Profile): Omit<Proposed, Side | 'kind'> | Cut[] {
  const draft = draftOf(sides, profile)
  const woven = weave(draft)
  if (woven.unsettled.length > 0) return cutsAround(woven.unsettled, draft)
  const layout = layOut(woven.pieces, draft)
  const editors = new Set(woven.lone.filter((edit) => !isCosmetic(edit, draft)).map(({ branch }) => branch))
  const { name, reason } = woven.settled[0]?.rule ?? (editors.size === 2 ? NEIGHBOURS : reformat)
  const additions = woven.settled.flatMap(({ rule, clash }) => (rule === bothAdded ? clash.edits : []))
  const edits = [...woven.lone, ...additions]
  const nearness = doubtFromNearness(edits, draft)
  const definitions = nearness ? possibleDefinitions(woven.lone, draft) : []
  const doubt =
    woven.settled.find((settlement) => settlement.doubt)?.doubt ??
    (layout.guessedIndent && profile.indented ? 'the indentation had to be guessed' : undefined) ??
    doubtAbout(edits, draft) ??
    (nearness &&
      doubtFromNearness(
        edits.filter((edit) => !definitions.includes(edit)),
        draft,
      ))
  const inFreeList = (runs: Piece[][], doubt: string): Claim => ({
    kind: 'unordered',
    spans: runs.map((run) => spanOf(run, layout)),
    doubt,
  })
  const claims = [
    ...woven.settled.flatMap(({ unordered }) => (unordered ? inFreeList(unordered, ORDER_MATTERS) : [])),
    ...definitions.map((edit) => inFreeList([piecesBy(edit, woven.pieces)], nearness ?? '')),
    ...apartClaims(woven, draft, layout),
  ]
  return { text: layout.text, rule: name, reason: doubt ?? reason, confidence: doubt ? 'plausible' : 'safe', claims }
}

const piecesBy = (edit: Edit, pieces: Piece[]): Piece[] => pieces.filter((piece) => piece.edit === edit)

function spanOf(pieces: Piece[], { spans }: Layout): Span {
  const placed = pieces.flatMap((piece) => spans.get(piece) ?? [])
  return { start: placed[0]?.start ?? 0, end: placed.at(-1)?.end ?? 0 }
}

/** Each edit and the nearest one after it from the other side must not be parts of one expression. */
function apartClaims({ lone, pieces }: Weave, draft: Draft, layout: Layout): Claim[] {
  const real = lone.filter((edit) => !isCosmetic(edit, draft))
  /** A deletion is known by a token that is left on its line, or else by the one on its far side. */
  const placeOf = (edit: Edit, step: -1 | 0): Span => {
    const own = piecesBy(edit, pieces)
    if (own.length > 0) return spanOf(own, layout)
    const startsItsLine = startsLine(edit.removed[0] ?? edit.next)
    const near =
      pieces.findIndex((piece) => piece.at >= edit.to) + (removesLines(edit, draft) ? step : startsItsLine ? 0 : -1)
    return spanOf(pieces.slice(near, near + 1), layout)
  }
  return real.flatMap((edit, i): Claim[] => {
    const next = real[i + 1]
    return next && next.branch !== edit.branch
      ? [{ kind: 'apart', spans: [placeOf(edit, -1), placeOf(next, 0)], doubt: ONE_EXPRESSION }]
      : []
  })
}
