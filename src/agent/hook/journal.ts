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
export function noteFiles(call: HookCall): undefined {
  const { tool } = call.event
  if (tool?.kind !== 'read' && tool?.kind !== 'edit') return
  const files = tool.files.filter(({ path }) => !isAbsolute(path))
  if (files.length > 0) note(call, { type: tool.kind, tool: tool.name, files })
}
