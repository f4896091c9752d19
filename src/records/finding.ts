/** Worst first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const
export type Severity = (typeof SEVERITIES)[number]

export interface Finding {
  /** Stays the same when the lines around it move, so that a dismissal holds. */
  id: string
  file: string
  /** In the new version of the file; 1 when the finding is about the whole file. */
  line: number
  severity: Severity
  /** `rule:<name>` for a built-in rule, `model:<id>` for a model. */
  source: string
  title: string
  /** Why it matters and the way forward. Never holds a whole secret. */
  detail: string
  /** Present on a model's finding: how the models stand on it. */
  consensus?: Consensus
}

export interface Consensus {
  kind: 'AGREEMENT' | 'DIVERGENCE' | 'BLINDSPOT'
  /** Only a confirmed finding can block. */
  standing: 'confirmed' | 'disputed' | 'unverified'
  positions: { model: string; severity?: Severity; text: string }[]
  /** The code that the finding is about. */
  quote: string
}

export const bySeverity = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  Number(a.file > b.file) - Number(a.file < b.file) ||
  a.line - b.line
