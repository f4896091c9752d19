// What `merge`, `ship` and `resolve` print.
import type { Operation } from '../../git/operation.ts'
import type { Progress } from '../../merge/branch/conflicts.ts'
import type { MergeResult } from '../../merge/branch/merge.ts'
import type { FileReport } from '../../merge/stopped/report.ts'
import { bold, dim, green, red, yellow } from '../../terminal/colour.ts'
import { wrap } from '../../terminal/layout.ts'
import { say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import { plural, shellQuote } from '../../text.ts'
import { findingsView } from './findings.ts'
import { hint } from './hint.ts'
import { conflictsText, countByState, lockAdvice, lockFileLines, recordId, SPECIAL_KINDS } from './merge-lines.ts'
import { semanticCount, semanticView } from './semantic.ts'

const PAINTS = { resolved: green, held: yellow, open: red }

export const progress: Progress = {
  step: (text) => say(...wrap(dim(safe(text)))),
  file: (report, number, total, notes) => say(...wrap(fileLine(report), `[${number}/${total}] `), ...notesView(notes)),
}

export const notesView = (notes: string[]): string[] => notes.flatMap((note) => wrap(dim(safe(note)), '  '))

export function mergeResultView(result: Omit<MergeResult, 'warnings'>): string[] {
  const { state, files, backup, reason, merge, semantic } = result
  const [source, target] = [bold(safe(result.source)), bold(safe(result.target))]
  const kept = backup ? [hint(`${safe(result.target)} as it was: ${safe(backup)}`)] : []
  const why = [tally(files), reason && safe(reason), semantic && semanticCount(semantic)].filter(Boolean).join('; ')
  switch (state) {
    case 'up-to-date':
      return wrap(`${target} already has everything in ${source}.`)
    case 'would-merge':
      return wrap(`${green('✔')} ${source} would merge into ${target}. This dry run changed nothing.`)
    case 'would-stop':
      return [
        ...findingsView(semantic?.conflicts ?? []),
        ...wrap(
          `${yellow('!')} Merging ${source} into ${target} would stop: ${why}. This dry run changed nothing and asked no model.`,
        ),
      ]
    case 'merged':
      return [
        ...wrap(
          `${green('✔')} Merged ${source} into ${target} ${dim(`· ${merge?.commit?.slice(0, 7)} · you are on ${safe(result.target)}`)}`,
        ),
        ...(merge ? lockFileLines(merge) : []),
        ...semanticView(merge?.semantic),
        ...(merge?.resolved.length ? [hint(`What was resolved: ccg show ${recordId(merge)}`)] : []),
        ...kept,
      ]
    case 'stopped':
      return [
        ...findingsView(semantic?.conflicts ?? []),
        ...wrap(`${yellow('!')} Merging ${source} into ${target} has stopped: ${why}.`),
        ...lockFileAdvice(files),
        ...(files.some((file) => file.state !== 'resolved') ? [hint('Go through what is left: ccg resolve')] : []),
        ...(semantic ? [hint('The lines merged, but the code does not fit. Fix it and `git add` the fix.')] : []),
        hint('Then finish: git merge --continue'),
        hint(`Or give up: git merge --abort && git switch ${safe(shellQuote(result.source))}`),
        ...kept,
      ]
  }
}

/** Where each file stands after `resolve`, and what comes next. */
export function resolveSummary(files: FileReport[], unmerged: number, operation?: Operation): string[] {
  const next = operation ? [hint(`Finish with: git ${operation} --continue`)] : []
  const lines = files.length > 0 ? ['', ...files.flatMap((file) => wrap(fileLine(file)))] : []
  if (unmerged === 0) return [...lines, `${green('✔')} No conflict is left.`, ...next]
  return [
    ...lines,
    `${yellow('!')} ${plural(unmerged, 'file')} still unmerged.`,
    hint('On a terminal: ccg resolve'),
    hint('Without one: ccg resolve --auto|--accept|--ours|--theirs [PATH]'),
  ]
}

function fileLine({ path, state, special, conflicts }: FileReport): string {
  const detail = special ? SPECIAL_KINDS[special] : conflicts.length > 0 && conflictsText(conflicts)
  return `${safe(path)} ${PAINTS[state](state)}${detail ? dim(` · ${detail}`) : ''}`
}

const lockFileAdvice = (files: FileReport[]): string[] =>
  files.flatMap(({ path, special }) => (special === 'lock-file' ? lockAdvice(path) : []))

const tally = (files: FileReport[]): string =>
  countByState(files)
    .flatMap(({ state, count }) => (state === 'resolved' ? [] : `${plural(count, 'file')} ${state}`))
    .join(', ')
