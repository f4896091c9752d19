// What the rules know about sections of prose, and a changelog's releases.

import { VERSION } from '../versions.ts'
import { type Edit, piecesOf, type Settlement } from '../weave/draft.ts'
import { indentOf, keyOf, linesOf, type Token } from '../weave/tokens.ts'

const firstLine = ({ added }: Edit): Token[] => linesOf(added)[0] ?? []
export const shareHeading = (a: Edit, b: Edit): boolean => isHeading(a) && keyOf(firstLine(a)) === keyOf(firstLine(b))

export const isHeading = (edit: Edit): boolean =>
  /^#/.test(edit.added[0]?.text ?? '') || /^[-=~]{3,}$/.test(keyOf(linesOf(edit.added)[1] ?? []))

/** A section for what is yet to be released. It goes above the other side's release, and takes nothing from it. */
export const opensUnreleased = (edit: Edit): boolean => isHeading(edit) && /unreleased/i.test(keyOf(firstLine(edit)))

/** Both sides opened the same section: the lines they share come once, and then each side's entries. */
export function underOneHeading(a: Edit, b: Edit): Settlement {
  const [ours, theirs] = [linesOf(a.added), linesOf(b.added)]
  const differsAt = ours.findIndex((line, i) => keyOf(line) !== keyOf(theirs[i] ?? []))
  const shared = ours.slice(0, differsAt).flat().length
  const runs = [piecesOf(a).slice(shared), piecesOf(b).slice(shared)]
  const isList = [ours, theirs].every((lines) => /^[-*+]$/.test(lines[differsAt]?.[0]?.text ?? ''))
  const hasSections = [ours, theirs].some((lines) =>
    lines.slice(differsAt).some((line) => line[0]?.text.startsWith('#')),
  )
  const [opener] = runs[1] ?? []
  if (opener && isList) opener.gap = `\n${indentOf(opener.token)}`
  const doubt = hasSections || VERSION.test(keyOf(firstLine(a))) ? 'both sides added the same heading' : undefined
  return { pieces: [...piecesOf(a).slice(0, shared), ...runs.flat()], unordered: runs, doubt }
}

/** The version of the release that a line is the heading of. */
export const releaseOf = (line: Token[]): string | undefined =>
  /^(#+ )?\[?(Version |v)?\d+\.\d/.test(keyOf(line)) ? VERSION.exec(keyOf(line))?.[0] : undefined
