// The tools of all three agents, as one kind of call.
import type { FileSpan } from '../../records/agent.ts'
import type { ToolCall } from './event.ts'
import { ownTools } from './own-tools.ts'

type Lines = NonNullable<FileSpan['lines']>

/** What the tools that we know put in their answers. */
export interface ToolResponse {
  file?: { startLine?: number; numLines?: number }
  structuredPatch?: { newStart: number; lines: string[] }[]
  returnDisplay?: { fileDiff?: string }
}

const EDITORS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit', 'apply_patch', 'replace', 'write_file']

const KINDS: Record<Exclude<ToolCall['kind'], 'other'>, string[]> = {
  shell: ['Bash', 'Monitor', 'run_shell_command'],
  read: ['Read', 'read_file', ...ownTools('file')],
  edit: [...EDITORS, ...ownTools('edit_apply', 'edit_revert')],
  // The last two schedule a prompt, which later arrives as if the user had typed it.
  subagent: ['Agent', 'Task', 'spawn_agent', 'invoke_agent', 'CronCreate', 'ScheduleWakeup'],
}

/** A hook matcher for the tools of these kinds. */
export const matcherOf = (kinds: (keyof typeof KINDS)[]): string =>
  `^(${kinds.flatMap((kind) => KINDS[kind]).join('|')})$`

/** Paths are left as the agent gave them. */
export function readToolCall(name: string, input: Record<string, unknown>, response?: ToolResponse): ToolCall {
  const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((key) => KINDS[key].includes(name)) ?? 'other'
  const text = firstText(input.command, input.prompt, input.message) ?? ''
  const path = firstText(input.file_path, input.notebook_path)
  const lines = kind === 'read' ? linesRead(input, response) : linesEdited(response)
  const patched = kind === 'edit' ? [...text.matchAll(/^\*\*\* (?:\w+ File|Move to): (.+?)\r?$/gm)] : []
  const files = path
    ? [{ path, ...(lines.length > 0 && { lines }) }]
    : patched.map(([, file = '']) => ({ path: file.trim() }))
  return { name, kind, text, files, input }
}

const firstText = (...values: unknown[]): string | undefined => values.find((value) => typeof value === 'string')

function linesRead(input: Record<string, unknown>, response?: ToolResponse): Lines {
  const { startLine, numLines } = response?.file ?? {}
  if (startLine && numLines) return [[startLine, startLine + numLines - 1]]
  return input.end_line ? [[Number(input.start_line ?? 1), Number(input.end_line)]] : []
}

function linesEdited(response?: ToolResponse): Lines {
  const hunks =
    response?.structuredPatch ??
    (response?.returnDisplay?.fileDiff ?? '')
      .split(/^@@ -\S+ \+/m)
      .slice(1)
      .map((hunk) => ({ newStart: Number.parseInt(hunk, 10), lines: hunk.split('\n').slice(1) }))
  return hunks.map(({ newStart, lines }) => {
    const kept = lines.filter((line) => /^[ +]/.test(line))
    const first = lines.findIndex((line) => /^[+-]/.test(line))
    const last = kept.findLastIndex((line) => line.startsWith('+'))
    return [newStart + first, newStart + Math.max(first, last)]
  })
}
