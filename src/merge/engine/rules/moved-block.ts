import { type Change, changesBetween } from '../edits.ts'
import { withLineEndings } from '../line-endings.ts'
import { splitLines } from '../narrow.ts'
import { type Branch, type Open, other, type Resolved, type Segment, type Sides } from '../segments.ts'

const MAX_LINES = 5000

/** Whether a side seems to have moved, out of or within a conflict, a line that the other side changed. */
export function moverIn(file: Sides, conflicts: Open[]): Branch | undefined {
  const trimmed = (text: string): string[] => text.split('\n').map((line) => line.trim())
  return (['ours', 'theirs'] as const).find((mover) =>
    conflicts.some((conflict) => {
      const [base, moved] = [trimmed(conflict.base), trimmed(conflict[mover])]
      const gone = changesBetween(base, moved).flatMap(({ from, to }) => base.slice(from, to))
      const suspects = gone.filter(
        (line) => /\w/.test(line) && occursOnce(line, file[mover]) && occursOnce(line, file.base),
      )
      return suspects.some((line) => trimmed(file[mover]).includes(line))
    }),
  )
}

const occursOnce = (part: string, text: string): boolean =>
  text.includes(part) && text.indexOf(part) === text.lastIndexOf(part)

/**
 * One side moved a block and the other edited inside it. Each of the editor's changes is made again where the
 * mover now has those lines. It works on the whole file, since the two ends of a move lie in different hunks.
 */
export function replayOntoMove(file: Sides, mover: Branch): Segment[] | undefined {
  const [base, moved, edited] = [splitLines(file.base), splitLines(file[mover]), splitLines(file[other(mover)])]
  if (base.length > MAX_LINES) return undefined
  const newPlace = followLines(base, moved)
  const patches = changesBetween(base, edited).map((change) => {
    const at = landingOf(change, newPlace)
    if (at === undefined) return undefined
    const anchor = Math.min(change.from, base.length - 1)
    const [was, now] = [indentation(base[anchor]), indentation(moved[newPlace[anchor] ?? at])]
    const lines = edited.slice(change.start, change.end).map((line) => (line.trim() ? line.replace(was, now) : line))
    return { at, length: change.to - change.from, lines }
  })
  const placed = patches.filter((patch) => patch !== undefined)
  if (placed.length < patches.length) return undefined
  const result = [...moved]
  for (const { at, length, lines } of placed.sort((a, b) => b.at - a.at)) result.splice(at, length, ...lines)
  return withinCommonEnds(file, result)
}

const indentation = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? ''

/** Where each base line is now: lines that occur once on both sides first, then the runs around them. */
function followLines(baseLines: string[], movedLines: string[]): (number | undefined)[] {
  const [base = [], moved = []] = [baseLines, movedLines].map((lines) => lines.map((line) => line.trim()))
  const [inBase, inMoved] = [uniqueLines(base), uniqueLines(moved)]
  const places = base.map((line) => (/\w/.test(line) && inBase.get(line) !== undefined ? inMoved.get(line) : undefined))
  const taken = new Set(places)
  const extend = (i: number, step: number): void => {
    const next = (places[i] ?? Number.NaN) + step
    if (places[i + step] !== undefined || taken.has(next) || !(i + step in base) || base[i + step] !== moved[next])
      return
    places[i + step] = next
    taken.add(next)
  }
  for (let i = 0; i < base.length; i++) extend(i, 1)
  for (let i = base.length - 1; i > 0; i--) extend(i, -1)
  return places
}

function uniqueLines(lines: string[]): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>()
  for (const [i, line] of lines.entries()) places.set(line, places.has(line) ? undefined : i)
  return places
}

/** A change lands where its lines are still together with the line above; new lines need the one below as well. */
function landingOf({ from, to }: Change, newPlace: (number | undefined)[]): number | undefined {
  const together = (first: number, last: number): boolean =>
    first >= 0 &&
    last < newPlace.length &&
    newPlace.slice(first, last + 1).every((place, i) => place === (newPlace[first] ?? Number.NaN) + i)
  const fits = from === to ? together(from - 1, to) : together(from - 1, to - 1) || together(from, to)
  return fits ? newPlace[from] : undefined
}

/** One resolved segment, between the lines that all versions start and end with. */
function withinCommonEnds(file: Sides, result: string[]): Segment[] {
  const versions = [splitLines(file.base), splitLines(file.ours), splitLines(file.theirs), result]
  const shortest = Math.min(...versions.map((lines) => lines.length))
  let [head, tail] = [0, 0]
  while (head < shortest && versions.every((lines) => lines[head] === result[head])) head++
  while (head + tail < shortest && versions.every((lines) => lines.at(-1 - tail) === result.at(-1 - tail))) tail++
  const [base = '', ours = '', theirs = '', text = ''] = versions.map((lines) =>
    lines.slice(head, lines.length - tail).join(''),
  )
  const reason = 'one side moved a block; the edit that the other made inside it went along'
  const middle: Resolved = {
    kind: 'resolved',
    base,
    ours,
    theirs,
    text: withLineEndings(text, file),
    rule: 'moved-block',
    reason,
    confidence: 'safe',
  }
  const clean = (lines: string[]): Segment[] => (lines.length > 0 ? [{ kind: 'clean', text: lines.join('') }] : [])
  return [...clean(result.slice(0, head)), middle, ...clean(result.slice(result.length - tail))]
}
