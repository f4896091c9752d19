import { analyseChanges } from '../../../codemap/changes/analyse.ts'
import type { TestCommand } from '../../../codemap/changes/report.ts'
import { openMap } from '../../../codemap/open.ts'
import { fullSuiteCommands, projectFinder } from '../../../codemap/testing/commands.ts'
import { runTests } from '../../../codemap/testing/run.ts'
import type { Workspace } from '../../../config/load.ts'
import { type Gate, notChecked, type Ruling } from './gate.ts'

const OUTPUT_SHOWN = 2500

/** The whole suite, before anything changes. */
export const baseline: Gate = ({ workspace, change }) =>
  run(workspace, async () => {
    const map = await openMap({ ...workspace, repo: change.repo }, change.tree)
    return fullSuiteCommands(map, projectFinder(map, workspace.repo.root), [])
  })

/** The tests that the change triggers. */
export const change: Gate = async ({ workspace, change }) => {
  const untested: string[] = []
  const ruling = await run(workspace, async () => {
    const report = await analyseChanges({ ...workspace, repo: change.repo }, change)
    untested.push(...report.untested.map(({ path, line, name }) => `${path}:${line} No test reaches ${name}.`))
    return report.tests.commands
  })
  return { ...ruling, details: [...ruling.details, ...untested] }
}

async function run({ repo, settings }: Workspace, find: () => Promise<TestCommand[]>): Promise<Ruling> {
  const line = settings.get('CCG_SUPERVISOR_TEST')
  if (line === 'none') return notChecked('CCG_SUPERVISOR_TEST is none')
  const commands = line ? [{ cwd: '', argv: ['sh', '-c', line], shown: line, whole: true }] : await find()
  if (commands.length === 0) return notChecked('no test was found; CCG_SUPERVISOR_TEST names a command')

  // CI keeps runners out of watch mode.
  const unattended = { ...repo, env: { ...repo.env, CI: 'true' } }
  const runs = await runTests(unattended, commands, { seconds: settings.get('CCG_TEST_TIMEOUT') })
  const summary = runs.map(({ command, result }) => `${command}: ${result}`).join('; ')
  const open = runs.filter(({ result }) => result !== 'passed')
  const state =
    open.length === 0 ? 'passed' : open.every(({ result }) => result === 'not-run') ? 'not-checked' : 'failed'
  return { state, summary, details: open.map(({ output }) => output.slice(-OUTPUT_SHOWN).trim()).filter(Boolean) }
}
