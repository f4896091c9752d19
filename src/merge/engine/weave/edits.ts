import { diffArrays } from 'diff'
import { VERSION } from '../versions.ts'
import { keyOf, linesOf, type Token } from './tokens.ts'

/** Base items `from` up to `to` became the side's items `start` up to `end`. */
export interface Change {
  from: number
  to: number
  start: number
  end: number
}

/** Past this many differences, two texts count as having nothing in common. */
const MAX_DIFFERENCES = 1000
const MAX_LINE_PAIRS = 2500
const SIMILAR = 0.5

/** The differences between two lists. */
export function changesBetween(before: string[], after: string[]): Change[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_DIFFERENCES })
  if (!parts) return [{ from: 0, to: before.length, start: 0, end: after.length }]
  const changes: Change[] = []
  let [from, start] = [0, 0]
  for (const { added, removed, count } of parts) {
    const [to, end] = [from + (added ? 0 : count), start + (removed ? 0 : count)]
    const last = changes.at(-1)
    if (last?.to === from && last.end === start && (added || removed)) Object.assign(last, { to, end })
    else if (added || removed) changes.push({ from, to, start, end })
    ;[from, start] = [to, end]
  }
  return changes
}

/** What a side did to the base, in tokens. Whole lines are matched first, so that edits keep to their own lines. */
export function findEdits(base: Token[], side: Token[]): Change[] {
  const [before, after] = [linesOf(base.slice(0, -1)), linesOf(side.slice(0, -1))]
  const blocks = joinAcrossNoise(changesBetween(before.map(keyOf), after.map(keyOf)), before)
  return blocks.flatMap(({ from, to, start, end }) =>
    refine(
      { lines: before.slice(from, to), at: before[from]?.[0]?.index ?? base.length - 1 },
      { lines: after.slice(start, end), at: after[start]?.[0]?.index ?? side.length - 1 },
    ),
  )
}

interface Block {
  lines: Token[][]
  /** The index of its first token, or of the one that follows an empty block. */
  at: number
}

/** A lone `}` between two changed blocks may be any `}`. */
function joinAcrossNoise(changes: Change[], lines: Token[][]): Change[] {
  return joinChanges(changes, (last, next) => {
    const rewrites = [last, next].some(({ from, to, start, end }) => to > from && end > start)
    return rewrites && lines.slice(last.to, next.from).every((line) => line.every(({ kind }) => kind === 'mark'))
  })
}

function joinChanges(changes: Change[], belongTogether: (last: Change, next: Change) => boolean): Change[] {
  const joined: Change[] = []
  for (const change of changes) {
    let next = change
    for (let last = joined.at(-1); last && belongTogether(last, next); last = joined.at(-1)) {
      next = { from: last.from, to: next.to, start: last.start, end: next.end }
      joined.pop()
    }
    joined.push(next)
  }
  return joined
}

const size = ({ from, to, start, end }: Change): number => to - from + end - start
const cost = (changes: Change[]): number => changes.reduce((sum, change) => sum + size(change), 0)

/** Line against line reads an edit best, unless the lines were broken anew. */
function refine(before: Block, after: Block): Change[] {
  const flowing = tokenChanges(before, after)
  const pairs = before.lines.length * after.lines.length
  if (pairs <= 1 || pairs > MAX_LINE_PAIRS) return flowing
  const paired = pairLines(before, after)
  const byLine = joinChanges(paired, (a, b) => a.to === b.from && a.from === b.to)
  const onlyAdds = (changes: Change[]): boolean => changes.every(({ from, to }) => from === to)
  if (onlyAdds(flowing) && !onlyAdds(byLine)) return flowing
  return cost(byLine) <= cost(flowing) * 1.3 + 2 ? byLine : flowing
}

function tokenChanges(before: Block, after: Block): Change[] {
  const [old, fresh] = [before.lines.flat(), after.lines.flat()]
  const whole = { from: 0, to: old.length, start: 0, end: fresh.length }
  const found = old.length > 0 && fresh.length > 0 ? alignTokens(old, fresh) : [whole]
  // A few tokens between two larger changes have matched by chance.
  const changes = joinChanges(found, (last, next) => {
    const kept = old.slice(last.to, next.from)
    return Math.min(size(last), size(next)) > 2 + 3 * kept.filter(({ kind }) => kind !== 'mark').length
  })
  const keepsAWord = old.some(({ kind }, i) => kind !== 'mark' && !changes.some(({ from, to }) => from <= i && i < to))
  return (keepsAWord || old.every(({ kind }) => kind === 'mark') ? changes : [whole])
    .filter((change) => size(change) > 0)
    .map(({ from, to, start, end }) => ({
      from: from + before.at,
      to: to + before.at,
      start: start + after.at,
      end: end + after.at,
    }))
}

/** A version is matched with the one that replaced it, and so becomes a change of its own. */
function alignTokens(old: Token[], fresh: Token[]): Change[] {
  const shape = ({ key }: Token): string => key.replace(VERSION, '\0')
  const changes: Change[] = []
  let [from, start] = [0, 0]
  const end = { from: old.length, to: old.length, start: fresh.length, end: fresh.length }
  for (const change of [...changesBetween(old.map(shape), fresh.map(shape)), end]) {
    for (; from < change.from; from++, start++)
      if (old[from]?.key !== fresh[start]?.key) changes.push({ from, to: from + 1, start, end: start + 1 })
    changes.push(change)
    ;[from, start] = [change.to, change.end]
  }
  return changes.slice(0, -1)
}

/** Matches the two most similar lines, then what lies before them and what lies after. */
function pairLines(before: Block, after: Block): Change[] {
  const best = { score: SIMILAR, i: -1, j: -1 }
  const freshWords = after.lines.map(wordsOf)
  before.lines.map(wordsOf).forEach((old, i) => {
    freshWords.forEach((fresh, j) => {
      const score = similarity(old, fresh)
      if (score > best.score || (score === best.score && best.i < 0)) Object.assign(best, { score, i, j })
    })
  })
  if (best.i < 0) return tokenChanges(before, after)
  const { i, j } = best
  return [
    ...pairLines(part(before, 0, i), part(after, 0, j)),
    ...tokenChanges(part(before, i, i + 1), part(after, j, j + 1)),
    ...pairLines(part(before, i + 1), part(after, j + 1)),
  ]
}

const part = ({ lines, at }: Block, from: number, to?: number): Block => ({
  lines: lines.slice(from, to),
  at: lines.slice(0, from).reduce((sum, line) => sum + line.length, at),
})

// Numbers are left out, so that a line stays itself when only its version or value changes.
export const wordsOf = (line: Token[]): Set<string> =>
  new Set(keyOf(line).match(/[a-z_$\u00c0-\uffff][\w$-]*|^[^\w"']+$/gi))

export function similarity(a: Set<string>, b: Set<string>): number {
  let shared = 0
  for (const word of a) if (b.has(word)) shared++
  return (2 * shared) / (a.size + b.size || 1)
}
