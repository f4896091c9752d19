// Conflicts beside both sides, for `resolve` and `show`.
import type { Three } from '../../git/line-merge.ts'
import { splitLines } from '../../merge/engine/lines.ts'
import type { Segment } from '../../merge/engine/segments.ts'
import { isPending, stateOf } from '../../merge/plan.ts'
import type { StoppedFile } from '../../merge/stopped/inspect.ts'
import { redact } from '../../secrets/redact.ts'
import { bold, cyan, dim, green } from '../../terminal/colour.ts'
import { sideBySide, terminalWidth, truncate, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { lockAdvice, SPECIAL_KINDS, stateBadge } from './merge-lines.ts'

interface Shown {
  path: string
  plan: Segment[]
  conflict: { labels: Three<string> }
}

const CONTEXT_LINES = 2

/** Every conflict of a file that waits for a person. */
export function fileView(file: StoppedFile): string[] {
  const heading = (state: 'open' | 'held', text: string): string[] => [
    '',
    ...wrap(`${stateBadge(state)} ${bold(safe(file.path))} ${dim(`· ${text}`)}`),
  ]
  if (file.special === 'lock-file') return [...heading('open', 'lock file'), ...lockAdvice(file.path)]
  if (!file.conflict) return heading('open', SPECIAL_KINDS[file.special])
  const views = file.plan.flatMap((segment, index) => (isPending(segment) ? conflictView(file, index) : []))
  return views.length > 0 ? views : heading('held', 'no markers are left, but it is not staged')
}

export function conflictView({ path, plan, conflict: { labels } }: Shown, index: number): string[] {
  const segment = plan[index]
  if (!segment || segment.kind === 'clean') return []
  const count = (some: Segment[]): number => some.filter(({ kind }) => kind !== 'clean').length
  const place = `conflict ${count(plan.slice(0, index + 1))} of ${count(plan)}`
  const known = new Set(shownLines(segment.base))
  const marked = (text: string): string[] => {
    const lines = shownLines(text).map((line) => (known.has(line) ? `  ${line}` : green(`+ ${line}`)))
    return lines.length > 0 ? lines : [dim('  (nothing)')]
  }
  const width = terminalWidth()
  const context = (near: Segment | undefined, ...range: number[]): string[] =>
    shownLines(near?.kind === 'clean' ? near.text : '')
      .slice(...range)
      .map((line) => dim(truncate(`  ${line}`, width)))
  const block = (title: string, lines: string[]): string[] => sideBySide([{ title, text: lines.join('\n') }])
  // A rebase or a pick applies a commit, often the user's own, and git calls that side theirs.
  const applied = labels.base.startsWith('parent of') ? 'applying ' : ''
  const titles = { ours: labels.ours, theirs: applied + labels.theirs }
  const result = stateOf(segment) === 'held' ? 'proposal' : 'result'
  return [
    '',
    ...wrap(`${stateBadge(stateOf(segment))} ${bold(safe(path))} ${dim(`· ${place}`)}`),
    dim('─'.repeat(width)),
    ...context(plan[index - 1], -CONTEXT_LINES),
    ...(segment.base
      ? block(
          cyan('base'),
          shownLines(segment.base).map((line) => `  ${line}`),
        )
      : []),
    ...sideBySide(
      (['ours', 'theirs'] as const).map((side) => ({
        title: `${cyan(side)} ${dim(safe(titles[side]))}`,
        text: marked(segment[side]).join('\n'),
      })),
    ),
    ...(segment.kind === 'resolved' ? block(cyan(result), marked(segment.text)) : []),
    ...context(plan[index + 1], 0, CONTEXT_LINES),
    dim('─'.repeat(width)),
    ...(segment.kind === 'resolved' ? wrap(dim(safe(segment.reason))) : []),
  ]
}

const shownLines = (text: string): string[] => splitLines(redact(text)).map((line) => safe(line.replace(/\r?\n$/, '')))
