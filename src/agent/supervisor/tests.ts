import { analyseChanges } from '../../codemap/changes/analyse.ts'
import type { ChangeReport, TestCommand } from '../../codemap/changes/report.ts'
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

export const NO_COMMAND = 'no test command is known; set CCG_SUPERVISOR_TEST'
const LONGEST_DETAIL = 500
const LONGEST_OUTPUT = 5000

/** The commands to run, or why there are none. */
export type Chooser = () => Promise<TestCommand[] | string>

/** Runs the tests that the work calls for. `deadline` is a time in milliseconds. */
export async function testWork(workspace: Workspace, { paths, whole }: Work, deadline: number): Promise<Tested> {
  if (paths.size === 0) return { status: 'not-run', detail: 'no file changed' }
  const triggered: Chooser = async () => triggeredBy(await analyseChanges({ ...workspace, repo: whole.repo }, whole))
  return runChosenTests(workspace, triggered, deadline)
}

/** Runs CCG_SUPERVISOR_TEST, or without it what `choose` gives. */
export async function runChosenTests(workspace: Workspace, choose: Chooser, deadline: number): Promise<Tested> {
  const { repo, settings } = workspace
  const commands =
    setCommand(workspace) ?? (await choose().catch((error) => `none could be chosen: ${messageOf(error)}`))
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

export function triggeredBy({ tests }: ChangeReport): TestCommand[] | string {
  if (tests.commands.length > 0) return tests.commands
  const needsRunner = tests.withoutCommand.length > 0 || tests.fullSuite.length > 0
  return needsRunner ? NO_COMMAND : 'the change reaches no test'
}

function setCommand({ settings }: Workspace): TestCommand[] | string | undefined {
  const line = settings.get('CCG_SUPERVISOR_TEST')
  if (line === 'none') return 'CCG_SUPERVISOR_TEST is none'
  return line ? [{ cwd: '', argv: ['sh', '-c', line], shown: line, whole: true }] : undefined
}
