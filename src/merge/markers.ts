import { splitLines } from './engine/lines.ts'
import type { Clean, Open, Segment, Sides } from './engine/segments.ts'

export interface MarkerStyle {
  /** The value of merge.conflictStyle. */
  name: string
  size: number
  labels: Sides
}

/**
 * Splits marked text into clean stretches and conflicts. A base that the markers do not show is empty.
 * With the file's `versions`, lines of theirs that only look like markers stay text.
 */
export function parseMarkers(text: string, size: number, versions?: Sides): (Clean | Open)[] {
  const marker = (sign: string): string => `(?<![^\\n])[${sign}]{${size}}(?: [^\\n]*)?\\r?(?:\\n|$)`
  const segments: (Clean | Open)[] = []
  let at = 0
  const keep = (end: number): void => void (end > at && segments.push({ kind: 'clean', text: text.slice(at, end) }))
  for (const { 0: whole, 1: inside = '', index } of text.matchAll(RegExp(`${marker('<')}(.*?)${marker('>')}`, 'gs'))) {
    const readings = Array.from(inside.matchAll(RegExp(marker('='), 'g')), (middle): Open => {
      const [ours = '', base = ''] = inside.slice(0, middle.index).split(RegExp(marker('|')))
      return { kind: 'open', base, ours, theirs: inside.slice(middle.index + middle[0].length) }
    })
    const fits = ({ ours, theirs }: Open): boolean =>
      Boolean(versions?.ours.includes(ours.trimEnd()) && versions.theirs.includes(theirs.trimEnd()))
    const conflict = readings.find(fits) ?? readings[0]
    if (!conflict || versions?.ours.includes(whole) || versions?.theirs.includes(whole)) continue
    keep(index)
    segments.push(conflict)
    at = index + whole.length
  }
  keep(text.length)
  return segments
}

/** Each segment as it stands in the file: its text, or its sides between markers. */
export function drawSegments(segments: Segment[], style: MarkerStyle): string[] {
  return segments.map((segment, index) =>
    segment.kind === 'open' ? drawConflict(segment, style, lineEnding(segments, index)) : segment.text,
  )
}

/** The line ending in use at a segment. */
export function lineEnding(segments: Segment[], index: number): string {
  const nearby = [segments[index], segments[index - 1], segments[index + 1]]
    .map((segment) => (segment?.kind === 'clean' ? segment.text : `${segment?.ours ?? ''}${segment?.theirs ?? ''}`))
    .join('')
  return /\r?\n/.exec(nearby)?.[0] ?? '\n'
}

function drawConflict(conflict: Open, { name, size, labels }: MarkerStyle, eol: string): string {
  const whole = (text: string): string => (text === '' || text.endsWith('\n') ? text : text + eol)
  const marker = (sign: string, label?: string): string => sign.repeat(size) + (label ? ` ${label}` : '') + eol
  const [ours, theirs] = [splitLines(whole(conflict.ours)), splitLines(whole(conflict.theirs))]
  const before = name === 'diff3' ? [] : takeShared(ours, theirs)
  const after = name === 'diff3' ? [] : takeShared(ours.reverse(), theirs.reverse()).reverse()
  if (name !== 'diff3') for (const side of [ours, theirs]) side.reverse()
  const base = name === 'merge' ? '' : marker('|', labels.base) + whole(conflict.base)
  const marked = [marker('<', labels.ours), ours, base, marker('='), theirs, marker('>', labels.theirs)]
  return [before, ...marked, after].flat().join('')
}

/** Removes the lines that both sides start with, and returns them. */
function takeShared(ours: string[], theirs: string[]): string[] {
  const differs = ours.findIndex((line, index) => line !== theirs[index])
  const count = differs === -1 ? ours.length : differs
  theirs.splice(0, count)
  return ours.splice(0, count)
}
