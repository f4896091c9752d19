/** The table for each kind of record. A row is the record as JSON, under its id and time. */
export const TABLES = {
  review: 'reviews',
  bypass: 'bypasses',
  dismissal: 'dismissals',
  'model-call': 'model_calls',
  merge: 'merges',
  resolution: 'resolutions',
  push: 'pushes',
  agent: 'agent_events',
} as const

export type RecordKind = keyof typeof TABLES

export interface Entry<Data = object> {
  kind: RecordKind
  record: Data & { id: string; ts: string }
}
