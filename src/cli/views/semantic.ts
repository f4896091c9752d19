import type { Semantic } from '../../records/merge.ts'
import { bold, dim, yellow } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { findingsView } from './findings.ts'
import { hint } from './hint.ts'

export const semanticCount = ({ conflicts }: Semantic): string => plural(conflicts.length, 'semantic conflict')

/** What a finished merge broke. */
export function semanticView(semantic?: Semantic): string[] {
  if (!semantic) return []
  const unchecked = semantic.unchecked
    ? wrap(`ccg ${yellow('!')} semantic conflicts not checked in full ${dim(`· ${safe(semantic.unchecked)}`)}`)
    : []
  if (semantic.conflicts.length === 0) return unchecked
  return [
    ...findingsView(semantic.conflicts, Number.POSITIVE_INFINITY),
    ...wrap(
      `ccg ${yellow(`! ${bold(semanticCount(semantic))}`)} ${dim('· the lines merged, but the code does not fit')}`,
    ),
    hint('Fix it and commit the fix before you push.'),
    ...unchecked,
  ]
}
