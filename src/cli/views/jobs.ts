// Jobs on the terminal. Without one, it stays clear of the layout code, which is slow to load.
import { stripVTControlCharacters } from 'node:util'
import type { Job } from '../../jobs/job.ts'
import type { JobResult, Progress, RunReport } from '../../jobs/run.ts'
import { bold, dim, green, red, yellow } from '../../terminal/colour.ts'
import { say } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import { plural, shellQuote } from '../../text.ts'
import { warn } from '../report-error.ts'
import { ARROW, hint } from './hint.ts'

const MARKS: Record<JobResult['status'], string> = {
  passed: green('✔'),
  cached: green('✔'),
  skipped: dim('–'),
  blocked: yellow('–'),
  failed: red('✖'),
}
const ROOM_FOR_NAMES = 28

/** Shows a run as it goes: each job's output in one piece when it ends. `everyJob` also lists the silent ones. */
export async function showJobs(
  hook: string,
  run: (progress: Progress) => Promise<RunReport>,
  everyJob: boolean,
): Promise<RunReport> {
  const live = process.stderr.isTTY ? (await import('../../terminal/live.ts')).liveLines() : undefined
  const log = live?.log ?? say
  const report = await run({
    started({ job, files }) {
      if (job.config.interactive) log()
      else live?.set(job.name, `${safe(job.name)} ${dim(files.length > 0 ? plural(files.length, 'file') : '')}`)
    },
    ended(job, result) {
      live?.set(job.name, undefined)
      const output = job.config.quiet && result.status !== 'failed' ? [] : outputLines(result.output)
      const advice = result.status === 'failed' && job.config.hint ? [`${ARROW}${safe(job.config.hint)}`] : []
      const worthALine = everyJob || output.length > 0 || ['failed', 'blocked'].includes(result.status)
      if (worthALine) log(heading(result), ...output, ...advice)
    },
  }).finally(() => live?.stop())
  warn(...report.notes)
  say(...summary(hook, report))
  return report
}

export const unapprovedNotice = (hook: string, jobs: Job[]): string[] => [
  `ccg ${yellow(`! ${bold(hook)}`)} ${dim('· not run: these jobs are new to this clone')}`,
  ...jobs.map(({ name, config }) => `  ${safe(name)}: ${safe(config.run ?? config.check ?? '')}`),
  hint(`To approve and run them: ccg run ${hook}`),
]

function heading({ name, status, reason, files, milliseconds }: JobResult): string {
  const ran = status === 'passed' || status === 'failed'
  const facts = [
    status === 'cached' && 'passed before',
    reason && (ran ? safe(reason) : `${status === 'skipped' ? 'skipped' : 'not run'}: ${safe(reason)}`),
    ran && files > 0 && plural(files, 'file'),
    ran && `${(milliseconds / 1000).toFixed(1)} s`,
  ]
  return `${MARKS[status]} ${bold(safe(name))} ${dim(`· ${facts.filter(Boolean).join(' · ')}`)}`
}

function outputLines(output: string): string[] {
  const text = stripVTControlCharacters(output)
    .replace(/^\s*\n/, '')
    .trimEnd()
  // Of a progress bar that redraws its line, the last state is enough.
  return text
    ? text.split(/(?<!\r)\r*\n/).map((line) => `  ${safe(line.slice(line.lastIndexOf('\r') + 1))}`.trimEnd())
    : []
}

function summary(hook: string, { passed, interrupted, jobs, fixed, staged }: RunReport): string[] {
  const named = (status: JobResult['status']): string[] =>
    jobs.flatMap((job) => (job.status === status ? safe(job.name) : []))
  const line = (badge: string, ...facts: (string | false)[]): string =>
    `ccg ${badge} ${dim(`· ${facts.filter(Boolean).join(' · ')}`)}`
  const undone = staged ? fixed.length : 0
  const asBefore = undone > 0 && `fixes to ${plural(undone, 'file')} undone`
  if (interrupted) return [line(red(`✖ ${bold(hook)}`), 'interrupted', asBefore)]
  if (!passed) {
    const failed = named('failed')
    return [
      line(red(`✖ ${bold(hook)}`), `${failed.join(', ')} failed`, asBefore),
      ...(hook.startsWith('post-')
        ? []
        : [`${ARROW}To go on without it, once: CCG_SKIP=${shellQuote(failed.join(','))}`]),
    ]
  }
  const [ran, cached] = [named('passed').length, named('cached').length]
  if (ran + cached === 0) return []
  const names = safe(fixed.join(', '))
  const which = names.length > ROOM_FOR_NAMES ? plural(fixed.length, 'file') : names
  return [
    line(
      green(`✔ ${bold(hook)}`),
      `${plural(ran + cached, 'job')} passed${cached > 0 ? ` (${cached} cached)` : ''}`,
      fixed.length > 0 && `${staged ? 'fixed and staged' : 'fixed'} ${which}`,
    ),
  ]
}
