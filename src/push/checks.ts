import type { CheckResult, Readiness, Scorecard } from '../records/push.ts'
import { verdictFor } from '../review/verdict.ts'
import { plural } from '../text.ts'

/** What the checks judge. Nothing from the ledger or from notes may sway them. */
export interface Evidence extends Omit<Scorecard, 'checks' | 'readiness'> {
  conventional: boolean
  rulesOff: string[]
}

type Outcome = [result: CheckResult['result'], detail: string]

const RISK_LIMIT = 80
const TOO_MANY_FAILURES = 3

const CHECKS: Record<string, (evidence: Evidence) => Outcome> = {
  'Conventional messages': messages,
  'Tests with code': testsWithCode,
  'No sensitive files': nothingSensitive,
  'Up to date': upToDate,
  [`Risk under ${RISK_LIMIT}`]: ({ risk }) => [risk.score < RISK_LIMIT ? 'pass' : 'fail', `${risk.score} of 100`],
}

export function runChecks(evidence: Evidence): Pick<Scorecard, 'checks' | 'readiness'> {
  const checks = Object.entries(CHECKS).map(([name, check]): CheckResult => {
    const [result, detail] = check(evidence)
    return { name, result, detail }
  })
  return { checks, readiness: readiness(evidence, checks.filter(({ result }) => result === 'fail').length) }
}

/** The findings that stop a push when nobody is there to ask. */
export const blockers = ({ findings }: Pick<Scorecard, 'findings'>): Scorecard['findings'] =>
  findings.filter((finding) => verdictFor(finding) === 'fix-required')

function readiness(evidence: Evidence, failures: number): Readiness {
  if (blockers(evidence).length > 0 || failures >= TOO_MANY_FAILURES) return 'NOT RECOMMENDED'
  return failures > 0 || evidence.incomplete ? 'CAUTION' : 'READY'
}

function messages({ commits, conventional }: Evidence): Outcome {
  const count = (wanted: string): number => commits.filter(({ style }) => style === wanted).length
  const faults = counted([count('wip'), 'WIP commit'], [conventional ? count('plain') : 0, 'unconventional message'])
  if (faults) return ['fail', faults]
  if (count('conventional') > 0 && count('plain') === 0) return ['pass', 'all conventional']
  return ['skip', conventional || commits.length === 0 ? 'no messages to judge' : 'not used in this repository']
}

function testsWithCode({ files, testReach }: Evidence): Outcome {
  if (testReach && testReach !== 'not-mapped' && testReach.functions > 0) {
    const { functions, reached, perhaps } = testReach
    const detail = `tests reach ${reached}${perhaps > 0 ? ` to ${reached + perhaps}` : ''} of ${plural(functions, 'changed function')}`
    return [2 * (reached + perhaps) >= functions ? 'pass' : 'fail', detail]
  }
  const [result, detail] = testFilesWithCode(files)
  return [result, testReach === 'not-mapped' && result !== 'skip' ? `${detail} (by file: map not ready)` : detail]
}

function testFilesWithCode(files: Evidence['files']): Outcome {
  const count = (wanted: string): number => files.filter(({ category, added }) => category === wanted && added).length
  if (count('code') === 0) return ['skip', 'no code added']
  const code = plural(count('code'), 'code file')
  return count('test') > 0 ? ['pass', `${code}, ${plural(count('test'), 'test file')}`] : ['fail', `${code}, no tests`]
}

function nothingSensitive({ findings, dismissed, skipped, rulesOff }: Evidence): Outcome {
  const serious = findings.filter((finding) => verdictFor(finding) !== 'merge')
  const files = serious.filter(({ source }) => source === 'rule:sensitive-file').length
  const doubt = blockers({ findings }).length > 0 ? '' : 'possible '
  const faults = counted([files, `${doubt}sensitive file`], [serious.length - files, `${doubt}secret`])
  if (faults) return ['fail', faults]
  const off = ['sensitive-file', 'secret'].filter((rule) => rulesOff.includes(rule))
  if (off.length > 0) return ['skip', `not checked: CCG_RULES_OFF has ${off.join(', ')}`]
  const caveats = counted([dismissed.length, 'dismissed finding'], [skipped.length, 'unread file'])
  return ['pass', caveats ? `none, but for ${caveats}` : 'none, and no secrets']
}

function upToDate({ refs }: Evidence): Outcome {
  const stale = refs.find(({ state, behind }) => state === 'unfetched' || behind > 0)
  if (!stale) return ['pass', 'nothing to pull']
  const gap = stale.state === 'unfetched' ? 'unfetched commits on' : `${plural(stale.behind, 'commit')} behind`
  return ['fail', `${gap} ${stale.onto}`]
}

const counted = (...items: [count: number, noun: string][]): string =>
  items.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : [])).join(', ')
