export type AgentName = 'claude' | 'codex' | 'gemini'

/** A file, from the root of the work tree; absolute when it lies outside. */
export interface FileSpan {
  path: string
  /** First and last line of each part, when the tool says. */
  lines?: [first: number, last: number][]
}

/** `unreviewed`: no check objected, but no model judged the request. `gave-up`: rounds or progress ran out. */
export type StopOutcome = 'accepted' | 'sent-back' | 'question' | 'unreviewed' | 'gave-up'

export interface TestRun {
  status: 'passed' | 'failed' | 'not-run'
  /** The commands that ran, or why none did. */
  detail: string
}

/** What happened in an agent's session. All text is redacted. */
export type AgentFact =
  | { type: 'prompt'; text: string; head?: string }
  | { type: 'read' | 'edit'; tool: string; files: FileSpan[] }
  | { type: 'denied'; tool: string; reason: string }
  | {
      type: 'stop'
      outcome: StopOutcome
      round: number
      reason: string
      review?: string
      tests?: TestRun
      judge?: string
    }

export type AgentRecord = AgentFact & {
  id: string
  ts: string
  agent: AgentName
  session: string
  /** The id of the `prompt` record that this happened under. */
  request?: string
}
