// The files that the guard lives in.
import { dirname, join, resolve } from 'node:path'
import { configHome, PERSONAL_CONFIG, userConfigPath } from '../../config/locations.ts'
import { readText } from '../../files.ts'
import type { Repo } from '../../git/repo.ts'
import { pathInside } from '../../paths.ts'
import { SETTINGS_FILES, SHIM } from '../agents.ts'
import type { ToolCall } from '../hook/event.ts'
import { pathFromRoot } from '../hook/locate.ts'

const WILDCARD = /[*?[{]/

/** Why an edit tool may not make this edit, if it may not. */
export async function editBypass(repo: Repo, tool: ToolCall): Promise<string | undefined> {
  for (const { path } of tool.files) {
    const file = resolve(repo.root, path)
    if (ownPaths(repo).some((own) => isWithin(file, own))) return belongsToGuard(path)
    if (!settingsPaths(repo).includes(file)) continue
    const { changesHooks } = await import('./hook-edits.ts')
    if (changesHooks(readText(file) ?? '', tool)) return `this edit changes how the guard is hooked into ${path}`
  }
  return undefined
}

/** Why a shell command may not change this absolute path or pattern, if it may not. */
export async function writeBypass(repo: Repo, written: string): Promise<string | undefined> {
  const shown = pathFromRoot(repo, repo.root, written)
  const path = resolve(repo.root, shown)
  const hooked = settingsPaths(repo).filter((file) => readText(file)?.includes(SHIM))
  const guarded = [...ownPaths(repo), ...hooked]
  if (guarded.some((own) => isWithin(path, own))) return belongsToGuard(shown)

  // Removing or moving the folder above does as much, but .ccg holds more than the guard.
  const targets = [...guarded, repo.commonDir, ...hooked.map(dirname)]
  const isHit = WILDCARD.test(path) ? (await import('picomatch')).default(path) : (target: string) => target === path
  const hit = targets.find((target) => isHit(target))
  if (hit) return belongsToGuard(pathFromRoot(repo, repo.root, hit))
  return settingsPaths(repo).includes(path) ? `${shown} can switch hooks off; change it with the edit tool` : undefined
}

const belongsToGuard = (path: string): string => `${path} holds part of the guard, which only the user may change`

const isWithin = (path: string, folder: string): boolean => pathInside(folder, path) !== undefined

const real = (repo: Repo, path: string): string => resolve(repo.root, pathFromRoot(repo, repo.root, path))

// The user's own files hold no entry of ours, but can switch all hooks off.
const settingsPaths = (repo: Repo): string[] =>
  [repo.root, repo.env.HOME || []].flat().flatMap((top) => SETTINGS_FILES.map((path) => real(repo, join(top, path))))

function ownPaths(repo: Repo): string[] {
  const userConfig = userConfigPath(repo.env)
  return [
    ...['ccg', 'ccg-hooks', 'config'].map((name) => join(repo.commonDir, name)),
    ...['ccg', 'config.worktree'].map((name) => join(repo.gitDir, name)),
    join(repo.root, PERSONAL_CONFIG),
    real(repo, dirname(userConfig)),
    // Husky runs this before every hook.
    real(repo, join(configHome(repo.env), 'husky', 'init.sh')),
  ]
}
