import { LineCounter, parseAllDocuments } from 'yaml'
import type { Parse } from './problem.ts'

export const parse: Parse = (text) => {
  const lineCounter = new LineCounter()
  const [error] = parseAllDocuments(text, {
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
    schema: 'failsafe',
  }).flatMap(({ errors }) => errors)
  if (error?.code === 'RESOURCE_EXHAUSTION') throw new RangeError(error.message)
  return (
    error && { line: lineCounter.linePos(error.pos[0]).line, reason: error.code.replaceAll('_', ' ').toLowerCase() }
  )
}
