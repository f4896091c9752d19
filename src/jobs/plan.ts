// Decides which jobs run, and on which files.
import { posix } from 'node:path'
import { CcgError } from '../errors.ts'
import { currentBranch } from '../git/objects.ts'
import { operationUnderWay } from '../git/operation.ts'
import { branchMatches, pathMatcher } from './globs.ts'
import { type HookFiles, onDisk } from './hook-files.ts'
import { asList, type HookCall, type Job, labelsOf } from './job.ts'
import type { Shell } from './shell.ts'

export interface Step {
  job: Job
  /** From the top of the work tree. */
  files: string[]
  /** Why it does not run. */
  skipped?: string
}

const NO_FILES = 'no matching files'

export async function planStep(call: HookCall, job: Job, given: () => Promise<HookFiles>, shell: Shell): Promise<Step> {
  const { config } = job
  const skipped = reasonToSkip(call, job)
  if (skipped) return { job, files: [], skipped }

  const paths = config.filesFrom ? await listedFiles(call, job, config.filesFrom, shell) : (await given()).paths
  const files = paths.filter(fileFilter(job))
  // A package's tests wait for a change in the package, but a message is checked wherever the checker is installed.
  const guardsFolder = job.folder !== '' && (call.hook === 'pre-commit' || call.hook === 'pre-push')
  const needsFiles = job.command?.takesFiles || config.include || config.exclude || config.filesFrom || guardsFolder
  if (needsFiles && files.length === 0) return { job, files, skipped: NO_FILES }
  if (config.skipIf && !(await shell.ask(job, config.skipIf)).failure) return { job, files, skipped: 'skipIf' }
  return { job, files }
}

/** Whether a path, from the top of the work tree, is the job's concern. */
export function fileFilter({ config, folder }: Job): (path: string) => boolean {
  const included = asList(config.include).length > 0 ? pathMatcher(asList(config.include)) : () => true
  const excluded = pathMatcher(asList(config.exclude))
  return (path) => {
    const inside = path.slice(folder.length)
    return path.startsWith(folder) && included(inside) && !excluded(inside)
  }
}

function reasonToSkip({ repo, settings }: HookCall, job: Job): string | undefined {
  const { skip, skipDuring, skipBranches, onlyBranches } = job.config
  if (skip) return 'switched off'
  if (labelsOf(job).some((label) => settings.get('CCG_SKIP').includes(label))) return 'CCG_SKIP'
  const operation = skipDuring && operationUnderWay(repo)
  if (operation && skipDuring.includes(operation)) return `during a ${operation}`
  if (!skipBranches && !onlyBranches) return undefined
  const branch = currentBranch(repo)
  const unwanted =
    branchMatches(branch, asList(skipBranches)) || (onlyBranches && !branchMatches(branch, asList(onlyBranches)))
  return unwanted ? `on ${branch ?? 'a detached HEAD'}` : undefined
}

async function listedFiles({ repo }: HookCall, job: Job, command: string, shell: Shell): Promise<string[]> {
  const { failure, output } = await shell.ask(job, command)
  if (failure) throw new CcgError('failed', `The "filesFrom" command of job ${job.name} failed (${failure}).`)
  const names = output.split(output.includes('\0') ? '\0' : /\r?\n/).filter(Boolean)
  return onDisk(
    repo,
    names.map((name) => posix.join(job.folder, name)),
  ).paths
}
