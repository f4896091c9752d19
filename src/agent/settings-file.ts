import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import { CcgError } from '../errors.ts'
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

export const isOurs = ({ command }: { command?: string }): boolean => command?.includes(SHIM) ?? false

/** JSON as people write it. A fault is named by its line alone, since these files hold tokens. */
export function parseLenientJson(text: string, file: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return value ?? {}
  const line = text.slice(0, first.offset).split('\n').length
  throw new CcgError('usage', `${file}:${line} is not valid JSON (${printParseErrorCode(first.error)}).`, MEND)
}

export function parseAgentSettings(text: string, file = 'The settings file'): AgentSettings {
  const settings = parseLenientJson(text, file)
  if (validate<AgentSettings>(settings)) return settings
  const [{ instancePath, message } = {}] = validate.errors ?? []
  throw new CcgError('usage', `${file}: ${instancePath || 'the top level'} ${message}.`, MEND)
}

const MEND = 'Correct the file, which was left as it is, and try again.'
