import { withLineEndings } from '../line-endings.ts'
import { indentation, splitLines } from '../lines.ts'
import { type Branch, doubted, other, type Resolved, type Segment, type Sides } from '../segments.ts'
import { type Change, changesBetween } from '../weave/edits.ts'

const MAX_LINES = 5000
const MAX_OTHER_CHANGES = 100

/** The lines of a conflict that a side took away and has, unchanged, in another place. */
export function movedLines(conflict: Sides, mover: Branch, file: Sides): string[] {
  if (!conflict.base) return []
  const [base, now] = [trimmedLines(conflict.base), trimmedLines(conflict[mover])]
  return changesBetween(base, now)
    .flatMap(({ from, to }) => base.slice(from, to))
    .filter((line) => /\w/.test(line) && isOnlyLine(line, file[mover]) && isOnlyLine(line, file.base))
}

/** Whether the other side changed one of those lines. Its edit belongs where the line went, not where it was. */
export function editsMovedLine(conflict: Sides, mover: Branch, file: Sides): boolean {
  const others = new Set(trimmedLines(conflict[other(mover)]))
  return movedLines(conflict, mover, file).some((line) => !others.has(line))
}

const trimmedLines = (text: string): string[] => text.split('\n').map((line) => line.trim())

function isOnlyLine(line: string, text: string): boolean {
  let count = 0
  for (let at = text.indexOf(line); at >= 0 && count < 2; at = text.indexOf(line, at + line.length)) {
    const end = text.indexOf('\n', at)
    if (text.slice(text.lastIndexOf('\n', at) + 1, end < 0 ? undefined : end).trim() === line) count++
  }
  return count === 1
}

/**
 * One side moved a block and the other edited inside it. Each of the editor's changes is made again where the
 * mover now has those lines. It works on the whole file, since the two ends of a move lie in different hunks.
 */
export function replayOntoMove(file: Sides, mover: Branch): Segment[] | undefined {
  const [base, moved, edited] = [splitLines(file.base), splitLines(file[mover]), splitLines(file[other(mover)])]
  if (base.length > MAX_LINES) return undefined
  const anchors = matchUniqueLines(base, moved)
  const newPlace = followRuns(anchors, base, moved)
  const isAnchor = (line: number): boolean => anchors[line] !== undefined
  const patches = changesBetween(base, edited).map((change) => {
    const at = landingOf(change, newPlace, isAnchor)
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
  const followed = newPlace.filter((place) => place !== undefined).length
  const onlyMoved = base.length + moved.length - 2 * followed <= MAX_OTHER_CHANGES
  return withinCommonEnds(file, result).map((segment) =>
    segment.kind !== 'resolved' || onlyMoved
      ? segment
      : doubted(segment, 'the side that moved a block changed much else too'),
  )
}

/** For each base line, where the mover has it. */
type Places = (number | undefined)[]

function matchUniqueLines(base: string[], moved: string[]): Places {
  const [inBase, inMoved] = [uniqueLines(base), uniqueLines(moved)]
  return base.map((line) =>
    /\w/.test(line) && inBase.get(line.trim()) !== undefined ? inMoved.get(line.trim()) : undefined,
  )
}

/** Adds the equal lines after each matched line, and then those before it. */
function followRuns(anchors: Places, baseLines: string[], movedLines: string[]): Places {
  const [base = [], moved = []] = [baseLines, movedLines].map((lines) => lines.map((line) => line.trim()))
  const places = [...anchors]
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
  for (const [i, line] of lines.entries()) places.set(line.trim(), places.has(line.trim()) ? undefined : i)
  return places
}

/** Where a change lands: its lines must still be together, in a run that is more than a copy of common lines. */
function landingOf({ from, to }: Change, places: Places, isAnchor: (line: number) => boolean): number | undefined {
  const follows = (line: number): boolean => places[line] === (places[line - 1] ?? Number.NaN) + 1
  let [first, last] = [from, from]
  while (follows(first)) first--
  while (follows(last + 1)) last++
  const inside = from === to ? first < from : to - 1 <= last
  const anchors = places.slice(first, last + 1).filter((_, i) => isAnchor(first + i)).length
  return inside && (anchors > 1 || last - first < 3) ? places[from] : undefined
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
