import { delimiter, dirname, join, resolve } from 'node:path'
import { readText, writeAtomic } from '../files.ts'
import { type Repo, withoutGitVariables, worktreeState } from '../git/repo.ts'
import { packageRoot } from '../package-root.ts'
import type { HookCall, Job } from './job.ts'

/** Where the commit message is, for the hooks that are given one. */
export const messageFile = ({ repo, hook, args: [path] }: HookCall): string | undefined =>
  hook.endsWith('-msg') && path ? resolve(repo.root, path) : undefined

/** The hook's arguments, good from any folder. */
export function hookArguments(call: HookCall): string[] {
  const message = messageFile(call)
  return message ? call.args.with(0, message) : call.args
}

/** A job's variables. Git's own are gone, and the project's tools and the running Node are on PATH. */
export function jobEnvironment(call: HookCall, job: Job): NodeJS.ProcessEnv {
  const { repo } = call
  const [first, second, third] = hookArguments(call)
  const inherited: NodeJS.ProcessEnv = {
    ...withoutGitVariables(repo.env),
    PATH: toolPath(repo, job.folder),
    CCG_ARG_1: first,
    CCG_ARG_2: second,
    CCG_ARG_3: third,
  }
  const own = Object.entries(job.config.env ?? {}).map(([name, value]) => [
    name,
    String(value).replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => inherited[bare ?? braced] ?? whole),
  ])
  return withHookIndex(repo, { ...inherited, ...Object.fromEntries(own) })
}

/** PATH with the project's tools, as seen from a folder that ends in a slash, and the running Node. */
export const toolPath = (repo: Repo, folder: string): string =>
  [...toolFolders(repo, folder), repo.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter)

function toolFolders(repo: Repo, folder: string): string[] {
  const names = folder.split('/')
  return names.map((_, up) => join(repo.root, ...names.slice(0, -1 - up), 'node_modules', '.bin'))
}

// Under `commit -a` or `--only` the commit has an index of its own. GIT_INDEX_FILE would lead every repository that a
// job touches to write to it, so a stand-in for git sets the variable for this repository alone.
function withHookIndex(repo: Repo, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const index = repo.env.GIT_INDEX_FILE
  if (!index || index === join(repo.gitDir, 'index')) return env
  const standIn = worktreeState(repo, 'bin', 'git')
  const script = readText(join(packageRoot, 'hooks', 'job-git')) ?? ''
  if (readText(standIn) !== script) writeAtomic(standIn, script, 0o755)
  const PATH = dirname(standIn) + delimiter + env.PATH
  return { ...env, PATH, CCG_JOB_PATH: env.PATH, CCG_JOB_GIT_DIR: repo.gitDir, CCG_JOB_INDEX: index }
}
