// A JSON file that people write: comments and trailing commas are allowed, and each error names its place.
import type { ErrorObject } from 'ajv'
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser'
import { CcgError } from '../errors.ts'
import { didYouMean } from '../nearest.ts'
import { refuseUtf16 } from './encoding.ts'

export interface JsonFile {
  /** Undefined when the file is empty. */
  value: unknown
  /** `file:line:column` of a key, or of the nearest one that exists. */
  placeOf(path: string[]): string
}

export function parseJsonFile(text: string, file: string): JsonFile {
  refuseUtf16(text, file)
  try {
    return parse(text, file)
  } catch (error) {
    throw error instanceof RangeError ? new CcgError('usage', `${file} is nested too deeply to read.`) : error
  }
}

function parse(text: string, file: string): JsonFile {
  const problems: ParseError[] = []
  const root = parseTree(text, problems, { allowTrailingComma: true, allowEmptyContent: true })
  const placeAt = (offset: number): string => {
    const lines = text.slice(0, offset).split('\n')
    return `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`
  }
  if (problems[0]) {
    const reason = printParseErrorCode(problems[0].error).replace(/\B[A-Z]/g, ' $&')
    throw new CcgError('usage', `${placeAt(problems[0].offset)}: not valid JSON (${reason.toLowerCase()}).`)
  }
  return { value: root && getNodeValue(root), placeOf: (path) => placeAt(root ? offsetOf(root, path) : 0) }
}

function offsetOf(root: Node, path: string[]): number {
  let node = root
  for (const step of path) node = findNodeAtLocation(node, [node.type === 'array' ? Number(step) : step]) ?? node
  return (node.parent?.type === 'property' ? node.parent : node).offset
}

/** A schema's complaint, in plain words. `onUnknownKey` may have a better one for a key. */
export function shapeError(
  errors: ErrorObject[],
  placeOf: JsonFile['placeOf'],
  onUnknownKey?: (path: string[], key: string, place: string) => CcgError | undefined,
): CcgError {
  // A mistyped key also shows as a missing one; the typo is the cause.
  const error = errors.find(({ keyword }) => keyword === 'additionalProperties') ?? (errors[0] as ErrorObject)
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
  const key: string | undefined = error.params.additionalProperty
  if (key === undefined) {
    return new CcgError('usage', `${placeOf(path)}: ${path.join('.') || 'the file'} ${problemOf(error)}.`)
  }
  const place = placeOf([...path, key])
  const better = onUnknownKey?.(path, key, place)
  if (better) return better
  const valid = Object.keys(error.parentSchema?.properties ?? {})
  const [hint = `Valid keys: ${valid.join(', ')}`] = didYouMean(key, valid)
  return new CcgError('usage', `${place}: unknown key "${key}"${path.length ? ` in ${path.join('.')}` : ''}.`, hint)
}

function problemOf({ keyword, params, message, data }: ErrorObject): string | undefined {
  if (params.allowedValues) return `must be one of ${params.allowedValues.join(', ')}`
  if (keyword !== 'type') return message
  const found = data === null ? 'null' : withArticle(Array.isArray(data) ? 'array' : typeof data)
  return `must be ${[params.type].flat().map(withArticle).join(' or ')}, not ${found}`
}

const withArticle = (type: string): string => `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`
