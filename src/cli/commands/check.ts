import { writeFileSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { CcgError, EXIT, type ExitCode, messageOf } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { didYouMean } from '../../nearest.ts'
import { type CheckReport, checkBranch } from '../../push/check/check.ts'
import { print } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { warn } from '../report-error.ts'
import { CHECK_FORMATS } from '../views/check.ts'

type Format = (report: CheckReport) => string

export async function run({ flag, option, options }: Invocation): Promise<ExitCode> {
  if (flag('json') && (option('format') ?? 'json') !== 'json') {
    throw new CcgError('usage', 'Choose one of --json and --format.', 'To get both: --output json=FILE')
  }
  const usual = process.env.GITHUB_ACTIONS === 'true' ? 'github' : 'text'
  const format = formatNamed(flag('json') ? 'json' : (option('format') ?? usual))
  const outputs = options('output').map(parseOutput)

  const report = await checkBranch(openRepo(), option('base'))
  print(format(report))
  warn(...(report.review.models?.warnings ?? []), ...report.warnings)
  for (const output of outputs) save(output.file, output.format(report))
  return report.passed ? EXIT.pass : EXIT.blocked
}

function formatNamed(name: string): Format {
  const format = CHECK_FORMATS.get(name.toLowerCase())
  if (format) return format
  const names = [...CHECK_FORMATS.keys()]
  throw new CcgError('usage', `Unknown format "${name}".`, ...didYouMean(name, names), `Formats: ${names.join(', ')}`)
}

function parseOutput(text: string): { format: Format; file: string } {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(text) ?? []
  if (name && file) return { format: formatNamed(name), file }
  throw new CcgError('usage', `--output takes FORMAT=FILE, but got "${text}".`, 'For example: --output sarif=ccg.sarif')
}

// Written in place, since the file may be a pipe or one that the CI runner already holds.
function save(file: string, text: string): void {
  try {
    writeFileSync(file, `${stripVTControlCharacters(text)}\n`)
  } catch (error) {
    throw new CcgError('failed', `Could not write ${file}: ${messageOf(error)}`)
  }
}
