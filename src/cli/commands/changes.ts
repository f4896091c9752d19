import { analyseChanges } from '../../codemap/changes/analyse.ts'
import type { TestAdvice, TestCommand } from '../../codemap/changes/report.ts'
import type { TestRun } from '../../codemap/testing/run.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { compare } from '../../git/comparison.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { scopeOf } from '../options.ts'
import { changeReportView } from '../views/change-report.ts'
import { commandLine, testRunsView } from '../views/test-advice.ts'
import { openWorkspace } from '../workspace.ts'

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { flag } = invocation
  const workspace = await openWorkspace()
  const comparison = compare(workspace.repo, scopeOf(invocation))
  const options = { ignoreSkip: flag('ignore-skip') }
  const report = await analyseChanges({ ...workspace, repo: comparison.repo }, comparison, options)
  if (!flag('json')) print(...changeReportView(report, comparison.since, flag('all')))

  let runs: TestRun[] | undefined
  if (flag('run-tests')) {
    const { runTests } = await import('../../codemap/testing/run.ts')
    const echo = flag('json') ? undefined : (command: TestCommand): void => say('', commandLine(command))
    const seconds = workspace.settings.get('CCG_TEST_TIMEOUT')
    runs = await runTests(workspace.repo, report.tests.commands, { seconds, echo })
  }
  if (flag('json')) printJson({ base: comparison.since, ...report, runs })
  else if (runs) print(...testRunsView(runs, lacksRunner(report.tests)))

  const failed = runs?.some(({ result }) => result === 'failed')
  if (failed || (flag('fail-untested') && report.untested.length > 0)) return EXIT.blocked
  return runs && (lacksRunner(report.tests) || runs.some(({ result }) => result !== 'passed')) ? EXIT.failed : EXIT.pass
}

const lacksRunner = ({ commands, fullSuite, withoutCommand }: TestAdvice): boolean =>
  withoutCommand.length > 0 || (fullSuite.length > 0 && commands.length === 0)
