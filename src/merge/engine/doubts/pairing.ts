import type { Branch } from '../segments.ts'
import { addsLines, type Draft, type Edit, isInsertion, removesLines } from '../weave/draft.ts'
import { keyOf, startsLine, type Token } from '../weave/tokens.ts'

/** What one side did, beside what the other did. Edits that both made are in neither list. */
export interface Pairing {
  draft: Draft
  branch: Branch
  own: Edit[]
  others: Edit[]
}

export const added = (edits: Edit[]): Token[] => edits.flatMap((edit) => edit.added)
export const termsOf = (tokens: Token[]): Set<string> => new Set(keyOf(tokens).match(/[a-z_]\w+|\d+(\.\d+)+/gi))
export const namesOf = (tokens: Token[]): string[] =>
  tokens.filter((token) => token.kind === 'word' && !KEYWORD.test(token.key)).map(({ key }) => key)
export const KEYWORD: RegExp =
  /^(\d.*|import|from|as|use|using|include|require|export|const|let|var|def|fn|func|function|pub|public|private|protected|static|final|void|int|string|bool|if|else|for|while|try|catch|finally|throw|async|await|typeof|instanceof|return|new|this|self|true|false|True|False|None|null|nil)$/

/** A programming language whose syntax is checked. */
export const isCode = ({ profile }: Draft): boolean => profile.lists !== undefined && !profile.data
export const isNewLines = (edit: Edit): boolean => isInsertion(edit) && addsLines(edit)
export const isInLine = (edit: Edit, draft: Draft): boolean => !isNewLines(edit) && !removesLines(edit, draft)
export const sharePlace = (a: Edit, b: Edit): boolean => isInsertion(a) && isInsertion(b) && a.from === b.from
export const awayFrom = (others: Edit[], edits: Edit[]): Edit[] =>
  edits.filter((a) => !others.some((b) => sharePlace(a, b)))
export const touch = (a: Edit, b: Edit): boolean => a.to === b.from || b.to === a.from

/** The base's whole lines around an edit. */
export function linesAround(edit: Edit, { base }: Draft): Token[] {
  const at = isInsertion(edit) && !startsLine(edit.added[0] ?? edit.next) ? edit.from - 1 : edit.from
  const start = base.findLastIndex((token) => token.index <= at && startsLine(token))
  return base.slice(
    start,
    base.findIndex((token) => token.index >= Math.max(edit.to, at + 1) && startsLine(token)),
  )
}
