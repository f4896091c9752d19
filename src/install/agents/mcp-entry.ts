// The entry that starts `ccg mcp`. Through the `git ccg` alias, it needs no path and no global install.
import { isDeepStrictEqual } from 'node:util'
import { parse, stringify } from 'smol-toml'
import { parseAgentSettings } from '../../agent/settings-file.ts'
import { textOf, withValue } from '../json-edits.ts'
import { withoutEmpty } from './hook-entries.ts'

const SERVER = { command: 'git', args: ['ccg', 'mcp'] }
const TABLE = `${stringify({ mcp_servers: { ccg: SERVER } }).trim()}\n`

const serverIn = (content: string): unknown => parseAgentSettings(textOf(content)).mcpServers?.ccg

/** A server of that name that the user wrote stays as it is. */
export const withServer = (content: string): string =>
  serverIn(content) ? content : withValue(content, ['mcpServers', 'ccg'], SERVER)

export const withoutServer = (content: string): string =>
  isDeepStrictEqual(serverIn(content), SERVER)
    ? withoutEmpty(withValue(content, ['mcpServers', 'ccg'], undefined), 'mcpServers')
    : content

/** Codex's TOML with our table at its end; undefined when it could not be read that way. */
export function withServerTable(content = ''): string | undefined {
  const added = content + inStyleOf(content, `${content && '\n'}${TABLE}`)
  return [content, added].find(namesServer)
}

export const withoutServerTable = (content: string): string => content.replace(inStyleOf(content, TABLE), '')

const inStyleOf = (content: string, text: string): string =>
  content.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text

function namesServer(content: string): boolean {
  try {
    return 'ccg' in Object(parse(textOf(content)).mcp_servers)
  } catch {
    return false
  }
}
