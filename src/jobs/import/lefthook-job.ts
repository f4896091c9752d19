import { posix } from 'node:path'
import { isTable } from '../../collections.ts'
import { type JobConfig, type JobHook, OPERATIONS } from '../../config/jobs-shape.ts'
import { shellQuote } from '../../text.ts'
import { parseCommand } from '../command.ts'
import { asList } from '../job.ts'
import type { Table } from './read.ts'

export interface Scope {
  hook: JobHook
  place: string
  /** The whole file. */
  config: Table
  /** The hook's section and the groups around the job, whose options it inherits. */
  outer: Table[]
}

type LeaveOut = (what: string) => void

const JOB_KEYS =
  /^(?:name|run|script|runner|args|glob|exclude|root|files|env|tags|skip|only|stage_fixed|fail_text|interactive|use_stdin|priority|timeout)$/
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 }

/** One lefthook command, script or job. Undefined when it cannot be run at all. */
export function convertJob(scope: Scope, job: Table, leaveOut: LeaveOut): JobConfig | undefined {
  const levels = [...scope.outer, job]
  const all = (key: string): unknown[] => levels.flatMap((level) => asList(level[key] ?? undefined))
  const nearest = (key: string): string | undefined => all(key).map(String).at(-1) || undefined
  for (const key of Object.keys(job)) if (!JOB_KEYS.test(key)) leaveOut(`"${key}" has no counterpart`)

  const root = posix.normalize(`./${nearest('root') ?? ''}/`).replace(/^\.\/$/, '')
  const written = commandOf(scope, job, root)
  const run = written
    .replace(/(?<!\$)\{(?:staged|push|all)_files\}/g, '{files}')
    .replace(/(?<![$\])])\{0\}/g, '{args}')
    .replace(/"(?:\\.|[^"\\])*"/g, (quoted) => quoted.replace(/(?<![$\])])\{([1-3])\}/g, '$${CCG_ARG_$1}'))
  const { problem, script } = parseCommand(run)
  if (!run || problem || /(?<![$\])])\{(?:args|cmd|[1-3]|lefthook_job_name)\}/.test(script)) {
    leaveOut(
      `the whole job, as it ${problem ?? (run ? 'has a template inside quotes; write "$1" for {1}' : 'has no command')}`,
    )
    return undefined
  }

  const globs = (values: unknown[]): string[] => values.map((glob) => convertGlob(scope, String(glob), root))
  const excluded = all('exclude').filter((value) => {
    const isPattern = /[\\^$|]|\.[*+]\)?$/.test(String(value)) && !/^\*|\/\*/.test(String(value))
    if (isPattern) leaveOut(`"exclude" is the regular expression ${value}; write it as globs`)
    return !isPattern
  })
  const tags = all('tags').map(String)
  const env = Object.assign({}, ...all('env'))
  const conditions = convertConditions(all('skip'), all('only'), leaveOut)
  return {
    run,
    include: globs(all('glob')),
    exclude: globs(excluded),
    filesFrom: listCommand(scope.hook, written, nearest('files')),
    cwd: root.slice(0, -1) || undefined,
    env: Object.keys(env).length > 0 ? env : undefined,
    fix: job.stage_fixed === true || undefined,
    timeout: seconds(nearest('timeout')),
    tags,
    interactive: job.interactive === true || undefined,
    hint: nearest('fail_text'),
    ...conditions,
    ...(all('exclude_tags').some((tag) => tag === job.name || tags.includes(String(tag))) && { skip: true }),
  }
}

function commandOf({ hook, config }: Scope, job: Table, root: string): string {
  const script = job.script ? posix.join(String(config.source_dir ?? '.lefthook'), hook, String(job.script)) : undefined
  const words = script
    ? [job.runner, shellQuote(posix.relative(root, script).replace(/^(?!\.)/, './')), job.args ?? '{0}']
    : [job.run, job.args]
  const templates = new Map(Object.entries(isTable(config.templates) ? config.templates : {}))
  const command = words.filter((word) => word !== undefined && word !== null).join(' ')
  return command
    .replace(/\{([\w-]+)\}/g, (whole, name) => (templates.has(name) ? String(templates.get(name) ?? '') : whole))
    .trim()
}

function listCommand(hook: JobHook, run: string, files: string | undefined): string | undefined {
  if (run.includes('{all_files}')) return 'git ls-files -z'
  if (run.includes('{staged_files}'))
    return hook === 'pre-commit' ? undefined : 'git diff --cached --name-only --relative -z'
  return run.includes('{push_files}') ? undefined : files?.replace(/^git diff /, 'git diff --relative ')
}

// lefthook's globs start at the top of the work tree, whatever the root, and by default their `*` crosses folders.
function convertGlob({ config }: Scope, glob: string, root: string): string {
  const inside = glob.startsWith(root) ? glob.slice(root.length) : glob
  const anchored = inside.includes('/') ? inside : `./${inside}`
  if (config.glob_matcher === 'doublestar') return anchored
  if (inside.startsWith('*') && !inside.includes('/')) return inside.replace(/^\*+/, '*')
  return anchored.replace(/(?<=^|\/)(?<!\*\*\/)(?!\*\*(?:\/|$))\*+/g, '**/*')
}

function convertConditions(skip: unknown[], only: unknown[], leaveOut: LeaveOut): JobConfig {
  const values = (list: unknown[], key: string): string[] =>
    list.filter(isTable).flatMap((item) => (item[key] === undefined ? [] : String(item[key])))
  const skipDuring = OPERATIONS.filter((operation) => skip.includes(operation))
  for (const word of skip) {
    if (typeof word === 'string' && !skipDuring.some((known) => known === word))
      leaveOut(`"skip: ${word}" has no counterpart`)
  }
  for (const word of only)
    if (typeof word === 'string') leaveOut(`"only: ${word}" has no counterpart, so the job is switched off`)
  const required = values(only, 'run')
  const tests = [...values(skip, 'run'), ...(required.length > 0 ? [`! (${required.join(' || ')})`] : [])]
  return {
    skip: skip.includes(true) || only.some((word) => typeof word === 'string') || undefined,
    skipDuring,
    skipBranches: values(skip, 'ref'),
    onlyBranches: values(only, 'ref'),
    skipIf: (tests.length > 1 ? tests.map((test) => `(${test.trim()})`).join(' || ') : tests[0]) || undefined,
  }
}

function seconds(duration: string | undefined): number | undefined {
  const parts = [...(duration ?? '').matchAll(/([\d.]+)(ms|s|m|h)?/g)]
  return parts.reduce((sum, [, amount, unit = 's']) => sum + Number(amount) * (SECONDS[unit] ?? 1), 0) || undefined
}
