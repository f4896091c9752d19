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

/** Two large reworkings of one file seldom fit together, however small the conflicts between them. */
export function bothReworked(file: Sides): string | undefined {
  const lines = mapSides(file, (text) => new Set(text.replace(/[ \t\r]/g, '').split('\n')))
  const changedBy = (branch: Branch): number =>
    [...lines.base].filter((line) => !lines[branch].has(line)).length +
    [...lines[branch]].filter((line) => !lines.base.has(line)).length
  const limit = Math.max(REWORK.lines, REWORK.share * lines.base.size)
  return BRANCHES.every((branch) => changedBy(branch) > limit) ? 'both sides reworked much of this file' : undefined
}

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
