import type { Workspace } from '../../../config/load.ts'
import type { Finding } from '../../../records/finding.ts'
import type { Review } from '../../../records/review.ts'
import type { Target } from '../../../review/target.ts'
import { placeOf } from '../../../review/wording.ts'
import type { GateResult, Task } from '../task.ts'

/** What a gate examines. */
export interface Subject {
  workspace: Workspace
  task: Task
  change: Target
  /** The built-in review of the change, made once for all gates. */
  rules(): Promise<Review>
}

export type Ruling = Omit<GateResult, 'tree'>
export type Gate = (subject: Subject) => Promise<Ruling>

export const notChecked = (summary: string): Ruling => ({ state: 'not-checked', summary, details: [] })

export const findingLine = (finding: Finding): string =>
  `${placeOf(finding)} (${finding.severity}) ${finding.title}. ${finding.detail} [${finding.id}]`
