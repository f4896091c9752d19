// The common ways in which a shell command changes a work tree. A script or a build that does so is not seen.
import { isAbsolute, resolve } from 'node:path'
import { AGENT_NAMES } from '../../agents.ts'
import { readGitCall } from '../../guard/git.ts'
import { commandsIn, type SimpleCommand } from '../../guard/shell.ts'
import { writtenPaths } from '../../guard/writes.ts'
import type { HookCall, ToolCall } from '../../hook/event.ts'
import { pathFromRoot } from '../../hook/locate.ts'
import { readToolCall } from '../../hook/tools.ts'

/** What a tool call would do. */
export interface Effects {
  /** From the root of the work tree. */
  writes: string[]
  /** A command that changes files without naming them. */
  changer?: string
  /** An agent that it starts, whose prompt would pass for the user's. */
  agent?: string
}

/** Tested against a command and its arguments, joined by spaces. */
const CHANGERS = [
  /^git (apply(?!.* --(check|stat|numstat))|am|checkout(?! -b \S+$)|switch(?! -c \S+$)|restore|reset|clean|merge|rebase|pull|push|cherry-pick|revert|commit|filter-\w+|update-ref|stash(?! (list|show))|(branch|tag) .*(?<= )(-[dDfM]|--delete)|worktree (remove|prune))( |$)/,
  /^(patch|apply_?patch|unzip(?! -[ltp])|wget(?!.* -q?O ?-))\b|^tar (.* )?(-?[a-z]*x[a-z]*|--extract) /,
  /^(npm|pnpm|yarn|bun|cargo|poetry|uv|bundle|composer) (add|remove|rm|uninstall|update|upgrade|require|(install|i) (.* )?\w)/,
  /^(go (get|generate|fmt|mod tidy)|gofmt .*-w|cargo (fmt|fix)|black|rustfmt|ruff format|prettier .*-w|clang-format .*-i|g?awk -i)\b/,
  /^(?!grep|rg|echo|printf|git|ccg)\S+ (.* )?--(write|fix|in-place)\b/,
]
const DRY = / (--dry-run|--check|--diff|--help)\b|^git (clean|push) (.* )?-[a-z]*n/
// Any other argument, such as a URL, may hold a secret.
const NAME_AND_VERB = /^\S+(?: [a-z-]{1,16}(?= |$))?/
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php)$/
const INLINE_WRITE =
  /\b(writeFile|appendFile|createWriteStream|write_text|write_bytes|file_put_contents|File\.write|(unlink|rename|rm)Sync|os\.(remove|rename|unlink)|shutil\.\w+)|\bopen\([^\n]*,\s*(mode\s*=\s*)?\\?["'][wa>]/
const AGENT = new RegExp(
  `^(${AGENT_NAMES.join('|')}|claude-code|gemini-cli|(git )?ccg(-hooks)? agent)(?! --(version|help|list))( |$)`,
)

export function effectsOf({ event, repo }: HookCall, tool: ToolCall): Effects {
  const cwd = resolve(event.cwd, String(tool.input.dir_path ?? tool.input.workdir ?? ''))
  const commands = commandsIn(tool.text, cwd)
  const isHere = (command: SimpleCommand): boolean =>
    !isAbsolute(pathFromRoot(repo, cwd, command.name === 'git' ? readGitCall(command).cwd : command.cwd))
  // Codex applies patches through the shell too, and those name their files.
  const patches = commands.some(({ name }) => /^apply_?patch$/.test(name))
  const patched = patches ? readToolCall('apply_patch', { command: tool.text }).files : []
  const changer = commands.find((command) => {
    const line = lineOf(command)
    if (!isHere(command) || (patched.length > 0 && line.startsWith('apply'))) return false
    if (INTERPRETER.test(command.name) && INLINE_WRITE.test(tool.text)) return true
    return !DRY.test(line) && CHANGERS.some((pattern) => pattern.test(line))
  })
  const written = [
    ...commands.flatMap(writtenPaths),
    ...commands.flatMap(downloads),
    ...patched.map(({ path }) => path),
  ]
  // A name that only the shell can work out, such as "$(mktemp)", is most often a scratch file.
  const paths = written.filter((path) => !/\$\(mktemp|\$\{?TMP/.test(path)).map((path) => pathFromRoot(repo, cwd, path))
  return {
    writes: paths.filter((path) => !isAbsolute(path)).map((path) => path || '.'),
    changer: changer && NAME_AND_VERB.exec(lineOf(changer))?.[0],
    agent: commands.find((command) => AGENT.test(lineOf(command)))?.name,
  }
}

function lineOf(command: SimpleCommand): string {
  if (command.name !== 'git') return [command.name, ...command.args].join(' ')
  const { subcommand, args } = readGitCall(command)
  return ['git', subcommand, ...args].join(' ')
}

const downloads = ({ name, args, cwd }: SimpleCommand): string[] =>
  name === 'curl' || name === 'sort'
    ? args.flatMap((arg, at) =>
        /^(-[a-zA-Z]*o|--output)$/.test(args[at - 1] ?? '') && arg !== '-' ? resolve(cwd, arg) : [],
      )
    : []
