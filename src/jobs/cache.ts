// Remembers the content on which a job has passed.
import { createHash } from 'node:crypto'
import { join, posix } from 'node:path'
import { readText } from '../files.ts'
import { indexEntries } from '../git/index-entries.ts'
import { git, splitNul } from '../git/run.ts'
import { openCache } from '../providers/cache.ts'
import { digest } from '../text.ts'
import { messageFile } from './environment.ts'
import { pathMatcher } from './globs.ts'
import type { HookCall } from './job.ts'
import { fileFilter, type Step } from './plan.ts'
import { readVersion } from './worktree/version.ts'

export interface JobCache {
  hasPassed: boolean
  notePass(): void
}

// The names under which tools keep their settings and their own versions.
const TOOL_SETTINGS =
  /^\.|config|[.-]lock|^(?:package\.json|go\.(?:mod|sum)|requirements.*|Makefile)$|\.(?:toml|ini|cfg)$/i

export function jobCache(call: HookCall, step: Step): JobCache {
  const cache = openCache<true>(call, 'job')
  const key = fingerprint(call, step)
  return {
    hasPassed: cache.get([key]) === true,
    notePass() {
      // Content that a fixer had to change has not passed, and neither has content edited meanwhile.
      if (fingerprint(call, step) === key) cache.set([key], true)
    },
  }
}

function fingerprint(call: HookCall, step: Step): string {
  const { repo, hook, args, stdin } = call
  const isInput = inputTest(step)
  const contents = new Map(
    indexEntries(repo).flatMap(({ path, mode, id }) => (isInput(path) ? [[path, mode + id]] : [])),
  )
  const differing = splitNul(git(repo, ['ls-files', '--modified', '--others', '--exclude-standard', '-z']))
  for (const path of differing.filter(isInput)) {
    const version = readVersion(join(repo.root, path))
    contents.set(path, version ? version.mode + createHash('sha256').update(version.bytes).digest('hex') : '')
  }
  const message = messageFile(call)
  return digest([hook, step.job.config, step.files, [...contents], args, stdin, message && readText(message)])
}

function inputTest({ job, files }: Step): (path: string) => boolean {
  const { run = '', cache } = job.config
  const named = new Set([...files, ...run.split(/[\s"'=;&|()<>]+/).map((word) => posix.join(job.folder, word))])
  // A command that is given no files, such as a compiler, reads the whole project.
  const inProject = job.command?.takesFiles ? () => false : fileFilter(job)
  const declared = pathMatcher(Array.isArray(cache) ? cache : [])
  return (path) => named.has(path) || TOOL_SETTINGS.test(posix.basename(path)) || inProject(path) || declared(path)
}
