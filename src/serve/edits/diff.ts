import { type StructuredPatchHunk, structuredPatch } from 'diff'
import type { FileEdit } from '../../records/edit.ts'
import { redact } from '../../secrets/redact.ts'

type Contents = Pick<FileEdit, 'before' | 'after'>

const CONTEXT_LINES = 2
const DIFF_LIMIT_MS = 2000

/** The first and last line of each changed stretch, in the new content. */
export const changedLines = (file: Contents): [number, number][] =>
  hunksOf(file, 0).map(({ newStart, newLines }) => [newStart, newStart + Math.max(newLines - 1, 0)])

/** A unified diff. Each side is masked whole, since a few lines alone may not show that they are a secret. */
export function unifiedDiff(file: FileEdit): string[] {
  const [old, now] = [maskedLines(file.before ?? ''), maskedLines(file.after)]
  const hunks = hunksOf(file, CONTEXT_LINES).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
    let [atOld, atNew] = [oldStart - 1, newStart - 1]
    const masked = lines.map((line) => {
      if (line[0] === '\\') return line
      if (line[0] === '+') return `+${now[atNew++]}`
      if (line[0] === ' ') atNew++
      return `${line[0]}${old[atOld++]}`
    })
    return [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...masked]
  })
  return [`--- ${file.before === undefined ? '/dev/null' : file.path}`, `+++ ${file.path}`, ...hunks]
}

export const maskedLines = (content: string): string[] => redact(content.replace(/^\ufeff/, '')).split(/\r?\n/)

function hunksOf({ before = '', after }: Contents, context: number): StructuredPatchHunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context, timeout: DIFF_LIMIT_MS })
  if (patch) return patch.hunks
  // So little is left of the old text that it is shown as replaced whole.
  const [old, now] = [before.split('\n').map((line) => `-${line}`), after.split('\n').map((line) => `+${line}`)]
  return [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines: [...old, ...now] }]
}
