import { resolve } from 'node:path'
import type { HookCall, Outcome } from '../hook/event.ts'
import { deny } from './denial.ts'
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
  return reason ? deny(call, { reason, advice: ADVICE }) : undefined
}
