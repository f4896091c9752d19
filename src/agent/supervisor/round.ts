import type { Settings, Workspace } from '../../config/load.ts'
import { scrub } from '../../providers/scrub.ts'
import type { StopOutcome, TestRun } from '../../records/agent.ts'
import type { HookCall } from '../hook/event.ts'
import type { Evidence } from './brief.ts'
import { listFindings, reviewWork } from './findings.ts'
import { judgeWork } from './judge.ts'
import { testWork } from './tests.ts'

export interface Ruling {
  outcome: StopOutcome
  /** Redacted. */
  reason: string
  review?: string
  tests?: TestRun
  judge?: string
}

const OUTCOMES = { done: 'accepted', question: 'question', unfinished: 'sent-back', none: 'unreviewed' } as const
// The rest of the round is kept for the judge.
const TESTS_END_AT = 0.8
const LONGEST_FEEDBACK = 4000

/** One round: the review and the tests, then, if neither objects, a model. */
export async function checkWork(
  { repo, settings }: Workspace,
  call: HookCall,
  evidence: Omit<Evidence, 'findings' | 'tests'>,
): Promise<Ruling> {
  const [start, length] = [Date.now(), settings.get('CCG_SUPERVISOR_TIMEOUT') * 1000]
  const testsEnd = start + length * TESTS_END_AT
  const { review, blocking, others } = await reviewWork({ repo, settings: endingBy(settings, testsEnd) }, evidence.work)
  const tested = await testWork({ repo, settings }, evidence.work, testsEnd)
  const known = { review, tests: { status: tested.status, detail: tested.detail } }

  const objections = [
    blocking.length > 0 && `The review found what a commit would be blocked for:\n${listFindings(blocking)}`,
    tested.status === 'failed' && `Tests fail: ${tested.detail}\n${tested.output}`,
  ].filter(Boolean)
  if (objections.length > 0) return { ...known, outcome: 'sent-back', reason: objections.join('\n\n') }

  const workspace = { repo, settings: endingBy(settings, start + length) }
  const { verdict, feedback, judge } = await judgeWork(workspace, call, {
    ...evidence,
    findings: others,
    tests: tested,
  })
  return { ...known, judge, outcome: OUTCOMES[verdict], reason: scrub(settings, feedback).slice(0, LONGEST_FEEDBACK) }
}

/** The same settings, with a CCG_DEADLINE that never reaches past `end`. */
function endingBy(settings: Settings, end: number): Settings {
  const deadline = (): number => Math.max(Math.min(settings.get('CCG_DEADLINE'), (end - Date.now()) / 1000), 0)
  return {
    ...settings,
    get: ((name) => (name === 'CCG_DEADLINE' ? deadline() : settings.get(name))) as Settings['get'],
  }
}
