// Merges and resolutions as rows of `log` and pages of `show`.
import { openRepo } from '../../git/repo.ts'
import { readStored } from '../../merge/store.ts'
import type { Merge, Resolution } from '../../records/merge.ts'
import { bold, dim, green } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { conflictView } from './conflict.ts'
import { hint } from './hint.ts'
import { conflictsText, mergeLines, recordId, stateBadge } from './merge-lines.ts'
import { semanticCount, semanticView } from './semantic.ts'

export const mergeEntry = {
  row: (merge: Merge): [string, string] => [green(`✔ ${bold('merged')}`), mergeText(merge)],
  page: (merge: Merge): string[] => [...wrap(mergeText(merge)), ...mergeLines(merge), ...semanticView(merge.semantic)],
}

export const resolutionEntry = {
  row: ({ outcome, path, conflicts, decision }: Resolution): [string, string] => [
    stateBadge(outcome),
    `${safe(path)} ${dim(`· ${decision ?? conflictsText(conflicts)}`)}`,
  ],
  page(resolution: Resolution): string[] {
    const { path, decision } = resolution
    const { plan, labels } = readStored(openRepo(), resolution)
    return [
      ...plan.flatMap((_, index) => conflictView({ path, plan, conflict: { labels } }, index)),
      '',
      ...(decision ? [`It was ${decision} afterwards.`] : []),
      ...(decision === 'undone' ? [] : [hint(`To take it back: ccg resolve --undo ${recordId(resolution)}`)]),
    ]
  },
}

function mergeText({ how, branch, incoming, resolved, semantic }: Merge): string {
  const heads = incoming.map((commit) => commit.slice(0, 7)).join(', ')
  const facts = [
    how !== 'merge' && how,
    resolved.length > 0 && `${plural(resolved.length, 'file')} resolved`,
    semantic?.conflicts.length && semanticCount(semantic),
  ]
  return [`${heads} into ${safe(branch)}`, ...facts.flatMap((fact) => (fact ? dim(`· ${fact}`) : []))].join(' ')
}
