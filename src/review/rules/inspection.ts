import type { Workspace } from '../../config/load.ts'
import { countNewlines } from '../../git/diff/lines.ts'
import type { BlockVisitor, FileDiff } from '../../git/diff.ts'
import { bySeverity, type Finding } from '../../records/finding.ts'
import type { FileSummary, Skipped } from '../../records/review.ts'
import { digest } from '../../text.ts'
import { categorise } from '../categories.ts'
import { locate } from './locate.ts'
import { asFinding, type Fault, type Rule, type Subject } from './rule.ts'

export interface Inspected {
  findings: Finding[]
  files: FileSummary[]
  skipped: Skipped[]
  /** Names the paths and the exact changed lines, and not where they are, so that it survives a rebase. */
  patchId: string
}

export interface Inspection {
  /** To be given each added block while the diff is read. */
  visit: BlockVisitor
  /** To be given the files of one change once they are all read. */
  conclude(files: FileDiff[]): Promise<Inspected>
  /** Whether CCG_RULES_IGNORE names this file. */
  isIgnored(path: string): boolean
}

export interface Case extends Subject {
  rule: Rule
}

// Counted for each severity, so that a flood of weak suspects cannot crowd out a certain one.
const MOST_SUSPECTS = 1000
// For a whole change, likewise. Each is stored and printed several times over.
const MOST_FINDINGS = 5000
// Longer than any secret, so one that is cut by the end of a block is whole in the next.
const OVERLAP = 16_384

/** Runs these rules, less those that the settings turn off, over one change or many. */
export async function startInspection({ repo, settings }: Workspace, all: Rule[]): Promise<Inspection> {
  const rules = all.filter(({ name }) => !settings.get('CCG_RULES_OFF').includes(name))
  const globs = settings.get('CCG_RULES_IGNORE')
  const isIgnored = globs.length > 0 ? (await import('./ignored.ts')).matcherFor(globs) : (): boolean => false
  const suspects = new WeakMap<FileDiff, Map<Rule, Fault[]>>()
  const flooded = new WeakSet<FileDiff>()
  let previous = ''

  const applying = (file: FileDiff): Rule[] =>
    file.mode.startsWith('100') && !isIgnored(file.path) ? rules : rules.filter((rule) => rule.everywhere)

  const visit: BlockVisitor = (file, block) => {
    if (isOpaque(file)) return
    const overlap = block.continues ? previous.slice(-OVERLAP) : ''
    // Without its NULs, ASCII in a UTF-16 file reads like any other.
    const text = overlap + (file.binary ? block.text.replaceAll('\0', '') : block.text)
    previous = text
    for (const rule of applying(file)) {
      if (!rule.scan) continue
      const found = [...locate(rule, rule.scan(text, file), text, block.line - countNewlines(overlap))]
      if (found.length === 0) continue
      const byRule = suspects.get(file) ?? new Map<Rule, Fault[]>()
      const faults = [...(byRule.get(rule) ?? []), ...found]
      const kept = capped(faults)
      if (kept.length < faults.length) flooded.add(file)
      suspects.set(file, byRule.set(rule, kept))
    }
  }

  async function conclude(files: FileDiff[]): Promise<Inspected> {
    const skipped: Skipped[] = []
    const findings = new Map<string, Finding>()
    const counts = noneOfEach()
    const crowdedOut = new Set<string>()
    const closer: Case[] = []
    const report = ({ rule, file }: Case, faults: Fault[]): void => {
      for (const fault of faults) {
        const finding = asFinding(rule, file.path, fault)
        if (findings.has(finding.id)) continue
        if (++counts[finding.severity] <= MOST_FINDINGS) findings.set(finding.id, finding)
        else crowdedOut.add(file.path)
      }
    }
    for (const file of files) {
      const skip = (reason: string): void => void skipped.push({ file: file.path, by: 'rules', reason })
      if (isIgnored(file.path)) skip('matches CCG_RULES_IGNORE')
      else if (isOpaque(file) && file.blob && !file.oldBlobs.includes(file.blob)) skip('binary, so not scanned')
      if (flooded.has(file)) skip(`only the first ${MOST_SUSPECTS} suspect values of each severity were examined`)
      for (const rule of applying(file)) {
        const one: Case = { rule, file, settings, skip, suspects: suspects.get(file)?.get(rule) ?? [] }
        if (rule.whole?.needed(one)) closer.push(one)
        else report(one, rule.conclude?.(one) ?? one.suspects)
      }
    }
    if (closer.length > 0) await (await import('./whole-files.ts')).examineWhole(repo, closer, report)
    for (const file of crowdedOut) {
      skipped.push({
        file,
        by: 'rules',
        reason: `only the first ${MOST_FINDINGS} findings of each severity are listed`,
      })
    }
    const patchId = digest(files.map((file) => file.digest).sort())
    return { findings: [...findings.values()].sort(bySeverity), files: files.map(summarise), skipped, patchId }
  }

  return { visit, conclude, isIgnored }
}

// Images, fonts, media and archives are compressed, so their bytes show nothing of what they hold.
const isOpaque = ({ binary, path }: FileDiff): boolean => binary && categorise(path) === 'asset'

const noneOfEach = () => ({ critical: 0, high: 0, medium: 0, low: 0 })

function capped(faults: Fault[]): Fault[] {
  const counts = noneOfEach()
  return faults.filter(({ severity }) => ++counts[severity] <= MOST_SUSPECTS)
}

function summarise({ path, oldPath, status, added, removed }: FileDiff): FileSummary {
  return { path, ...(oldPath !== undefined && { oldPath }), status, category: categorise(path), added, removed }
}
