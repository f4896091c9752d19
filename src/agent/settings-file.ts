import { type ParseError, printParseErrorCode } from 'jsonc-parser'
import { parseJsonc } from '../config/jsonc.ts'
import { CcgError } from '../errors.ts'
import type { Validator } from '../providers/reply.ts'
import { SHIM } from './agents.ts'
import { validate } from './settings-file.validate.js'

export interface HookGroup {
  matcher?: string
  hooks?: { command?: string }[]
}

/** A settings file of Claude Code, Codex or Gemini CLI. */
export interface AgentSettings {
  hooks?: Record<string, HookGroup[]>
  env?: Record<string, string>
  mcpServers?: Record<string, unknown>
  [key: string]: unknown
}

const MEND = 'Correct the file, which was left as it is, and try again.'

export const isOurs = ({ command }: { command?: string }): boolean => command?.includes(SHIM) ?? false

export const parseAgentSettings = (text: string, file = 'The settings file'): AgentSettings =>
  parseChecked(text, file, validate)

/** JSON as people write it, checked against a schema. A fault is named by its place alone: these files hold tokens. */
export function parseChecked<Value>(text: string, file: string, fits: Validator): Value {
  const errors: ParseError[] = []
  const value = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  const [broken] = errors
  if (broken) {
    const line = text.slice(0, broken.offset).split('\n').length
    throw new CcgError('usage', `${file}:${line} is not valid JSON (${printParseErrorCode(broken.error)}).`, MEND)
  }
  if (fits(value)) return value
  const [{ instancePath, message, params } = {}] = fits.errors ?? []
  const key = params?.additionalProperty ? ` (${params.additionalProperty})` : ''
  throw new CcgError('usage', `${file}: ${instancePath || 'the top level'} ${message}${key}.`, MEND)
}
