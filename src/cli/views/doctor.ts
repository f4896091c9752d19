import type { Diagnosis } from '../../install/doctor/doctor.ts'
import { bold, green, red, yellow } from '../../terminal/colour.ts'
import { pad, terminalWidth, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { ARROW } from './hint.ts'

const MARKS = { ok: green('✔'), warn: yellow('!'), fail: red('✖') }
const NAME_WIDTH = 14

/** A row per check with its fix below, then a summary. */
export function doctorView(checks: Diagnosis[]): string[] {
  const counts = (['fail', 'warn'] as const).flatMap((wanted) => {
    const count = checks.filter(({ status }) => status === wanted).length
    return count > 0 ? plural(count, wanted === 'fail' ? 'problem' : 'warning') : []
  })
  return [...checks.flatMap(row), '', bold(counts.length > 0 ? `${counts.join(', ')}.` : 'All is in order.')]
}

function row({ check, status, detail, fix }: Diagnosis): string[] {
  const narrow = terminalWidth() < 50
  const first = narrow ? `${MARKS[status]} ` : `${MARKS[status]} ${pad(check, NAME_WIDTH)}`
  const lines = wrap(safe(narrow ? `${check}: ${detail}` : detail), first)
  // Never wrapped, so that a command can be copied.
  return fix ? [...lines, `${ARROW}${safe(fix)}`] : lines
}
