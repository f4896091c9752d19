import { posix } from 'node:path'
import { isTable } from '../../collections.ts'
import { shellQuote } from '../../text.ts'
import { parseCommand } from '../command.ts'
import { impliesFix } from '../job.ts'
import { type Collector, toolName } from './collector.ts'
import { STAND_INS, type Table } from './read.ts'

// lint-staged stages whatever any command changes, so each counts as a fixer unless it is known only to read.
const ONLY_READS =
  /^(?:eslint|stylelint|oxlint|tsc|vue-tsc|jest|vitest|secretlint|cspell|markdownlint.*|shellcheck|flake8|mypy|pylint)$/
const ONLY_CHECKS = /\s--(?:check|list-different|noEmit)(?:\s|$)/
const ALL_STAND_INS = new RegExp(STAND_INS.map((name) => `["']?${name}["']?`).join(' '), 'g')

/** Converts the config at `path`. Files under the folders of `otherPaths` that lie deeper belong to those configs. */
export function convertLintStaged(into: Collector, path: string, config: Table, otherPaths: string[]): void {
  const folder = posix.dirname(path)
  const exclude = otherPaths
    .map((other) => posix.relative(folder, posix.dirname(other)))
    .flatMap((inner) => (inner && !inner.startsWith('..') ? `./${inner}/` : []))

  for (const [glob, tasks] of Object.entries(config)) {
    if (glob === '$schema') continue
    const place = `${path}, "${glob}"`
    if (glob.startsWith('../')) {
      into.leaveOut(place, 'a job gets only the files inside its folder')
      continue
    }
    let previous: string | undefined
    for (const task of [tasks].flat(2)) {
      const commands = commandsOf(task)
      if (!commands) into.leaveOut(place, 'this task is a function or a setting, not a plain command')
      else if (isTable(task) && task.takesFiles)
        into.leaveOut(place, 'its function became a fixed command; any choice it made among files is lost')
      for (const run of commands?.filter((command) => !/^git add( \{files\})?$/.test(command)) ?? []) {
        const tool = toolName(run)
        const fix = impliesFix(run) || !(ONLY_READS.test(tool) || ONLY_CHECKS.test(run))
        previous = into.add('pre-commit', folder === '.' ? tool : `${posix.basename(folder)}:${tool}`, {
          run,
          // lint-staged forgives braces around a single choice.
          include: glob.replace(/\{([^{},.]+)\}/g, '$1'),
          exclude,
          cwd: folder === '.' ? undefined : folder,
          fix: fix || undefined,
          after: previous,
          quiet: true,
        })
      }
    }
  }
}

function commandsOf(task: unknown): string[] | undefined {
  if (typeof task === 'string') return task.trim() ? [`${forShell(task)} {files}`] : []
  const returned = isTable(task) && Array.isArray(task.returned) ? task.returned : []
  if (returned.length === 0 || returned.some((command) => typeof command !== 'string')) return undefined
  const commands = returned.map((command) => forShell(command).replace(ALL_STAND_INS, '{files}'))
  const isPlain = (command: string): boolean =>
    !parseCommand(command).problem && !STAND_INS.some((name) => command.includes(name.slice(1)))
  // A function that takes the files and names none has filtered the stand-ins away.
  const lostFiles = (task as Table).takesFiles && !commands.some((command) => command.includes('{files}'))
  return commands.every(isPlain) && !lostFiles ? commands : undefined
}

// lint-staged uses no shell, so a bare glob among the arguments reached the tool as it stood.
const forShell = (command: string): string =>
  command
    .trim()
    .replace(/(?:"[^"]*"|'[^']*'|\S)+/g, (word) =>
      /[*?({[]/.test(word) && !/["'$]/.test(word) ? shellQuote(word) : word,
    )
