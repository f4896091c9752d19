import type { HookCall, Outcome } from '../hook/event.ts'

export interface Objection {
  /** It names a key, a file or a program, never a value from the command, so it can be recorded as it is. */
  reason: string
  advice: string
}

/** Denies the tool call, and records that. */
export async function deny(call: HookCall, { reason, advice }: Objection): Promise<Outcome> {
  try {
    const { note } = await import('../hook/journal.ts')
    note(call, { type: 'denied', tool: call.event.tool?.name ?? '', reason })
  } catch {
    // The denial holds without its record.
  }
  return { block: `ccg-hooks denied this call: ${reason}. ${advice}` }
}
