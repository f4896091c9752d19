import type { Finding } from '../../../records/finding.ts'
import { verdictFor } from '../../../review/verdict.ts'
import { safeLines } from '../../../terminal/safe.ts'

const LEVELS = { 'fix-required': 'error', discuss: 'warning', merge: 'notice' }

/** A finding as a GitHub workflow command. */
export function annotation(finding: Finding): string {
  const { file, line, title, detail, source, id } = finding
  const properties = `file=${property(file)},line=${line},title=${property(safeLines(title))}`
  return `::${LEVELS[verdictFor(finding)]} ${properties}::${data(safeLines(`${detail} (${source}, ${id})`))}`
}

// A line break would start another command.
const data = (text: string): string => text.replace(/[%\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent)

const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent)
