import { resolve } from 'node:path'
import type { SimpleCommand } from './shell.ts'

export interface GitCall {
  subcommand: string
  args: string[]
  /** From `-c` and `--config-env`. */
  config: [key: string, value: string][]
  cwd: string
}

const VALUED_GLOBALS = ['-C', '-c', '--config-env', '--git-dir', '--work-tree', '--namespace', '--attr-source']
const GUARD_KEY = /^(core\.hookspath|include\.path|includeif\..*|alias\.ccg|merge\.ccg\..*)$/i
const GUARD_SECTION = /^(core|include|alias|merge\.ccg)$/i

/** The commands that take `--no-verify`: their letters that take a value, and whether `-n` means the same. */
const VERIFYING: Record<string, { valued: string; short?: true }> = {
  commit: { valued: 'mFCct', short: true },
  am: { valued: 'Cp', short: true },
  push: { valued: 'o' },
  merge: { valued: 'mFsX' },
  pull: { valued: 'sXo' },
  rebase: { valued: 'sXxC' },
}
const VALUED_LONG = /^--(mes|fil|author|date|reuse|reed|fix|templ|trailer|push-option|exec)[\w-]*$/

export function readGitCall({ args, cwd }: SimpleCommand): GitCall {
  const call: GitCall = { subcommand: '', args: [], config: [], cwd }
  const words = args.slice()
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith('-')) return { ...call, subcommand: word, args: words }
    const [option, inline] = word.startsWith('--') ? splitAtEquals(word) : [word, '']
    const value = inline || (VALUED_GLOBALS.includes(option) && words.shift()) || ''
    if (option === '-C') call.cwd = resolve(call.cwd, value)
    if (option === '-c' || option === '--config-env') call.config.push(splitAtEquals(value))
  }
  return call
}

/** How this call gets round the hooks, if it does. */
export function gitBypass({ subcommand, args, config }: GitCall): string | undefined {
  const key = config.find(([name]) => GUARD_KEY.test(name))?.[0]
  if (key && !isHookless(subcommand)) return `\`git -c ${shown(key)}\` takes the guard out of this command`
  if (subcommand === 'commit-tree') return '`git commit-tree` makes a commit that no hook sees'
  if (skipsVerification(subcommand, args)) return `\`git ${subcommand} --no-verify\` skips the hooks`
  const { target = '', wholeSection, editor } = subcommand === 'config' ? configWrite(args) : {}
  if (editor) return '`git config --edit` can switch the guard off'
  return (wholeSection ? GUARD_SECTION : GUARD_KEY).test(target)
    ? `changing ${shown(target)} unhooks the guard`
    : undefined
}

/** The shell text that this call runs, or saves as an alias. */
export function scriptsOf({ subcommand, args }: GitCall): string[] {
  if (subcommand === 'submodule' && args.includes('foreach')) {
    return [args.slice(args.findIndex((arg) => arg !== 'foreach' && !arg.startsWith('-'))).join(' ')]
  }
  if (subcommand === 'rebase') {
    return args.flatMap((arg, at) => (/^(-x|--exec)$/.test(arg) ? args[at + 1] : /^--exec=(.*)/s.exec(arg)?.[1]) ?? [])
  }
  const { target, value } = subcommand === 'config' ? configWrite(args) : {}
  return value && /^alias\./i.test(target ?? '') ? [aliasScript(value)] : []
}

/** What git runs for an alias, before its arguments. */
export const aliasScript = (alias: string): string => (alias.startsWith('!') ? alias.slice(1) : `git ${alias}`)

/** Whether a GIT_CONFIG_* variable sets a key that the guard depends on. */
export const overridesGuard = (name: string, value: string): boolean =>
  /^GIT_CONFIG_(KEY_\d+|PARAMETERS)$/.test(name) && value.split(/['=\s]+/).some((word) => GUARD_KEY.test(word))

/** Git's common commands that run none of the guard's hooks. No alias can replace them. */
export const isHookless = (subcommand: string): boolean =>
  /^(|add|apply|blame|branch|cat-file|check-ignore|checkout|clean|clone|config|describe|diff|fetch|grep|init|log|ls-files|ls-tree|merge-base|mv|reflog|remote|reset|restore|rev-list|rev-parse|rm|shortlog|show|stash|status|switch|tag|worktree)$/.test(
    subcommand,
  )

export const mayBeAlias = (subcommand: string): boolean =>
  !isHookless(subcommand) && !Object.hasOwn(VERIFYING, subcommand)

function skipsVerification(subcommand: string, args: string[]): boolean {
  const rule = Object.hasOwn(VERIFYING, subcommand) ? VERIFYING[subcommand] : undefined
  let skips = false
  for (let at = 0; rule && at < args.length && args[at] !== '--'; at++) {
    const arg = args[at] as string
    // Git takes any unambiguous start of an option, and the last word wins.
    if (arg.length > '--no-'.length && '--no-verify'.startsWith(arg)) skips = true
    else if (arg === '--verify') skips = false
    else if (VALUED_LONG.test(arg)) at++
    else if (/^-[^-]/.test(arg)) {
      // The rest of a cluster is the value of such a letter; S and u take only that kind.
      const end = arg.search(new RegExp(`[${rule.valued}Su]`))
      if (rule.short && arg.slice(0, end < 0 ? undefined : end).includes('n')) skips = true
      if (end === arg.length - 1 && rule.valued.includes(arg.charAt(end))) at++
    }
  }
  return skips
}

interface ConfigWrite {
  target?: string
  value?: string
  wholeSection?: boolean
  editor?: boolean
}

function configWrite(args: string[]): ConfigWrite {
  const isValue = (at: number): boolean => /^(-f|--file|--type|--default|--comment|--blob)$/.test(args[at - 1] ?? '')
  const words = args.filter((arg, at) => !/^--?[\w-]+(=|$)/.test(arg) && !isValue(at))
  const verb = /^[a-z-]+$/.test(words[0] ?? '') && !args.some((arg) => /^--re[mn]/.test(arg)) ? words.shift() : ''
  const says = (pattern: RegExp): boolean => [...args, `--${verb}`].some((arg) => pattern.test(arg))
  const [target, value] = words
  if (says(/^(-e|--edit)$/)) return { editor: true }
  if (says(/^(--get|--list|-l$)/)) return {}
  if (says(/^--re[mn]/)) return { target, wholeSection: true }
  return value !== undefined || says(/^--unset/) ? { target, value } : {}
}

// The condition of an includeIf may hold a URL with a token.
const shown = (key: string): string => key.replace(/:.*/s, '')

function splitAtEquals(text: string): [string, string] {
  const [key = '', ...rest] = text.split('=')
  return [key, rest.join('=')]
}
