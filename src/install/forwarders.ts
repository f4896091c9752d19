// The files in git's hooks folder. Each forwards to chain.sh, which runs the user's own hook and then ours.
import { chmodSync, existsSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { readText } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { readTemplate } from '../package-root.ts'
import { slashed } from '../paths.ts'
import { isExecutable } from '../system.ts'
import { shellQuote } from '../text.ts'
import { type Adoption, adopt, adoptedPath } from './adopt.ts'
import { ensureFile, holds, remove } from './disk.ts'
import { previousHooksFolder, previousHooksPath } from './hooks-path.ts'
import { AHEAD_HOOK, GIT_HOOKS, GUARD_HOOKS, hookPath, wiringPath } from './layout.ts'

export interface Armed {
  /** The hooks whose files were written. */
  written: string[]
  adopted: Adoption[]
  /** Whether the scripts that all hooks share were written. */
  scripts: boolean
}

export const SHARED_SCRIPTS = ['watch.sh', 'chain.sh']
export const sharedScript = (name: string): string => readTemplate(`install/${name}`)

// Git runs these before a commit can start and as a work tree is added: in time to notice a replaced hook or a move.
const WATCH_HOOKS = ['post-index-change', 'post-checkout']
const LFS_HOOKS = ['post-checkout', 'post-commit']
const HEADER = '#!/bin/sh\n# Written by ccg-hooks. Your own hooks belong in .git/hooks, and run first.\n'
const WATCHER = `${HEADER}. "\${0%/*}/../watch.sh"\nccg_mend\n`
const LONG_AGO = new Date('2001-01-01')

/**
 * Gives git a file for each hook that anyone needs: the guard, the settings (`optional`; absent when they are not
 * known), and whatever ran before we came. A hook stays once it is there, since another branch or work tree may need
 * it. The exception is the one that runs on every `git add`.
 */
export function armHooks(repo: Repo, optional?: string[]): Armed {
  const previous = previousHooksPath(repo)
  const folder = previousHooksFolder(repo, previous)
  const adopted = adoptForeignHooks(repo, folder)
  const scripts = SHARED_SCRIPTS.map((name) => ensureFile(wiringPath(repo, name), sharedScript(name)))
  if (optional && !optional.includes(AHEAD_HOOK)) remove(wiringPath(repo, AHEAD_HOOK))
  const launchers = [...GUARD_HOOKS, ...(optional ?? [])].filter((hook) =>
    ensureFile(wiringPath(repo, hook), launcher(hook)),
  )

  const forwarded = GIT_HOOKS.filter(
    (hook) => isNeeded(repo, hook, folder) || (hook !== AHEAD_HOOK && isForwarded(repo, hook)),
  )
  const files = new Map(WATCH_HOOKS.map((hook) => [hook, WATCHER]))
  for (const hook of forwarded) files.set(hook, forwarder(hook))
  const unarmed = GIT_HOOKS.filter((hook) => !forwarded.includes(hook))
  const state = {
    ccg_place: slashed(repo.commonDir),
    ccg_armed: [...files.keys()].join(' '),
    ccg_unarmed: unarmed.join(' '),
    ccg_previous: previous,
  }
  const assignments = Object.entries(state).map(([name, value]) => `${name}=${shellQuote(value)}\n`)
  ensureDated(wiringPath(repo, 'armed.sh'), assignments.join(''))

  const written = [...files].filter(([hook, text]) => ensureDated(hookPath(repo, hook), text)).map(([hook]) => hook)
  return { written: [...new Set([...launchers, ...written])], adopted, scripts: scripts.includes(true) }
}

/** Moves the hooks that other programs wrote into our folder to where they run before the guard. */
export function adoptForeignHooks(repo: Repo, previousFolder: string): Adoption[] {
  return GIT_HOOKS.flatMap((hook) => {
    // What lefthook, pre-commit and prek rename our file to. The last two would run it from there.
    for (const backup of [`${hook}.old`, `${hook}.legacy`].map((name) => hookPath(repo, name))) {
      if (ownTexts(hook).some((own) => holds(backup, own))) remove(backup)
    }
    const text = readText(hookPath(repo, hook))
    if (!text || ownTexts(hook).includes(text)) return []
    const appendedTo = ownTexts(hook).find((own) => text.startsWith(own))
    if (appendedTo) return adopt(repo, hook, previousFolder, `#!/bin/sh\n${text.slice(appendedTo.length)}`)
    return text.startsWith(HEADER) ? [] : adopt(repo, hook, previousFolder)
  })
}

/** Whether git's file for this hook is ours, whole and runnable. */
export const isForwarded = (repo: Repo, hook: string): boolean =>
  isExecutable(hookPath(repo, hook)) && holds(hookPath(repo, hook), forwarder(hook))

/** Whether husky's runtime finds a script that starts our shim for this hook. */
export const hasLauncher = (repo: Repo, hook: string): boolean => holds(wiringPath(repo, hook), launcher(hook))

const isNeeded = (repo: Repo, hook: string, previousFolder: string): boolean =>
  existsSync(wiringPath(repo, hook)) ||
  [join(previousFolder, hook), adoptedPath(repo, hook)].some(isExecutable) ||
  (LFS_HOOKS.includes(hook) && existsSync(join(repo.commonDir, 'lfs', 'objects')))

const forwarder = (hook: string): string => `${HEADER}ccg_hook=${hook}\n. "\${0%/*}/../chain.sh"\n`

const ownTexts = (hook: string): string[] => [forwarder(hook), WATCHER]

// Husky runs this under `sh -e`; the shims judge exit codes themselves, so they get a shell of their own.
function launcher(hook: string): string {
  const shims = '"${0%/ccg-hooks/*}/ccg/runtime/hooks"'
  return `exec sh ${shims}/${[...GUARD_HOOKS, AHEAD_HOOK].includes(hook) ? hook : `jobs ${hook}`} "$@"\n`
}

// watch.sh tells our files from newer ones by this date.
function ensureDated(path: string, content: string): boolean {
  const changed = ensureFile(path, content, 0o755) || !isExecutable(path)
  if (changed) chmodSync(path, 0o755)
  utimesSync(path, LONG_AGO, LONG_AGO)
  return changed
}
