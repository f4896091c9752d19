import type { Profile } from '../../../syntax/profile.ts'
import { indentation } from '../lines.ts'
import type { Branch } from '../segments.ts'
import { BRANCHES } from '../segments.ts'
import { findEdits } from './edits.ts'
import { indentOf, keyOf, linesOf, startsLine, type Token, type TokenSides } from './tokens.ts'

/** One thing that one side did: base tokens `from` up to `to` became `added`. */
export interface Edit {
  branch: Branch
  from: number
  to: number
  removed: Token[]
  added: Token[]
  /** The side's token after the edit. */
  next: Token
}

/** A token of the result, and what it is on each side that has it. */
export interface Piece {
  token: Token
  /** The base token that it is, replaces or precedes. */
  at: number
  base?: Token
  ours?: Token
  theirs?: Token
  edit?: Edit
  /** The white space before it, when a rule has decided that. */
  gap?: string
}

/** One conflict, read as two sets of edits. */
export interface Draft extends TokenSides {
  profile: Profile
  /** In base order. */
  edits: Edit[]
  /** A piece for each base token, saying which sides kept it. */
  kept: Piece[]
}

/** Edits of both sides that meet in one stretch of the base. */
export interface Clash {
  from: number
  to: number
  base: Token[]
  edits: Edit[]
  /** The stretch as each side has it. */
  ours: Piece[]
  theirs: Piece[]
}

/** A rule's answer to a clash. */
export interface Settlement {
  pieces: Piece[]
  /** The comma before the clash has nothing left to separate. */
  takesCommaBefore?: boolean
  /** Why a person should look, if one should. */
  doubt?: string
  /** Runs of pieces that are right only as whole elements of a list whose order is free. */
  unordered?: Piece[][]
}

export interface ClashRule {
  name: string
  reason: string
  settle(clash: Clash, draft: Draft): Settlement | undefined
}

export function draftOf(sides: TokenSides, profile: Profile): Draft {
  const kept: Piece[] = sides.base.map((token) => ({ token, at: token.index, base: token }))
  const edits: Edit[] = []
  for (const branch of BRANCHES) {
    const tokens = sides[branch]
    let [at, shift] = [0, 0]
    const keepUpTo = (limit: number): void => {
      for (const piece of kept.slice(at, limit)) piece[branch] = tokens[piece.at + shift]
    }
    for (const { from, to, start, end } of findEdits(sides.base, tokens)) {
      keepUpTo(from)
      const [removed, added] = [sides.base.slice(from, to), tokens.slice(start, end)]
      edits.push({ branch, from, to, removed, added, next: tokens[end] as Token })
      ;[at, shift] = [to, end - to]
    }
    keepUpTo(kept.length)
  }
  return { ...sides, profile, kept, edits: edits.sort((a, b) => a.from - b.from || a.to - b.to) }
}

export const piecesOf = (edit: Edit): Piece[] =>
  edit.added.map((token) => ({ token, at: edit.from, [edit.branch]: token, edit }))

export const tokensOf = (pieces: Piece[]): Token[] => pieces.map(({ token }) => token)

/** A stretch of the base with edits applied. */
export function applyEdits({ kept }: Draft, from: number, to: number, edits: Edit[]): Piece[] {
  const starts = [from, ...edits.map((edit) => edit.to)]
  const parts = edits.flatMap((edit, i) => [kept.slice(starts[i], edit.from), piecesOf(edit)])
  return [...parts, kept.slice(starts.at(-1), to)].flat()
}

export const isInsertion = ({ from, to }: Edit | Clash): boolean => from === to

export const addsLines = ({ added, next }: Edit): boolean =>
  added[0] !== undefined && startsLine(added[0]) && startsLine(next)

export const removesLines = ({ removed, to }: Edit, { base }: Draft): boolean =>
  removed[0] !== undefined && startsLine(removed[0]) && startsLine(base[to] as Token)

/** How far the first line that starts among these tokens is indented. */
export function depthOf(tokens: Token[]): number {
  const first = tokens.find(startsLine)
  return first ? indentation(indentOf(first) + first.text).length : Number.POSITIVE_INFINITY
}

/** Whether the first line of these tokens is a `[section]`, which takes in the settings after it. */
export const opensSection = (tokens: Token[], { profile }: Draft): boolean =>
  profile.section?.test(keyOf(linesOf(tokens)[0] ?? [])) === true

/** An edit that only a formatter would make: a trailing comma, or a semicolon that the language can do without. */
export function isCosmetic({ removed, added, next }: Edit, { profile }: Draft): boolean {
  const text = [...removed, ...added].map((token) => token.text).join('')
  if (text === ',') return /^[)\]}]$/.test(next.text) || next.kind === 'end'
  return text === ';' && profile.optionalSemicolon === true && startsLine(next)
}
