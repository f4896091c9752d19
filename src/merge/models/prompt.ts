import type { Workspace } from '../../config/load.ts'
import { mapThree, type Three } from '../../git/line-merge.ts'
import { tryGit } from '../../git/run.ts'
import { scrub } from '../../providers/scrub.ts'
import { fillTemplate } from '../../providers/template.ts'
import { untrustedMarkers } from '../../providers/untrusted.ts'
import type { Conflict } from '../conflict.ts'
import { splitLines } from '../engine/lines.ts'
import type { Segment, Sides } from '../engine/segments.ts'

/** One open conflict as a model may see it. */
export interface Excerpt extends Sides {
  /** Its place in the plan. */
  index: number
  before: string
  after: string
}

const CONTEXT_LINES = { least: 8, most: 60 }
const MESSAGE_LENGTH = 2000
const PARTS = ['before', 'base', 'ours', 'theirs', 'after'] as const
const SIDES: Three<keyof Sides> = { base: 'base', ours: 'ours', theirs: 'theirs' }

/**
 * The open conflicts that hold no secret, each with its enclosing code.
 * Whole versions are masked, since a conflict may lie in the middle of a key.
 */
export function excerptsOf({ settings }: Workspace, plan: Segment[]): Excerpt[] {
  const masked = mapThree(SIDES, (side) => {
    const pieces = plan.map((segment) => (segment.kind === 'clean' ? segment.text : segment[side]))
    const lines = splitLines(scrub(settings, pieces.join('')))
    return pieces.map((piece) => lines.splice(0, splitLines(piece).length))
  })
  return plan.flatMap((segment, index) => {
    if (segment.kind !== 'open') return []
    if (Object.values(SIDES).some((side) => masked[side][index]?.join('') !== segment[side])) return []
    const before = enclosing(masked.ours.slice(0, index).flat().reverse()).reverse().join('')
    const after = enclosing(masked.ours.slice(index + 1).flat()).join('')
    return { index, before, base: segment.base, ours: segment.ours, theirs: segment.theirs, after }
  })
}

/** What each side's newest commits to the file say. */
export function commitMessages({ repo }: Workspace, { incoming, labels, path }: Conflict): Record<string, string> {
  if (!incoming) return {}
  const log = (...range: string[]): string =>
    (tryGit(repo, ['rev-list', '-3', '--no-commit-header', '--format=%B', ...range, '--', path]) ?? '')
      .trim()
      .slice(0, MESSAGE_LENGTH)
  if (labels.theirs.startsWith('parent of')) return { 'the commit that their side reverts': log(`${incoming}^!`) }
  const theirs = labels.base.startsWith('parent of') ? `${incoming}^!` : `HEAD..${incoming}`
  return { 'our commit messages': log(`${incoming}..HEAD`), 'their commit messages': log(theirs) }
}

/** Each conflict gets markers of its own, so that no text can pose as the end of another. */
export function writePrompt(facts: Record<string, string>, excerpts: Excerpt[]): { system: string; user: string } {
  const shared = untrustedMarkers()
  const conflicts = excerpts.map((excerpt, id) => {
    const { notice, wrap } = untrustedMarkers()
    const parts = PARTS.map((part) => wrap(part, excerpt[part].replaceAll('\r\n', '\n').replace(/\n$/, '')))
    return { notice, text: [`Conflict id ${id + 1}`, ...parts].join('\n') }
  })
  const known = Object.entries(facts).flatMap(([label, text]) => (text ? shared.wrap(label, text) : []))
  return {
    system: fillTemplate('merge', { notices: [shared, ...conflicts].map(({ notice }) => notice).join('\n') }),
    user: [...known, ...conflicts.map(({ text }) => text)].join('\n\n'),
  }
}

// Lines going away from the conflict, up to the first at the left margin: the edge of its top-level declaration.
function enclosing(outwards: string[]): string[] {
  const edge = outwards.findIndex((line) => /^\S/.test(line)) + 1 || outwards.length
  return outwards.slice(0, Math.min(Math.max(edge, CONTEXT_LINES.least), CONTEXT_LINES.most))
}
