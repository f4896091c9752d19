import type { Repo } from '../../git/repo.ts'
import { ccgBypass } from './ccg.ts'
import { gitBypass, isHookless, mayBeAlias, overridesGuard, readGitCall, scriptsOf } from './git.ts'
import { writeBypass } from './own-files.ts'
import { commandsIn, type SimpleCommand } from './shell.ts'
import { writtenPaths } from './writes.ts'

const DEEPEST_ALIAS = 5
const STARTS_OUR_HOOK = /^((ba)?sh .*\/runtime\/hooks\/agent|node .*\/agent-hook\.cjs|agent (claude|codex|gemini))$/
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun']
const HARMLESS = ['echo', 'printf', 'printenv', 'env', 'grep', 'true']

/** How a shell script gets round the guard, if it does. */
export async function scriptBypass(repo: Repo, script: string, cwd: string, depth = 0): Promise<string | undefined> {
  for (const command of depth > DEEPEST_ALIAS ? [] : commandsIn(script, cwd)) {
    const reason =
      (await variableBypass(repo, command)) ??
      (await programBypass(repo, command, depth)) ??
      (await firstOf(writtenPaths(command), (path) => writeBypass(repo, path)))
    if (reason) return reason
  }
  return undefined
}

async function variableBypass(repo: Repo, command: SimpleCommand): Promise<string | undefined> {
  if (makesNoCommit(command)) return undefined
  return firstOf(Object.entries(command.env), async ([name, value]) => {
    if (name === 'HUSKY' && value === '0') return 'HUSKY=0 switches every git hook off'
    if (overridesGuard(name, value)) return `${name} takes the guard out of git's config`
    return name.startsWith('CCG_') && value ? (await import('./settings.ts')).weakening(repo, name, value) : undefined
  })
}

// `HUSKY=0 npm ci` is the usual way to install without hooks.
function makesNoCommit(command: SimpleCommand): boolean {
  const { name, args } = command
  if (name === 'git') return isHookless(readGitCall(command).subcommand)
  if (PACKAGE_MANAGERS.includes(name)) return /^(ci|i|install|add|-.*|)$/.test(args[0] ?? '')
  // What `sh -c` runs inherits the variables, and is judged by itself.
  return name === 'sh' || name === 'bash' ? args.includes('-c') : HARMLESS.includes(name)
}

async function programBypass(repo: Repo, command: SimpleCommand, depth: number): Promise<string | undefined> {
  const { name, args } = command
  if (name === 'ccg' || name === 'ccg-hooks') return ccgBypass(repo, args)
  if (STARTS_OUR_HOOK.test(`${name} ${args[0]}`)) return "calling the agent hook by hand would speak in the user's name"
  if (name !== 'git') return undefined
  const call = readGitCall(command)
  if (call.subcommand === 'ccg') return gitBypass(call) ?? ccgBypass(repo, call.args)

  const scripts = mayBeAlias(call.subcommand) ? (await import('./alias.ts')).expandAlias(repo, call) : []
  return (
    gitBypass(call) ??
    firstOf([...scripts, ...scriptsOf(call)], (script) => scriptBypass(repo, script, call.cwd, depth + 1))
  )
}

async function firstOf<Item>(items: Item[], check: (item: Item) => Promise<string | undefined>) {
  for (const item of items) {
    const reason = await check(item)
    if (reason) return reason
  }
  return undefined
}
