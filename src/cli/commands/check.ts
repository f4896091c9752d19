import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { CcgError, EXIT, type ExitCode, messageOf } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { type CheckReport, checkBranch } from '../../push/check/check.ts'
import { print } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { formatNamed, formatOf } from '../options.ts'
import { warn } from '../report-error.ts'
import { CHECK_FORMATS } from '../views/check.ts'

const FORMATS = [...CHECK_FORMATS.keys()]

export async function run(invocation: Invocation): Promise<ExitCode> {
  const { option, options } = invocation
  const format = formatOf(invocation, FORMATS, process.env.GITHUB_ACTIONS === 'true' ? 'github' : 'text')
  const outputs = options('output').map(parseOutput)
  const report = await checkBranch(openRepo(), option('base'))
  print(render(format, report))
  warn(...(report.review.models?.warnings ?? []), ...report.warnings)
  for (const output of outputs) save(output.file, render(output.format, report))
  return report.passed ? EXIT.pass : EXIT.blocked
}

const render = (format: string, report: CheckReport): string => CHECK_FORMATS.get(format)?.(report) ?? ''

function parseOutput(text: string): { format: string; file: string } {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(text) ?? []
  if (name && file) return { format: formatNamed(name, FORMATS), file }
  throw new CcgError('usage', `--output takes FORMAT=FILE, but got "${text}".`, 'For example: --output sarif=ccg.sarif')
}

// Written in place, since the file may be a pipe or one that the CI runner already holds.
function save(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, `${stripVTControlCharacters(text)}\n`)
  } catch (error) {
    throw new CcgError('failed', `Could not write ${file}: ${messageOf(error)}`)
  }
}
