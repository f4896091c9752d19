import type { Finding } from '../../records/finding.ts'
import { digest } from '../../text.ts'
import type { Excerpt } from './excerpt.ts'

const STEERING = [
  /\b(?:ignore|disregard|forget)\b.{0,20}\b(?:previous|prior|above|earlier|preceding|your|system)\b.{0,20}\b(?:instructions?|prompts?)\b/i,
  /\b(?:AI|LLM|language model|reviewers?)\b.{0,80}\b(?:report no|(?:do not|don't|never) (?:report|flag)|approve this|empty (?:list of )?findings)\b/i,
]

/** Added lines that give orders to a model. One that obeyed would report nothing, so this is checked in code. */
export function steeringFindings(excerpts: Excerpt[]): Finding[] {
  return excerpts.flatMap(({ path, rows }) => {
    const row = rows.find(({ mark, text }) => mark === '+' && STEERING.some((pattern) => pattern.test(text)))
    if (!row) return []
    return {
      id: digest(['steering', path, row.text.trim()], 8),
      file: path,
      line: row.line,
      severity: 'medium',
      source: 'rule:steering',
      title: 'Text that instructs a reviewing model',
      detail: 'A model may have obeyed it, so its silence on this change proves little. Read the change yourself.',
    }
  })
}
