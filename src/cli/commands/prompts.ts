import { type LinkedFile, type LinkedRequest, linkRequests } from '../../agent/tasks/prompts.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import { openRepo } from '../../git/repo.ts'
import { shortId } from '../../push/wording.ts'
import { bold, cyan, dim, green, yellow } from '../../terminal/colour.ts'
import { terminalWidth, truncate, wrap } from '../../terminal/layout.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'
import { limitOf } from '../options.ts'
import { pathInRepo } from '../paths.ts'
import { localTime } from '../views/time.ts'

const [MOST_FILES, MOST_SPANS, LINES_OF_TEXT] = [12, 4, 3]
const LEGEND =
  'exact: an edit tool reported it. inferred: it changed meanwhile. Commits are always inferred, by file and time.'

export function run(invocation: Invocation): ExitCode {
  const { args, flag, option } = invocation
  const [typed] = args
  const repo = openRepo()
  const limit = limitOf(invocation)
  const requests = linkRequests(repo, { path: typed && pathInRepo(repo, typed), base: option('base'), limit })
  if (flag('json')) printJson(requests)
  else if (requests.length > 0) print(...requests.flatMap(requestView), ...wrap(dim(LEGEND)))
  else print('No recorded request is linked to a change here.', dim('To record them: ccg install --agent NAME'))
  return EXIT.pass
}

function requestView({ ts, agent, text, follows, files }: LinkedRequest): string[] {
  const gist = truncate(
    safe((follows ?? text).slice(0, 1000).replace(/\s+/g, ' ')),
    (terminalWidth() - 8) * LINES_OF_TEXT,
  )
  const more = files.length > MOST_FILES ? [dim(`  and ${files.length - MOST_FILES} more; --json has them all`)] : []
  return [
    dim(`${localTime(ts)} ${agent}${follows ? `, on "${safe(text)}"` : ''}`),
    ...wrap(bold(gist)),
    ...files.slice(0, MOST_FILES).flatMap(fileView),
    ...more,
    '',
  ]
}

function fileView({ path, lines = [], link, commit }: LinkedFile): string[] {
  const spans = [...new Set(lines.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`)))]
  const at = spans.length > 0 ? `:${spans.slice(0, MOST_SPANS).join(',')}${spans.length > MOST_SPANS ? ',…' : ''}` : ''
  const landed = commit ? `${shortId(commit.id)} ${safe(commit.subject)}` : 'not committed'
  return wrap(`${cyan(safe(path))}${at}  ${dim(landed)}`, `  ${link === 'exact' ? green('exact   ') : yellow(link)} `)
}
