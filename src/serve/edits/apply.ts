// All files or none. Nothing here awaits, so no other call of this process can come between a check and its write.
import { CcgError, messageOf } from '../../errors.ts'
import { type Repo, worktreeState } from '../../git/repo.ts'
import { journalOwners, removeJournal, takeOverJournal, writeJournal } from '../../journal.ts'
import type { StagedChange } from '../../records/edit.ts'
import { dropChange, isApplied, loadChange, setApplied } from './store.ts'
import { hasSpare, removeSpare, reversed, type Swap, stateOf, swapIn, writeSpare } from './swap.ts'

interface Journal {
  id: string
  action: 'apply' | 'revert'
  swaps: Swap[]
  /** Every spare file was written, so one that is missing has been swapped in. */
  prepared: boolean
}

const journalFolder = (repo: Repo): string => worktreeState(repo, 'edit-journal')

export function applyChange(repo: Repo, id: string): StagedChange {
  const change = loadChange(repo, id)
  if (isApplied(repo, id)) throw new CcgError('usage', `${id} is applied already.`)
  transact(repo, { id, action: 'apply', swaps: swapsOf(change), prepared: false })
  return change
}

/** Undoes an applied change, which may then be applied again. One that is only staged is dropped. */
export function revertChange(repo: Repo, id: string): StagedChange | 'dropped' {
  const change = loadChange(repo, id)
  if (!isApplied(repo, id)) {
    dropChange(repo, id)
    return 'dropped'
  }
  transact(repo, { id, action: 'revert', swaps: swapsOf(change).map(reversed), prepared: false })
  return change
}

/** Mends what killed processes left half written, and says what it did. */
export function mendInterrupted(repo: Repo): string[] {
  return journalOwners(journalFolder(repo)).flatMap(({ pid, alive }) => {
    const journal = alive ? undefined : takeOverJournal<Journal>(journalFolder(repo), pid)
    return journal ? `The ${journal.action} of ${journal.id} was interrupted. ${mend(repo, journal)}` : []
  })
}

const swapsOf = ({ id, files }: StagedChange): Swap[] =>
  files.map(({ path, before, after }) => ({ path, from: before, to: after, tag: id }))

function transact(repo: Repo, journal: Journal): void {
  const { id, action, swaps } = journal
  const folder = journalFolder(repo)
  refuseChanged(repo, journal, swaps)
  writeJournal(folder, journal, true)
  if (journalOwners(folder).some(({ pid }) => pid !== process.pid)) {
    removeJournal(folder)
    throw new CcgError('failed', 'Another process is writing an edit. Nothing was written.', 'Try again.')
  }
  try {
    for (const swap of swaps) writeSpare(repo, swap)
    journal.prepared = true
    writeJournal(folder, journal, true)
    for (const swap of swaps) {
      refuseChanged(repo, journal, [swap])
      swapIn(repo, swap)
    }
  } catch (error) {
    throw new CcgError('failed', `The ${action} of ${id} stopped: ${messageOf(error)}`, mend(repo, journal))
  }
  setApplied(repo, id, action === 'apply')
  removeJournal(folder)
}

function refuseChanged(repo: Repo, { id, action }: Journal, swaps: Swap[]): void {
  const changed = pathsOf(swaps.filter((swap) => stateOf(repo, swap) !== 'from'))
  if (!changed) return
  throw action === 'apply'
    ? new CcgError(
        'blocked',
        `${changed} changed after ${id} was staged.`,
        'Nothing was written. Stage the edit again.',
      )
    : new CcgError(
        'blocked',
        `${changed} changed after ${id} was applied.`,
        'Nothing was reverted: that work would be lost.',
      )
}

/** Takes every file back, unless all are written or later work stands on one that is: then it finishes the rest. */
function mend(repo: Repo, { id, action, swaps, prepared }: Journal): string {
  const isWritten = (swap: Swap): boolean => prepared && !hasSpare(repo, swap)
  const touched = swaps.filter((swap) => stateOf(repo, swap) === 'other')
  const finishes =
    swaps.every((swap) => stateOf(repo, swap) === 'to') || (touched.length > 0 && touched.every(isWritten))
  const stranded = finishes ? '' : pathsOf(touched.filter(isWritten))
  // Before that point no file was written, so whatever they hold now is someone else's.
  for (const planned of prepared ? swaps : []) {
    const swap = { ...(finishes ? planned : reversed(planned)), tag: `${id} mending` }
    removeSpare(repo, swap)
    if (stateOf(repo, swap) !== 'from') continue
    writeSpare(repo, swap)
    swapIn(repo, swap)
  }
  setApplied(repo, id, finishes === (action === 'apply'))
  for (const swap of swaps) removeSpare(repo, swap)
  removeJournal(journalFolder(repo))
  if (finishes) return 'It is now complete.'
  return `It was undone${stranded && `, except in ${stranded}, where later work stands on it`}.`
}

const pathsOf = (swaps: Swap[]): string => swaps.map(({ path }) => path).join(', ')
