import { pathToFileURL } from 'node:url'
import { guardedRepo, scratch, succeeded } from './sandbox.js'

/** A guarded repository whose `main` is already on `origin`, and that remote. */
export function publishedRepo(options) {
  const repo = guardedRepo(options)
  const remote = repo.addRemote()
  repo.git('push', '-q', '--no-verify', '-u', 'origin', 'main')
  return { repo, remote }
}

/** Another clone of a remote, with no hooks. */
export function cloneOf(remote, ...flags) {
  const folder = scratch()
  remote.git('clone', '-q', ...flags, pathToFileURL(remote.root).href, folder)
  return remote.at(folder)
}

export function guarded(folder) {
  succeeded(folder.ccg('install', '--local', '--yes'))
  return folder
}

/** The card that pushing would show. */
export const cardOf = (repo, ...args) => repo.json('push', '--dry-run', ...args)

export const resultOf = (card, name) => card.checks.find((check) => check.name.startsWith(name)).result

/** Adds commits that each change one of a few files to a branch, in one process. */
export function importCommits(repo, branch, count) {
  const data = (text) => `data ${text.length}\n${text}\n`
  const commits = Array.from({ length: count }, (_, n) =>
    [
      `commit refs/heads/${branch}\ncommitter Test <test@example.com> ${1_700_000_000 + n} +0000\n`,
      data(`docs: step ${n}`),
      n === 0 ? `from ${repo.git('rev-parse', 'HEAD')}\n` : '',
      `M 100644 inline notes/${n % 20}.md\n${data(`step ${n}\n`)}`,
    ].join(''),
  )
  succeeded(repo.run('git', ['fast-import', '--quiet'], { input: commits.join('') }))
}
