// How large and how risky a change has turned out.
import type { FileSummary } from '../../records/review.ts'
import { categorise } from '../../review/categories.ts'
import { assessRisk } from '../../review/risk.ts'
import { plural } from '../../text.ts'
import { escalate } from './machine.ts'
import type { State } from './state.ts'
import { isLarger, type Labels, type Task } from './task.ts'

type Changed = Pick<FileSummary, 'path' | 'added' | 'removed'>

/** The most that a request of each size names, and the most that its diff may grow to. */
const LIMITS = [
  { size: 'S', named: 1, files: 2, lines: 120 },
  { size: 'M', named: 5, files: 6, lines: 500 },
  { size: 'L', named: 20, files: 25, lines: 2000 },
] as const
// What the review's risk score gives authentication, payments, migrations and cryptography.
const RISKY_POINTS = 30

export const sizeOfFiles = (count: number): Labels['size'] => LIMITS.find(({ named }) => count <= named)?.size ?? 'XL'

/** The sensitive area that one of these files is in, if one is. */
export function riskyArea(paths: string[]): string | undefined {
  const files = paths.map((path) => ({ path, category: categorise(path), added: 0, removed: 0 }))
  const { reasons } = assessRisk(files.map((file) => ({ ...file, status: 'modified' })))
  return reasons.find(({ points }) => points >= RISKY_POINTS)?.text
}

/** The task in the class that its change calls for; the same task when that is the class it has. */
export function grow({ task, facts }: State, changed: Changed[]): Task {
  const { classification, reached } = task
  // A merge or a checkout changes many files, and none of them is the agent's work.
  if (task.strategy === 'git-action') return task
  const live = changed.filter(({ path }) => ['code', 'config', 'ci'].includes(categorise(path)))
  const lines = live.reduce((sum, { added, removed }) => sum + added + removed, 0)
  const size = LIMITS.find((limit) => live.length <= limit.files && lines <= limit.lines)?.size ?? 'XL'
  const area = reached.risk !== 'high' && classification.risk !== 'high' && riskyArea(live.map(({ path }) => path))
  const outgrown = isLarger(size, classification.size) && isLarger(size, reached.size)
  if (!outgrown && !area) return task

  const extent = `${plural(live.length, 'file')}${lines > 0 ? ` and ${plural(lines, 'line')}` : ''}`
  const labels: Partial<Task['reached']> = { ...(outgrown && { size }), ...(area && { risk: 'high' }) }
  const why = { ...(outgrown && { size: `the change grew to ${extent}` }), ...(area && { risk: `the change ${area}` }) }
  const raised = escalate(task, { ...classification, ...labels, reasons: { ...classification.reasons, ...why } }, facts)
  const to = [labels.size && `size ${size}`, area && 'high risk', raised.strategy].filter(Boolean).join(', ')
  const entry = `Escalated to ${to}: ${Object.values(why).join('; ')}.`
  return { ...raised, reached: { ...reached, ...labels }, history: [...task.history, entry] }
}
