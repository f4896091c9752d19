// What the driver and post-merge say. It stays clear of the layout code, which is slow to load.
import { MAX_FILE_MB, type SpecialKind } from '../../merge/conflict.ts'
import type { DriverResult } from '../../merge/driver.ts'
import { lockCommand } from '../../merge/lock-files.ts'
import type { ConflictSummary, Merge } from '../../records/merge.ts'
import { bold, dim, green, red, yellow } from '../../terminal/colour.ts'
import { safe } from '../../terminal/safe.ts'
import { plural, shellQuote } from '../../text.ts'
import { asTyped } from '../as-typed.ts'
import { hint } from './hint.ts'

type State = ConflictSummary['state']

export const SPECIAL_KINDS: Record<SpecialKind, string> = {
  binary: 'binary file changed on both sides',
  submodule: 'submodule moved on both sides',
  symlink: 'symlink changed on both sides',
  'deleted-by-us': 'deleted by us, modified by them',
  'deleted-by-them': 'modified by us, deleted by them',
  'both-deleted': 'deleted or renamed on both sides',
  'added-by-us': 'added only by us',
  'added-by-them': 'added only by them',
  'both-added': 'added on both sides',
  'lock-file': 'lock file',
  'criss-cross': 'its merge bases conflict too',
  'own-driver': 'its merge attribute names another way to merge',
  missing: 'no longer a file in the work tree',
  'garbled-name': 'its name is not UTF-8, so settle it with git',
  'too-large': `larger than ${MAX_FILE_MB} MB`,
}

const BADGES = { resolved: ['✔', green], held: ['!', yellow], open: ['✖', red] } as const
const LINES_NAMED = 4

export function stateBadge(state: State): string {
  const [mark, paint] = BADGES[state]
  return paint(`${mark} ${bold(state)}`)
}

/** Enough of a record's id for `show`. */
export const recordId = ({ id }: { id: string }): string => id.slice(0, 8)

const showCommand = (record: { id: string }): string => asTyped(`ccg show ${recordId(record)}`)

/** "2 conflicts", or how many are in each state, and whether a model had a hand in it. */
export function conflictsText(conflicts: ConflictSummary[]): string {
  const counts = countByState(conflicts).map(({ state, count }) => `${count} ${state}`)
  const text = counts.length > 1 ? counts.join(', ') : plural(conflicts.length, 'conflict')
  return conflicts.some(({ rule }) => rule === 'model') ? `${text} · proposed by a model` : text
}

export const countByState = (items: { state: State }[]): { state: State; count: number }[] =>
  (Object.keys(BADGES) as State[])
    .map((state) => ({ state, count: items.filter((item) => item.state === state).length }))
    .filter(({ count }) => count > 0)

/** The way out of a conflict in a lock file. Few tools can read one with markers, so one side comes first. */
export function lockAdvice(path: string): string[] {
  const command = lockCommand(path, 'regenerate') ?? 'the tool that wrote it'
  return [
    hint(`Settle its manifest, then: git checkout --ours -- ${safe(shellQuote(path))}`),
    hint(`Regenerate it with: ${safe(command)}`),
  ]
}

export function driverLines(path: string, { special, resolution, notes = [] }: DriverResult): string[] {
  const heading = (state: State, detail: string): string =>
    `ccg ${stateBadge(state)} ${safe(path)} ${dim(`· ${detail}`)}`
  const noted = notes.map((note) => dim(`ccg: ${safe(path)}: ${safe(note)}`))
  if (special) return [heading('open', SPECIAL_KINDS[special]), ...(special === 'lock-file' ? lockAdvice(path) : [])]
  if (!resolution) return noted
  const { outcome, conflicts, setAside } = resolution
  if (outcome === 'resolved') return [heading(outcome, `${conflictsText(conflicts)} · ${showCommand(resolution)}`)]
  const held = conflicts.filter(({ state }) => state === 'held').map(({ line }) => line)
  const where = `line${held.length > 1 ? 's' : ''} ${held.slice(0, LINES_NAMED).join(', ')}`
  const advice = setAside
    ? "The file keeps git's markers for rerere. See the proposal with: ccg resolve"
    : held.length > 0
      ? `Check the proposal at ${where}${held.length > LINES_NAMED ? '…' : ''} before you add it: ccg resolve`
      : 'Markers are around what is left: ccg resolve'
  return [...noted, heading(outcome, conflictsText(conflicts)), hint(advice)]
}

/** What is worth knowing after a merge; nothing for an ordinary one. */
export const mergeLines = (merge: Merge): string[] => [
  ...(merge.resolved.length > 0
    ? [`ccg ${stateBadge('resolved')} ${plural(merge.resolved.length, 'file')} in this merge`]
    : []),
  ...merge.resolved.map((file) => `  ${safe(file.path)} ${dim(`· ${showCommand(file)}`)}`),
  ...lockFileLines(merge),
]

export const lockFileLines = ({ lockFiles }: Merge): string[] =>
  lockFiles.map(
    ({ path, command }) => `ccg ${yellow('!')} ${safe(path)} changed${command ? dim(` · run: ${safe(command)}`) : ''}`,
  )
