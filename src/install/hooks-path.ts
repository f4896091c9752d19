// core.hooksPath is set in a file of ours, which the repository's config includes last. The user's own value stays
// as it is, and a tool that sets it again (husky does on every `npm install`) cannot switch the guard off.
import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { CcgError } from '../errors.ts'
import { listFolder } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { git, splitNul, tryGit } from '../git/run.ts'
import { slashed } from '../paths.ts'
import { isExecutable } from '../system.ts'
import { ensureFile } from './disk.ts'
import { hookPath, wiringPath } from './layout.ts'
import { changeIf, type Step } from './step.ts'

const INCLUDED = 'gitconfig'
const INCLUDED_IN_PLACE = 'in-place.gitconfig'
const ALIAS = [
  '!ccg_dir=$(git rev-parse --path-format=absolute --git-common-dir); ccg_cli=$ccg_dir/ccg/runtime/hooks/cli;',
  '[ -s "$ccg_cli" ] || { echo "ccg: its runtime is gone. Run: $(cat "$ccg_dir/ccg-hooks/reinstall")" >&2; exit 3; };',
  'sh "$ccg_cli"',
].join(' ')
const PENDING_SECTION = 'ccg-pending'

export const hooksPathStep: Step = {
  install(repo) {
    const rewritten = writeIncludedConfig(repo)
    const included = !usesOurHooks(repo)
    if (included) includeLast(repo, join(repo.commonDir, 'config'))
    // A work tree's own config outranks the shared one.
    if (included && !usesOurHooks(repo) && existsSync(worktreeConfig(repo.gitDir))) {
      includeLast(repo, worktreeConfig(repo.gitDir))
    }
    if (included && !usesOurHooks(repo)) throw overridden(repo)
    const what = 'core.hooksPath and the `git ccg` alias, through an include in the git config'
    return changeIf(included || rewritten, included ? 'added' : 'updated', what)
  },

  uninstall(repo) {
    const worktrees = join(repo.commonDir, 'worktrees')
    const gitDirs = [repo.commonDir, ...listFolder(worktrees).map((name) => join(worktrees, name))]
    const files = [join(repo.commonDir, 'config'), ...gitDirs.map(worktreeConfig)].filter(existsSync)
    const removed = files.filter((file) => removeInclude(repo, file))
    return changeIf(removed.length > 0, 'removed', 'our core.hooksPath and the `git ccg` alias')
  },
}

/** Whether plain `git commit` would run the guard here. */
export const guardsCommits = (repo: Repo): boolean =>
  repo.env.HUSKY !== '0' && isExecutable(hookPath(repo, 'pre-commit')) && usesOurHooks(repo)

/** The folder that git really runs hooks from in this work tree. */
export const activeHooksFolder = (repo: Repo): string =>
  git(repo, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'])

export const usesOurHooks = (repo: Repo): boolean => activeHooksFolder(repo) === slashed(hookPath(repo))

/** The value that core.hooksPath would have without us; empty when it would have none. */
export function previousHooksPath(repo: Repo): string {
  const values = splitNul(tryGit(repo, ['config', '-z', '--type=path', '--get-all', 'core.hooksPath']) ?? '')
  return values.findLast((value) => !value.endsWith('/ccg-hooks/_')) ?? ''
}

/** The folder whose hooks run before the guard. */
export const previousHooksFolder = (repo: Repo, value = previousHooksPath(repo)): string =>
  value ? resolve(repo.root, value) : join(repo.commonDir, 'hooks')

/**
 * Linked work trees need an absolute path, which a moved or copied repository must not keep. So the absolute one
 * holds only while the git directory is where it was, and a relative one stands behind it.
 */
export function writeIncludedConfig(repo: Repo): boolean {
  const fromRoot = repo.gitDir === repo.commonDir ? relative(repo.root, hookPath(repo)) : '.git/ccg-hooks/_'
  const pattern = slashed(repo.commonDir).replace(/[*?[\\]/g, '\\$&')
  const inPlace = (suffix: string): string =>
    `[includeIf ${quoted(`gitdir:${pattern}${suffix}`)}]\n\tpath = ${INCLUDED_IN_PLACE}\n`
  const hooksPath = (path: string): string => `[core]\n\thooksPath = ${quoted(slashed(path))}\n`
  const sections = [`[alias]\n\tccg = ${quoted(ALIAS)}\n`, hooksPath(fromRoot), inPlace(''), inPlace('/worktrees/')]
  return [
    ensureFile(wiringPath(repo, INCLUDED_IN_PLACE), hooksPath(hookPath(repo))),
    ensureFile(wiringPath(repo, INCLUDED), sections.join('')),
  ].includes(true)
}

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`
const worktreeConfig = (gitDir: string): string => join(gitDir, 'config.worktree')
const includeValue = (repo: Repo, file: string): string => slashed(relative(dirname(file), wiringPath(repo, INCLUDED)))

// Git adds to an existing [include] section, wherever that stands; only a new section goes to the end.
function includeLast(repo: Repo, file: string): void {
  removeInclude(repo, file)
  git(repo, ['config', '--file', file, `${PENDING_SECTION}.path`, includeValue(repo, file)])
  git(repo, ['config', '--file', file, '--rename-section', PENDING_SECTION, 'include'])
}

function removeInclude(repo: Repo, file: string): boolean {
  tryGit(repo, ['config', '--file', file, '--remove-section', PENDING_SECTION])
  const ours = ['include.path', includeValue(repo, file)]
  if (tryGit(repo, ['config', '--file', file, '--fixed-value', '--get', ...ours]) === undefined) return false
  git(repo, ['config', '--file', file, '--fixed-value', '--unset-all', ...ours])
  return true
}

function overridden(repo: Repo): CcgError {
  const origin = tryGit(repo, ['config', '--show-origin', 'core.hooksPath'])?.split('\t')[0]
  return new CcgError(
    'failed',
    `Git still runs hooks from ${activeHooksFolder(repo)}, so the guard is off.`,
    `Remove core.hooksPath from ${origin?.replace(/:$/, ' or the GIT_CONFIG_* variables')}, then install again.`,
  )
}
