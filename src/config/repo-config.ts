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
import type { JobsConfig } from './jobs-shape.ts'
import { parseValue } from './parse-value.ts'
import { validate } from './repo-config.validate.js'
import { isSettingName, type SettingName } from './table.ts'

export interface RepoConfig {
  policy: Map<SettingName, unknown>
  jobs: JobsConfig
}

interface Written {
  policy?: Record<SettingName, unknown>
  jobs?: JobsConfig
}

/** Reads a config file's text, comments and trailing commas included. An error names the file and the place. */
export function parseRepoConfig(text: string, file: string): RepoConfig {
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
  if (!root) return { policy: new Map(), jobs: {} }

  const placeOf = (path: string[]): string => placeAt(offsetOf(root, path))
  const written: unknown = getNodeValue(root)
  if (!validate<Written>(written)) throw shapeError(validate.errors ?? [], placeOf)
  const policy = new Map<SettingName, unknown>()
  for (const [name, value] of Object.entries(written.policy ?? {}) as [SettingName, unknown][]) {
    policy.set(name, parseValue(name, value, placeOf(['policy', name])))
  }
  return { policy, jobs: written.jobs ?? {} }
}

function offsetOf(root: Node, path: string[]): number {
  let node = root
  for (const step of path) node = findNodeAtLocation(node, [node.type === 'array' ? Number(step) : step]) ?? node
  return (node.parent?.type === 'property' ? node.parent : node).offset
}

function shapeError(errors: ErrorObject[], placeOf: (path: string[]) => string): CcgError {
  // A mistyped key also shows as a missing one; the typo is the cause.
  const error = errors.find(({ keyword }) => keyword === 'additionalProperties') ?? (errors[0] as ErrorObject)
  const path = error.instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
  const key: string | undefined = error.params.additionalProperty
  if (key === undefined) {
    const choices: unknown[] | undefined = error.params.allowedValues
    const problem = choices ? `must be one of ${choices.join(', ')}` : error.message
    return new CcgError('usage', `${placeOf(path)}: ${path.join('.') || 'the file'} ${problem}.`)
  }
  const place = placeOf([...path, key])
  if (isSettingName(key) && path[0] === 'policy') {
    const hint = `Remove it there, and set it for yourself: ccg config set ${key} VALUE`
    return new CcgError('usage', `${place}: ${key} is a personal setting; a repository's files cannot set it.`, hint)
  }
  const valid = Object.keys(error.parentSchema?.properties ?? {})
  const [hint = `Valid keys: ${valid.join(', ')}`] = didYouMean(key, valid)
  return new CcgError('usage', `${place}: unknown key "${key}"${path.length ? ` in ${path.join('.')}` : ''}.`, hint)
}
