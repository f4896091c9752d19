// Doubts about a conflict that only the rest of the file can raise.
import type { Profile } from '../../../syntax/profile.ts'
import { indentation, splitLines } from '../lines.ts'
import { editsMovedLine } from '../rules/moved-block.ts'
import { BRANCHES, type Branch, mapSides, type Sides } from '../segments.ts'

const REWORK = { lines: 30, share: 0.05 }

export function doubtFromFile(conflict: Sides, file: Sides, { indented, prose }: Profile): string | undefined {
  if (BRANCHES.some((branch) => editsMovedLine(conflict, branch, file)))
    return 'one side moved a line that the other changed'
  const renests = indented && !prose && BRANCHES.some((branch) => changesNesting(conflict, branch, file))
  return renests ? 'one side moved a line into or out of a block' : undefined
}

/** Doubts about the merged file as a whole, which fall on every resolution in it. */
export function doubtAboutResult(file: Sides, merged: string): string | undefined {
  const lines = mapSides(file, distinctLines)
  const missingFrom = (side: Set<string>, from: Set<string>): string[] => [...from].filter((line) => !side.has(line))
  const dropped = BRANCHES.map((branch) => missingFrom(lines[branch], lines.base))
  const result = distinctLines(dropped.flat().length > 0 ? merged : '')
  // Git itself lets a line that one side moved or copied survive the other side's deletion.
  if (dropped.flat().some((line) => result.has(line) && /\w{3}/.test(line)))
    return 'a line that one side removed is still there'
  // Two large reworkings of one file seldom fit together, however small the conflicts between them.
  const changed = BRANCHES.map((branch, i) => (dropped[i]?.length ?? 0) + missingFrom(lines.base, lines[branch]).length)
  const isReworked = Math.min(...changed) > Math.max(REWORK.lines, REWORK.share * lines.base.size)
  return isReworked ? 'both sides reworked much of this file' : undefined
}

const distinctLines = (text: string): Set<string> => new Set(text.replace(/[ \t\r]+|[,;]\r?$/gm, '').split('\n'))

/** A new indentation style leaves none of the old behind. Where some is left, lines have changed blocks. */
function changesNesting(conflict: Sides, branch: Branch, file: Sides): boolean {
  const [before = [], after = []] = [conflict.base, conflict[branch]].map((text) =>
    splitLines(text).filter((line) => line.trim()),
  )
  if (before.length !== after.length || before.some((line, i) => line.trim() !== after[i]?.trim())) return false
  const [shallowest] = before
    .map((line) => indentation(line))
    .filter((indent, i) => indent !== indentation(after[i]))
    .sort()
  return shallowest !== undefined && new RegExp(`^${shallowest}\\S`, 'm').test(file[branch])
}
