import { isAllowed } from '../../allow-marker.ts'
import { countNewlines } from '../../git/diff/lines.ts'
import type { Fault, Hit, Rule } from './rule.ts'

/** Turns hits, which come in order, into faults with line numbers. Those on a line marked as allowed are dropped. */
export function* locate(rule: Rule, hits: Iterable<Hit>, text: string, firstLine: number): Generator<Fault> {
  let line = firstLine
  let start = 0
  let end = -1
  let allowed = false
  for (const { at, ...fault } of hits) {
    // Each line is examined once, however many hits a minified one holds.
    if (at > end) {
      line += countNewlines(text, start, at)
      start = lineStart(text, at)
      end = text.indexOf('\n', at)
      if (end < 0) end = text.length
      const own = text.slice(start, end)
      const above = start > 0 ? text.slice(lineStart(text, start - 1), start) : ''
      allowed = isAllowed(own, above, rule.markers)
    }
    if (!allowed) yield { ...fault, line }
  }
}

const lineStart = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1)
