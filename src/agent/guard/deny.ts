import { resolve } from 'node:path'
import type { HookCall, Outcome } from '../hook/event.ts'
import { editBypass } from './own-files.ts'

const ADVICE = 'Fix what the guard reports instead. If you think that it is wrong, stop and tell the user why.'

/** Denies a tool call that would get round the guard. */
export async function denyBypass(call: HookCall): Promise<Outcome | undefined> {
  const { event, repo } = call
  const { tool } = event
  if (tool?.kind !== 'shell' && tool?.kind !== 'edit') return undefined
  const cwd = resolve(event.cwd, String(tool.input.dir_path ?? tool.input.workdir ?? ''))
  const reason =
    tool.kind === 'edit'
      ? await editBypass(repo, tool)
      : await (await import('./script.ts')).scriptBypass(repo, tool.text, cwd)
  if (!reason) return undefined
  try {
    // A reason names a key or a file of the guard's, never a value from the command.
    const { note } = await import('../hook/journal.ts')
    note(call, { type: 'denied', tool: tool.name, reason })
  } catch {
    // The denial holds without its record.
  }
  return { block: `ccg-hooks denied this call: ${reason}. ${ADVICE}` }
}
