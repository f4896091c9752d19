// What the git command that called the driver wants from it.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readText } from '../files.ts'
import type { GitCaller } from '../git/caller.ts'
import { currentBranch } from '../git/objects.ts'
import type { Repo } from '../git/repo.ts'
import { rerereIsRunning } from '../git/rerere.ts'
import { tryGit } from '../git/run.ts'

export interface Intent {
  /**
   * `merge`: every layer. `offline`: the same without models, for a caller that cannot be learnt.
   * `preview`: only what a merge would commit, and no record. `plain`: git's own result.
   * `recreate`: the conflict as `checkout --merge` draws it.
   */
  role: 'merge' | 'offline' | 'preview' | 'plain' | 'recreate'
  /** The `-X` options that change how lines merge. */
  options: string[]
  /** From `--conflict=STYLE`. */
  style?: string
}

const MERGING = ['merge', 'cherry-pick', 'revert', 'stash', 'am', 'apply', 'merge-recursive']
const RECREATING = ['checkout', 'switch', 'restore']
const LINE_OPTION = /^(?:ours|theirs|patience|histogram|diff-algorithm=\w+|ignore-[a-z-]*(?:space|eol)[a-z-]*)$/
const MESSAGE_OPTION = /^(?:-[a-z]*m|--message)$/

export function intentOf(repo: Repo, caller: GitCaller | 'none' | 'unknown'): Intent {
  if (rerereIsRunning(repo)) return { role: 'recreate', options: [] }
  // With no work tree there is no merge to record.
  if (caller === 'none') return { role: repo.root === repo.gitDir ? 'preview' : 'merge', options: [] }
  if (caller === 'unknown') {
    // Only a command that changes the work tree holds this lock.
    return withOptions(existsSync(join(repo.gitDir, 'index.lock')) ? 'offline' : 'preview', savedOptions(repo))
  }
  const { command, args, exact } = caller
  if (RECREATING.includes(command)) {
    return { role: 'recreate', options: [], style: /--conf[a-z]*[= ](merge|z?diff3)\b/.exec(args.join(' '))?.[1] }
  }
  if (command === 'rebase') return withOptions('merge', savedOptions(repo))
  const given = strategyOptions(args)
  // Where a message ends cannot be told from `ps`, and words of it must never drop a side.
  const message = args.findIndex((word) => /^(?:-[a-z]*m|--message)/.test(word))
  if (!exact && message >= 0 && strategyOptions(args.slice(message + 1)).length > 0) {
    return { role: 'plain', options: [] }
  }
  if (command === 'merge-tree') return withOptions('preview', given)
  if (!MERGING.includes(command)) return { role: 'plain', options: [] }
  if (command === 'merge') return withOptions('merge', [...branchOptions(repo), ...given])
  if (command === 'apply' || command === 'merge-recursive') {
    return withOptions('merge', args.join(' ').match(/(?<=--)(?:ours|theirs)\b/g) ?? [])
  }
  return withOptions('merge', command === 'stash' ? [] : [...savedOptions(repo), ...given])
}

/** The values of `-X` and `--strategy-option`, however they are spelt. */
function strategyOptions(args: string[]): string[] {
  const values: string[] = []
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const word = args[at] ?? ''
    const [option, attached] = /^(?:-[enqvxi]*X|--strategy-[a-z]*=?)(.*)/.exec(word) ?? []
    if (option) values.push(attached || (args[++at] ?? ''))
    else if (MESSAGE_OPTION.test(word)) at++
  }
  return values
}

// With such an option the user has said how lines are to merge, so git's answer is the answer.
function withOptions(role: Intent['role'], all: string[]): Intent {
  const options = all.filter((option) => LINE_OPTION.test(option))
  return { role: options.length > 0 ? 'plain' : role, options }
}

/** The options of a rebase or a series of picks, which `--continue` does not repeat. */
function savedOptions(repo: Repo): string[] {
  const rebase = readText(join(repo.gitDir, 'rebase-merge', 'strategy_opts'))?.match(/[a-z][\w=-]*/g)
  return rebase ?? readText(join(repo.gitDir, 'sequencer', 'opts'))?.match(/(?<=strategy-option = )\S+/g) ?? []
}

function branchOptions(repo: Repo): string[] {
  if (!tryGit(repo, ['config', '--get-regexp', '^branch\\..*\\.mergeoptions$'])) return []
  const words = tryGit(repo, ['config', `branch.${currentBranch(repo)}.mergeOptions`])?.match(/[^\s'"]+/g)
  return strategyOptions(words ?? [])
}
