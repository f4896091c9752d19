// Edits to a JSON file as `readBytes` gives it, which keep its comments, indentation, line endings and byte-order mark.
import { applyEdits, type JSONPath, modify } from 'jsonc-parser'
import { decode } from '../files.ts'
import { BOM } from './tracked-edits.ts'

export const textOf = (content: string): string => decode(Buffer.from(content, 'latin1'))
export const contentOf = (text: string): string => Buffer.from(text).toString('latin1')

/** Undefined removes the value. An index of -1 appends to a list. */
export function withValue(content: string, path: JSONPath, value: unknown): string {
  const text = textOf(content)
  const indent = /^[ \t]+(?=["/])/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length }
  const edited = applyEdits(text, modify(text, path, value, { formattingOptions }))
  return (content.startsWith(BOM) ? BOM : '') + contentOf(edited)
}
