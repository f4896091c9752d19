import { constants, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { sealCodeCache } from '../code-cache.ts'
import { CcgError } from '../errors.ts'
import { listFolder } from '../files.ts'
import { type Repo, sharedState } from '../git/repo.ts'
import { addonLoads, SQLITE_ADDON } from '../ledger/addon.ts'
import { ledgerPath } from '../ledger/open.ts'
import { findDependency, packageRoot } from '../package-root.ts'
import { selfCommand } from '../self-command.ts'
import { ensureFile, holds, remove, removeLeftovers } from './disk.ts'
import { runtimePath, shownPath } from './layout.ts'
import { type Change, changeIf, type Step } from './step.ts'

/** Copies the package into the git directory, where neither `git clean` nor an emptied npx cache can reach it. */
export const runtimeStep: Step = {
  install(repo) {
    const files = runtimeFiles()
    const runtime = runtimePath(repo)
    const action = existsSync(runtime) ? 'updated' : 'added'
    const stale = staleFiles(repo, files).length > 0
    removeLeftovers(runtime)
    if (stale) replaceRuntime(runtime, files)
    const newNode = ensureFile(sharedState(repo, 'node'), `${process.execPath}\n`)
    return [
      ...changeIf(stale, action, `runtime ${manifest.version} in ${shownPath(repo, runtime)}`),
      ...changeIf(newNode, action, `path of Node, for GUI clients: ${process.execPath}`),
      ...addonNotes(),
    ]
  },

  uninstall(repo): Change[] {
    // Run as `git ccg`, this process would write its bytecode back into the runtime as it exits.
    sealCodeCache()
    const removed = remove(runtimePath(repo))
    removeLeftovers(runtimePath(repo))
    remove(sharedState(repo, 'node'))
    removeLeftovers(sharedState(repo, 'node'))
    if (listFolder(sharedState(repo)).length === 0) remove(sharedState(repo))
    return [
      ...changeIf(removed, 'removed', 'runtime'),
      ...changeIf(removed && existsSync(ledgerPath(repo)), 'kept', `the ledger, ${shownPath(repo, ledgerPath(repo))}`),
    ]
  },
}

/** The runtime's files that are missing or differ from this package's. */
export const staleFiles = (repo: Repo, files = runtimeFiles()): string[] =>
  [...files].filter(([name, source]) => !holds(runtimePath(repo, name), readFileSync(source))).map(([name]) => name)

function addonNotes(): Change[] {
  const problem = `The SQLite addon does not load in Node ${process.versions.node}. The guard works; records wait.`
  return addonLoads() ? [] : [{ action: 'note', what: `${problem} \`${selfCommand()} doctor\` gives the fix.` }]
}

/** Each file's place in the runtime, with where it comes from. */
function runtimeFiles(): Map<string, string> {
  const own = ['package.json', ...['dist', 'hooks', 'templates'].flatMap(filesUnder)]
  const files = new Map(own.map((name) => [name, join(packageRoot, name)]))
  const husky = findDependency('husky')
  if (!husky) throw new CcgError('failed', `husky is missing from ${packageRoot}.`, 'Install the package again.')
  for (const name of ['index.js', 'husky']) files.set(`node_modules/husky/${name}`, join(dirname(husky), name))
  const addon = findDependency(SQLITE_ADDON)
  if (addon) files.set(`node_modules/${SQLITE_ADDON}`, addon)
  return files
}

const filesUnder = (folder: string): string[] =>
  readdirSync(join(packageRoot, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  )

// A hook meets the old runtime, the new one, or for an instant none, which it reports. Never a mixture.
function replaceRuntime(runtime: string, files: Map<string, string>): void {
  const workshop = `${runtime}.${process.pid}.tmp`
  const pending = join(workshop, 'new')
  try {
    for (const [name, source] of files) {
      mkdirSync(dirname(join(pending, name)), { recursive: true })
      copyFileSync(source, join(pending, name), constants.COPYFILE_FICLONE)
    }
  } catch (error) {
    // Half a copy would keep a full disk full.
    remove(workshop)
    throw error
  }
  if (existsSync(runtime)) renameSync(runtime, join(workshop, 'old'))
  renameSync(pending, runtime)
  remove(workshop)
}
