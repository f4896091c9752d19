import { isAbsolute } from 'node:path'
import { spool } from '../../ledger/spool.ts'
import type { AgentFact, AgentRecord } from '../../records/agent.ts'
import { stamp } from '../../records/stamp.ts'
import type { HookCall } from './event.ts'
import type { Request } from './session.ts'

/** Puts a fact on record. It waits in the spool until the ledger is next opened. */
export function note({ event, repo, session }: HookCall, fact: AgentFact): AgentRecord {
  const { id, ts } = stamp()
  const request = fact.type === 'prompt' ? id : session.get<Request>('request')?.id
  const record = { id, ts, agent: event.agent, session: session.id, request, ...fact }
  spool(repo, { kind: 'agent', record })
  return record
}

/** Records which of the repository's files a tool read or edited. */
export async function noteFiles(call: HookCall): Promise<undefined> {
  const { tool } = call.event
  if (!tool) return
  const named = tool.kind === 'shell' ? (await import('./shell-reads.ts')).filesPrinted(call, tool.text) : tool.files
  const files = named.filter(({ path }) => !isAbsolute(path))
  if (files.length > 0) note(call, { type: tool.kind === 'edit' ? 'edit' : 'read', tool: tool.name, files })
}
