import type { AgentRecord, FileSpan } from '../records/agent.ts'
import type { Ledger } from './ledger.ts'

export interface RecordedRequest {
  prompt: AgentRecord & { type: 'prompt' }
  /** Oldest first. */
  edits: { ts: string; files: FileSpan[] }[]
  /** The time of its last event of any kind. */
  lastTs: string
}

const SQL = `
  SELECT data,
    (SELECT json_group_array(json(data) ORDER BY ts) FROM agent_events WHERE request = prompt.id AND +type = 'edit') AS edits,
    (SELECT max(ts) FROM agent_events WHERE request = prompt.id) AS lastTs
  FROM agent_events AS prompt WHERE type = 'prompt' ORDER BY ts DESC LIMIT ?`

/** The latest requests to agents, oldest first, each with its edits. */
export const recordedRequests = (ledger: Ledger, limit: number): RecordedRequest[] =>
  ledger
    .prepare<[number], { data: string; edits: string; lastTs: string }>(SQL)
    .all(limit)
    .map(({ data, edits, lastTs }) => ({ prompt: JSON.parse(data), edits: JSON.parse(edits), lastTs }))
    .reverse()
