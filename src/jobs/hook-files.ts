import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { JobHook } from '../config/jobs-shape.ts'
import { indexEntries, isRegularFile, stagedFiles } from '../git/index-entries.ts'
import { operationUnderWay } from '../git/operation.ts'
import type { Repo } from '../git/repo.ts'
import { splitNul, tryGit } from '../git/run.ts'
import type { HookCall } from './job.ts'

export interface HookFiles {
  /** Regular files in the work tree, from its top. */
  paths: string[]
  /** Those with unstaged edits. Present only when the files are about to be committed from the index. */
  partlyStaged?: string[]
}

type Source = (call: HookCall) => HookFiles | Promise<HookFiles>

const staged: Source = ({ repo }) =>
  onDisk(
    repo,
    stagedFiles(repo).map(({ path }) => path),
  )
const sinceOrigHead: Source = ({ repo }) => changed(repo, 'ORIG_HEAD', 'HEAD')
const lastCommit: Source = ({ repo }) => changed(repo, 'HEAD')

const SOURCES: Partial<Record<JobHook, Source>> = {
  'pre-commit': toBeCommitted,
  'prepare-commit-msg': staged,
  'commit-msg': staged,
  'pre-merge-commit': staged,
  'pre-applypatch': staged,
  'post-commit': lastCommit,
  'post-applypatch': lastCommit,
  'post-merge': (call) => (call.args[0] === '1' ? staged : sinceOrigHead)(call),
  'post-rewrite': (call) => (call.args[0] === 'amend' ? lastCommit : sinceOrigHead)(call),
  'post-checkout': ({ repo, args: [from = 'HEAD@{1}', to = 'HEAD'] }) =>
    /^0+$/.test(from) ? trackedFiles(repo) : changed(repo, from, to),
  'pre-push': pushed,
}

/** The files that this call of a hook is about. */
export const hookFiles = async (call: HookCall): Promise<HookFiles> => SOURCES[call.hook]?.(call) ?? { paths: [] }

export const trackedFiles = (repo: Repo): HookFiles =>
  onDisk(
    repo,
    indexEntries(repo).map(({ path }) => path),
  )

/** Leaves out what a tool could not open or should not follow: deleted files, links and submodules. */
export function onDisk(repo: Repo, paths: string[]): HookFiles {
  // Only the index can say whether such a file is still there.
  const entries = paths.some((path) => isGarbled(repo, path)) ? indexEntries(repo) : []
  const garbled = new Set(
    entries.flatMap(({ path, mode }) => (isRegularFile(mode) && isGarbled(repo, path) ? path : [])),
  )
  return { paths: paths.filter((path) => garbled.has(path) || isFile(join(repo.root, path))) }
}

/** A name that is not UTF-8 has lost bytes on its way here, so it can be neither opened nor passed on. */
export const isGarbled = (repo: Repo, path: string): boolean =>
  path.includes('\uFFFD') && !isFile(join(repo.root, path))

function isFile(path: string): boolean {
  try {
    return lstatSync(path).isFile()
  } catch {
    return false
  }
}

function toBeCommitted({ repo }: HookCall): HookFiles {
  const merging = operationUnderWay(repo) !== undefined
  // A merge stages files outside a sparse checkout.
  const files = stagedFiles(repo).filter(
    ({ path, partly }) => !merging || partly || isFile(join(repo.root, path)) || isGarbled(repo, path),
  )
  return {
    paths: files.map(({ path }) => path),
    partlyStaged: files.flatMap(({ path, partly }) => (partly && !isGarbled(repo, path) ? path : [])),
  }
}

function changed(repo: Repo, ...commits: string[]): HookFiles {
  const query = ['diff-tree', '-r', '-z', '--root', '--name-only', '--no-commit-id', '--end-of-options']
  return onDisk(repo, splitNul(tryGit(repo, [...query, ...commits, '--']) ?? ''))
}

async function pushed({ repo, args: [remote = 'origin'], stdin = '' }: HookCall): Promise<HookFiles> {
  const { pushedPaths } = await import('../push/pushed-paths.ts')
  return onDisk(repo, await pushedPaths(repo, remote, stdin))
}
