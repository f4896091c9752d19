import type { Repo } from '../../git/repo.ts'

interface Rule {
  /** Tested against the arguments, joined by spaces. */
  pattern: RegExp
  why: string
}

/** Our own commands that only the user may run. */
const USER_ONLY: Rule[] = [
  { pattern: /^dismiss (?!.*--(list|undo)\b)/, why: 'only the user may dismiss a finding' },
  { pattern: /^uninstall\b/, why: 'only the user may uninstall the guard' },
  { pattern: /^supervisor\b.* (off|0|false|disabled)( |$)/i, why: 'only the user may switch the supervisor off' },
  { pattern: /^config\b(?: --\w+)* edit\b/, why: "only the user may edit the guard's settings" },
  {
    pattern: /^task\b(?: --\S*(?: (?!start |--)\S+)?)* (approve|waive|set|pause|abandon)\b/,
    why: 'only the user may approve, waive, reclassify, pause or abandon a task',
  },
]

/** Why an agent may not run `ccg ARGS`, if it may not. */
export async function ccgBypass(repo: Repo, args: string[]): Promise<string | undefined> {
  if (args.includes('--help') || args.includes('-h')) return undefined
  const rule = USER_ONLY.find(({ pattern }) => pattern.test(args.join(' ')))
  if (rule) return rule.why

  const [command, action, word = '', typed] = args.filter((arg) => !arg.startsWith('--'))
  if (command !== 'config' || (action !== 'set' && action !== 'unset')) return undefined
  const [, name = word, inline] = /^(\w+)=(.*)/s.exec(word) ?? []
  // With no value, `set` reads one from stdin.
  return (await import('./settings.ts')).weakening(repo, name, action === 'unset' ? '' : (typed ?? inline))
}
