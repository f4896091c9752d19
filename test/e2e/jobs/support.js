import { setTimeout as sleep } from 'node:timers/promises'
import { createRepo, succeeded } from '../../support/sandbox.js'

/** A formatter: turns every "bad" in its files into "good". */
export const FORMAT = { run: "perl -pi -e 's/bad/good/g' {files}", include: '*.txt', fix: true }

/** Nine lines, some of them replaced: `lines({ 1: 'first' })`. */
export const lines = (replaced = {}, ending = '\n') =>
  Array.from({ length: 9 }, (_, index) => (replaced[index + 1] ?? `line ${index + 1}`) + ending).join('')

export const config = (jobs) => ({ '.ccg/config.json': JSON.stringify({ jobs }) })

/** A guarded repository whose first commit holds these jobs. Jobs can leave evidence in the folder $OUT. */
export function repoWithHooks(jobs, files = {}) {
  const created = createRepo({ files: { 'a.txt': lines(), ...config(jobs), ...files } })
  const repo = created.with({ OUT: created.env.HOME })
  succeeded(repo.ccg('install', '--local', '--yes'))
  const out = repo.at(repo.env.HOME)
  return Object.assign(repo, { out, committed: (path) => repo.tryGit('show', `HEAD:${path}`).stdout })
}

export const repoWithJobs = (jobs, files) => repoWithHooks({ 'pre-commit': jobs }, files)

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 1500) throw new Error(`Never came true: ${condition}`)
    await sleep(20)
  }
}

/** Whether a process has ended; one that nobody has reaped counts. */
export const hasEnded = (repo, pid) =>
  !/^[^Z]/.test(repo.run('ps', ['-o', 'stat=', '-p', String(pid).trim()]).stdout.trim())
