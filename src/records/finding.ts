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
  /** BLINDSPOT: the other reviewer read the code and raised nothing. SINGLE-MODEL: no other reviewer read it. */
  kind: 'AGREEMENT' | 'DIVERGENCE' | 'BLINDSPOT' | 'SINGLE-MODEL'
  /** Only a confirmed finding can block. */
  standing: 'confirmed' | 'disputed' | 'unverified'
  positions: Position[]
  /** The code that the finding is about. */
  quote: string
}

export interface Position {
  model: string
  role: 'reviewer' | 'synthesiser'
  /** Absent when this model holds that there is no fault. */
  severity?: Severity
  text: string
}

/** Whether a confirmed finding of this severity blocks. */
export const isGrave = (severity: Severity): boolean => severity === 'critical' || severity === 'high'

export const worstFirst = (a: Severity, b: Severity): number => SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b)

export const bySeverity = (a: Finding, b: Finding): number =>
  worstFirst(a.severity, b.severity) || Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line
