// After a passing `ccg review`, the pre-commit shim can admit that very change without starting Node.
// The clearance is a shell condition on everything the decision rested on, so the shim holds no policy of its own.
import { existsSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { PERSONAL_CONFIG, REPO_CONFIG, userConfigPath } from '../config/locations.ts'
import { POLICY_SETTINGS } from '../config/table.ts'
import { writeAtomic } from '../files.ts'
import type { Change } from '../git/objects.ts'
import { type Repo, worktreeState } from '../git/repo.ts'
import { git } from '../git/run.ts'
import { dismissalsPath } from '../review/dismissals.ts'
import { shellQuote } from '../text.ts'

const clearancePath = (repo: Repo): string => worktreeState(repo, 'clearance')

/** `line` is what the shim prints when it admits the change. */
export function grantClearance(repo: Repo, { base, tree }: Change, line: string): void {
  const variables = ['HOME', 'XDG_CONFIG_HOME', ...POLICY_SETTINGS]
  // A base URL can carry a password, which must not reach a file.
  if (variables.some((name) => /:\/\/.*[@?]/.test(repo.env[name] ?? ''))) return
  const files = [REPO_CONFIG, PERSONAL_CONFIG, userConfigPath(repo.env), dismissalsPath(repo)]
  const present = files.filter((file) => existsSync(resolve(repo.root, file)))
  const hash = ['hash-object', '--no-filters', '--', ...present]
  const gitSays = (args: string[], answer: string): string =>
    `[ "$(git ${args.map(shellQuote).join(' ')} 2>/dev/null)" = ${shellQuote(answer)} ]`
  const conditions = [
    ...variables.map((name) => `[ "\${${name}-}" = ${shellQuote(repo.env[name] ?? '')} ]`),
    ...files.filter((file) => !present.includes(file)).map((file) => `[ ! -e ${shellQuote(file)} ]`),
    gitSays(['write-tree'], tree),
    gitSays(['rev-parse', 'HEAD^{tree}'], base),
    ...(present.length > 0 ? [gitSays(hash, git(repo, hash))] : []),
  ]
  const script = [...conditions, `ccg_tree=${tree} ccg_line=${shellQuote(line)}`].join(' &&\n')
  writeAtomic(clearancePath(repo), `${script}\n`, 0o600)
}

export const withdrawClearance = (repo: Repo): void => rmSync(clearancePath(repo), { force: true })
