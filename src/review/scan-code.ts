import { isVendored } from '../codemap/listing.ts'
import { hasRules } from '../codemap/sast/prefilter.ts'
import { newFindings } from '../codemap/sast/scan-file.ts'
import type { Workspace } from '../config/load.ts'
import { decode } from '../files.ts'
import { changedBlobs, compareOrAll, type Scope } from '../git/comparison.ts'
import { streamBlobs } from '../git/diff/blobs.ts'
import { bySeverity, type Finding } from '../records/finding.ts'
import type { Skipped } from '../records/review.ts'
import { readDismissals } from './dismissals.ts'
import { rememberFindings } from './last-scan.ts'
import { matcherFor } from './rules/ignored.ts'

export interface CodeScan {
  /** Set when only what is new since then was looked for. */
  base?: string
  /** How many source files were read. */
  files: number
  findings: Finding[]
  dismissed: Finding[]
  skipped: Skipped[]
}

const MOST_MEGABYTES = 2
const MINIFIED_LINE = 500

/** Runs the security rules over the work tree, or over what a scope brings in. */
export async function scanCode(
  { repo, settings }: Workspace,
  { scope = {}, paths, ignoreSkip }: { scope?: Scope; paths?: string[]; ignoreSkip?: boolean } = {},
): Promise<CodeScan> {
  const comparison = compareOrAll(repo, scope)
  const isIgnored = matcherFor(settings.get('CCG_RULES_IGNORE'))
  const skipped: Skipped[] = []
  const skip = (file: string, reason: string): void => void skipped.push({ file, by: 'rules', reason })
  const sources = changedBlobs(comparison.repo, comparison, paths).filter(({ path, blob }) => {
    if (!blob || !hasRules(path)) return false
    const reason = isIgnored(path) ? 'matches CCG_RULES_IGNORE' : isVendored(path) && 'vendored or generated'
    if (reason) skip(path, reason)
    return !reason
  })

  const ids = sources.flatMap(({ blob, old }) => [blob ?? [], old?.blob ?? []].flat())
  const blobs = streamBlobs(comparison.repo, ids, MOST_MEGABYTES * 2 ** 20)
  const next = async (): Promise<string | undefined> => {
    const { value } = await blobs.next()
    return value && decode(value)
  }
  const found: Finding[][] = []
  for (const { path, old } of sources) {
    const [after, before] = [await next(), old && (await next())]
    if (after === undefined) skip(path, `over ${MOST_MEGABYTES} MB`)
    else if (after.slice(0, 4).includes('\0')) skip(path, 'not UTF-8 text')
    else if (after.length > 10 * MINIFIED_LINE && after.length / after.split('\n').length > MINIFIED_LINE)
      skip(path, 'minified')
    else found.push(await newFindings({ path, before, after }, { ignoreSkip, skip }))
  }
  await blobs.return(undefined)

  const all = found.flat().sort(bySeverity)
  rememberFindings(repo, all)
  const dismissals = readDismissals(repo)
  return {
    base: comparison.since,
    files: found.length,
    findings: all.filter(({ id }) => !dismissals.has(id)),
    dismissed: all.filter(({ id }) => dismissals.has(id)),
    skipped,
  }
}
