import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { openRepo, type Repo, withoutGitVariables } from '../../git/repo.ts'
import { git, splitLines, splitNul, tryGit } from '../../git/run.ts'
import { requireRecentGit } from '../../git/version.ts'
import { plural } from '../../text.ts'
import { hasAttributesEntry, personalMergeRules } from '../attributes.ts'
import { configValue, DRIVER, wrongDriverSettings } from '../driver.ts'
import { guardsCommits } from '../hooks-path.ts'
import { shownPath } from '../layout.ts'
import { installAgain, reinstallCommand } from '../reinstall.ts'
import { fail, failureOf, ok, type Result, warn } from './result.ts'

export function checkGit(): Result[] {
  try {
    return [ok(requireRecentGit())]
  } catch (error) {
    return [failureOf(error, 'Upgrade git.')]
  }
}

export function checkDriver(repo: Repo): Result[] {
  const wrong = wrongDriverSettings(repo).map(([key]) => key)
  if (wrong.length > 0) return [fail(`Not registered as it should be: ${wrong.join(', ')}.`, installAgain(repo))]
  const fallback = configValue(repo, 'merge.default')
  if (!hasAttributesEntry(repo)) {
    if (fallback === DRIVER) return [ok('the default for files with no rule of their own')]
    if (fallback === undefined) return [fail('No file uses it.', installAgain(repo))]
    return [warn(`No file uses it: merge.default is "${fallback}".`, `To switch: git config merge.default ${DRIVER}`)]
  }
  const outranked = personalMergeRules(repo) ?? (fallback !== DRIVER && fallback && `merge.default (${fallback})`)
  if (!outranked) return [ok('named in .gitattributes')]
  const fix = 'Copy the rules that you want to keep to .git/info/attributes, which outranks both.'
  return [warn(`The entry in .gitattributes outranks your ${outranked}.`, fix)]
}

export function checkWorktrees(repo: Repo): Result[] {
  const listed = splitLines(git(repo, ['worktree', 'list', '--porcelain']))
  const roots = listed.flatMap((line) => /^worktree (.+)/.exec(line)?.[1] ?? [])
  const others = roots.filter((root) => root !== repo.root && existsSync(join(root, '.git')))
  return checkEach(repo, others, 'other work tree')
}

export function checkSubmodules(repo: Repo): Result[] {
  if (!existsSync(join(repo.root, '.gitmodules'))) return []
  const list = ['submodule', '--quiet', 'foreach', '--recursive', 'printf "%s\\0" "$toplevel/$sm_path"']
  return checkEach(repo, splitNul(tryGit(repo, list) ?? ''), 'submodule')
}

function checkEach(repo: Repo, roots: string[], kind: string): Result[] {
  const env = { ...withoutGitVariables(repo.env), HUSKY: undefined }
  const problems = roots.flatMap((root) => {
    const problem = `Commits in ${shownPath(repo, root)} are not guarded.`
    try {
      return guardsCommits(openRepo(root, env)) ? [] : warn(problem, `Run there: ${reinstallCommand(repo)}`)
    } catch (error) {
      return warn(failureOf(error, '').detail, 'If a folder has moved, run: git worktree repair')
    }
  })
  return problems.length > 0 || roots.length === 0 ? problems : [ok(`${plural(roots.length, kind)} guarded`)]
}
