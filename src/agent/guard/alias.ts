import type { Repo } from '../../git/repo.ts'
import { tryGit } from '../../git/run.ts'
import { shellQuote } from '../../text.ts'
import { aliasScript, type GitCall } from './git.ts'

/** The shell text that a call stands for, if its subcommand is an alias. */
export function expandAlias(repo: Repo, { subcommand, args, config }: GitCall): string[] {
  const key = `alias.${subcommand}`.toLowerCase()
  const alias = config.findLast(([given]) => given.toLowerCase() === key)?.[1] ?? tryGit(repo, ['config', '--get', key])
  return alias ? [[aliasScript(alias), ...args.map(shellQuote)].join(' ')] : []
}
