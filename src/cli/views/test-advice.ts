import type { TestAdvice, TestCommand } from '../../codemap/changes/report.ts'
import type { TestRun } from '../../codemap/testing/run.ts'
import { cyan, dim, green, red, yellow } from '../../terminal/colour.ts'
import { terminalWidth, truncate, wrap } from '../../terminal/layout.ts'
import { safe } from '../../terminal/safe.ts'
import { plural } from '../../text.ts'
import { notCheckedLines } from './dependencies.ts'
import { capped, placeText, section } from './sections.ts'

const RESULTS: Record<TestRun['result'], string> = {
  passed: green('✔ passed'),
  failed: red('✖ failed'),
  'timed-out': yellow('! ran out of time (CCG_TEST_TIMEOUT)'),
  'not-run': yellow('! not run'),
}

/** Never wrapped, so that it can be copied. */
export const commandLine = ({ shown }: TestCommand): string => `  ${dim('$')} ${safe(shown)}`

export function testAdviceView({ selected, fullSuite, commands, withoutCommand }: TestAdvice, most: number): string[] {
  const howTo = [
    ...commands.map(commandLine),
    ...capped(withoutCommand, most, (path) => wrap(yellow(`no runner was found for ${safe(path)}`), '  ')),
  ]
  if (fullSuite.length > 0) {
    const none = howTo.length === 0 ? wrap(yellow('no tests with a known runner were found'), '  ') : []
    const reasons = capped(fullSuite, most, (reason) => wrap(safe(reason), '  · '))
    return section('Run the full suite', [...reasons, ...howTo, ...none])
  }
  if (selected.length === 0) return ['', ...wrap('No test needs to run.')]
  const tests = capped(selected, most, (test) => wrap(test.name ? placeText(test) : cyan(safe(test.path)), '  '))
  return section(`Tests to run, in ${plural(new Set(selected.map(({ path }) => path)).size, 'file')}`, [
    ...tests,
    ...howTo,
  ])
}

export function testRunsView(runs: TestRun[], lacksRunner: boolean): string[] {
  const lines = runs.map(({ result, command, ms, output }) => {
    const detail = result === 'not-run' ? safe(output) : `${(ms / 1000).toFixed(1)} s`
    return truncate(`${RESULTS[result]}  ${detail}  ${dim(safe(command))}`, terminalWidth())
  })
  return ['', ...lines, ...(lacksRunner ? notCheckedLines('some of the advised tests have no known runner.') : [])]
}
