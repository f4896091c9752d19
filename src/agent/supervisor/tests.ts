import { analyseChanges } from '../../codemap/changes/analyse.ts'
import type { TestCommand } from '../../codemap/changes/report.ts'
import { runTests } from '../../codemap/testing/run.ts'
import type { Workspace } from '../../config/load.ts'
import { messageOf } from '../../errors.ts'
import { toolPath } from '../../jobs/environment.ts'
import { scrub } from '../../providers/scrub.ts'
import type { TestRun } from '../../records/agent.ts'
import type { Work } from './work.ts'

export interface Tested extends TestRun {
  /** The end of what a run that did not pass printed, redacted. */
  output?: string
}

const LONGEST_DETAIL = 500
const LONGEST_OUTPUT = 5000

/** Runs the tests that the work calls for. `deadline` is a time in milliseconds. */
export async function testWork(workspace: Workspace, work: Work, deadline: number): Promise<Tested> {
  const { repo, settings } = workspace
  const commands = await commandsFor(workspace, work).catch((error) => `none could be chosen: ${messageOf(error)}`)
  if (typeof commands === 'string') return { status: 'not-run', detail: commands }

  // CI keeps runners out of watch mode. An agent that a test starts must not be supervised in turn.
  const env = { ...repo.env, PATH: toolPath(repo, ''), CI: 'true', CCG_SUPERVISING: '1' }
  const runs = await runTests({ ...repo, env }, commands, { seconds: (deadline - Date.now()) / 1000 })
  const worst = runs.find(({ result }) => result === 'failed') ?? runs.find(({ result }) => result !== 'passed')
  const named = (worst ? [worst] : runs).map(({ command }) => `\`${command}\``).join(', ')
  const detail = scrub(settings, named).slice(0, LONGEST_DETAIL)
  if (!worst) return { status: 'passed', detail }

  const output = scrub(settings, worst.output).slice(-LONGEST_OUTPUT).trim()
  if (worst.result === 'failed') return { status: 'failed', detail, output }
  return { status: 'not-run', detail: `${detail}: ${worst.result === 'timed-out' ? 'timed out' : output}`, output }
}

/** The commands, or why there are none. */
async function commandsFor({ settings }: Workspace, { paths, whole }: Work): Promise<TestCommand[] | string> {
  const line = settings.get('CCG_SUPERVISOR_TEST')
  if (paths.size === 0) return 'no file changed'
  if (line === 'none') return 'CCG_SUPERVISOR_TEST is none'
  if (line) return [{ cwd: '', argv: ['sh', '-c', line], shown: line, whole: true }]
  const { tests } = await analyseChanges({ repo: whole.repo, settings }, whole)
  if (tests.commands.length > 0) return tests.commands
  const needsRunner = tests.withoutCommand.length > 0 || tests.fullSuite.length > 0
  return needsRunner ? 'no test command is known; set CCG_SUPERVISOR_TEST' : 'the change reaches no test'
}
