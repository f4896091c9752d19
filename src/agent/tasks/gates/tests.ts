import { analyseChanges } from '../../../codemap/changes/analyse.ts'
import { openMap } from '../../../codemap/open.ts'
import { fullSuiteCommands, projectFinder } from '../../../codemap/testing/commands.ts'
import type { Workspace } from '../../../config/load.ts'
import { type Chooser, NO_COMMAND, runChosenTests, triggeredBy } from '../../supervisor/tests.ts'
import type { Gate, Ruling } from './gate.ts'

const STATES = { passed: 'passed', failed: 'failed', 'not-run': 'not-checked' } as const

/** The whole suite, before anything changes. */
export const baseline: Gate = ({ workspace, change }) =>
  run(workspace, async () => {
    const map = await openMap({ ...workspace, repo: change.repo }, change.tree)
    const commands = fullSuiteCommands(map, projectFinder(map, workspace.repo.root), [])
    return commands.length > 0 ? commands : NO_COMMAND
  })

/** The tests that the change triggers. */
export const triggeredTests: Gate = async ({ workspace, change }) => {
  let untested: string[] = []
  const ruling = await run(workspace, async () => {
    const report = await analyseChanges({ ...workspace, repo: change.repo }, change)
    untested = report.untested.map(({ path, line, name }) => `${path}:${line} No test reaches ${name}.`)
    return triggeredBy(report)
  })
  return { ...ruling, details: [...ruling.details, ...untested] }
}

async function run(workspace: Workspace, choose: Chooser): Promise<Ruling> {
  const deadline = Date.now() + workspace.settings.get('CCG_TEST_TIMEOUT') * 1000
  const { status, detail, output } = await runChosenTests(workspace, choose, deadline)
  return { state: STATES[status], summary: detail.replaceAll('`', ''), details: output ? [output] : [] }
}
