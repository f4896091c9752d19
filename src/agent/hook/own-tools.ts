// Our own MCP tools as a hook sees them. An apply names only a change, so its files are read from that record.
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { worktreeState } from '../../git/state-paths.ts'
import type { FileSpan } from '../../records/agent.ts'
import { CHANGE_ID, EDITS_FOLDER, type StagedChange } from '../../records/edit.ts'
import type { ToolCall } from './event.ts'

/** What the agents call these tools: Gemini CLI joins the parts with one underscore. */
export const ownTools = (...names: string[]): string[] =>
  names.flatMap((name) => [`mcp__ccg__${name}`, `mcp_ccg_${name}`])

export const isOwnTool = ({ name, kind }: ToolCall): boolean => kind !== 'other' && /^mcp__?ccg_/.test(name)

/** Paths count from the root. */
export function filesOfOwnTool(repo: Repo, { name, kind, input }: ToolCall): FileSpan[] {
  if (kind === 'read') {
    const [first, last] = String(input.lines).split('-').map(Number)
    return [{ path: String(input.path), lines: first && last ? [[first, last]] : undefined }]
  }
  const id = String(input.change)
  const record = CHANGE_ID.test(id) ? readText(worktreeState(repo, EDITS_FOLDER, id)) : undefined
  const files = record ? (JSON.parse(record) as StagedChange).files : []
  return files.map(({ path, lines }) => ({ path, lines: name.endsWith('apply') ? lines : undefined }))
}
