import type { ErrorObject } from 'ajv'
import { parseJson } from './exchange.ts'

/** A compiled schema, as the build makes from an `x.schema.ts`. */
export interface Validator {
  (data: unknown): boolean
  errors?: ErrorObject[] | null
}

/** Brings an object nearer to the schema before it is checked. On the last try no repair follows. */
export type Mend = (value: Record<string, unknown>, lastTry: boolean) => unknown

// Only a leading block is reasoning: the code under review may hold the tag too.
const LEADING_THOUGHTS = /^\s*<think(ing)?>.*?(<\/think(ing)?>|$)/s
const PROBLEMS_SHOWN = 5

/** The JSON object in a model's text that fits the schema, or what is wrong with the text. */
export function readReply<Reply>(
  text: string,
  validate: Validator,
  mend?: Mend,
  lastTry = false,
): { reply: Reply } | { problem: string } {
  const answers = new Map<string, Reply>()
  let problem = 'it holds no complete JSON object'
  for (const source of outermostObjects(text.replace(LEADING_THOUGHTS, ''))) {
    const parsed = parseJson(source)
    if (parsed === undefined) continue
    const value = mend ? mend(parsed as Record<string, unknown>, lastTry) : parsed
    if (validate(value)) answers.set(JSON.stringify(value), value as Reply)
    else problem = describe(validate.errors ?? [])
  }
  // One of them may be quoted from the code under review, and there is no telling which.
  if (answers.size > 1) return { problem: 'it holds more than one answer' }
  const [reply] = answers.values()
  return reply === undefined ? { problem } : { reply }
}

/** The balanced `{"…}` spans of a text that lie in no other. Fences and prose around them do not matter. */
function* outermostObjects(text: string): Generator<string> {
  const opening = /\{\s*["}]/g
  const token = /\\.|["{}]/gs
  for (let start = opening.exec(text); start; start = opening.exec(text)) {
    let [depth, quoted] = [0, false]
    token.lastIndex = start.index
    do {
      const found = token.exec(text)?.[0]
      if (found === undefined) return
      if (found === '"') quoted = !quoted
      else if (!quoted) depth += Number(found === '{') - Number(found === '}')
    } while (depth > 0)
    opening.lastIndex = token.lastIndex
    yield text.slice(start.index, token.lastIndex)
  }
}

const describe = (errors: ErrorObject[]): string =>
  errors
    .slice(0, PROBLEMS_SHOWN)
    .map(({ instancePath, message, params }) => {
      const detail = params.allowedValues?.join(', ') ?? params.additionalProperty
      return `${instancePath || 'the object'} ${message}${detail ? ` (${detail})` : ''}`
    })
    .join('; ')
