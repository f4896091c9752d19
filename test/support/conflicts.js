// Repositories on the brink of a merge: `main` is checked out and `topic` is to come in.
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { commitUnguarded, createRepo, guardedRepo } from './sandbox.js'

export const MARKERS = /^<{7}(?: |\r?$)/m
const FILLER = 'one\ntwo\nthree\nfour\nfive\n'

/** A conflict that is safe to resolve: our side changed only white space. */
export const SAFE = {
  base: 'export const limit = 1\n',
  ours: 'export const limit = 1  \n',
  theirs: 'export const limit = 2\n',
}

/** A conflict that no rule can resolve. */
export const OPEN = {
  base: "export const mode = 'plain'\n",
  ours: "export const mode = 'fast'\n",
  theirs: "export const mode = 'careful'\n",
}

export const CLEAN = { base: `a\n${FILLER}z\n`, ours: `A\n${FILLER}z\n`, theirs: `a\n${FILLER}Z\n` }

/** The sides of several conflicts in one file, far enough apart to stay separate. */
export function together(...conflicts) {
  const gap = (at) => [1, 2, 3, 4, 5].map((line) => `export const gap${at}${line} = ${line}\n`).join('')
  const join = (side) => conflicts.map((conflict, at) => (at > 0 ? gap(at) : '') + conflict[side]).join('')
  return { base: join('base'), ours: join('ours'), theirs: join('theirs') }
}

/** `files` gives each path's `base`, `ours` and `theirs`. A missing one leaves the file alone; null deletes it. */
export function diverged(files, { guarded = true, shared = {} } = {}) {
  const repo = (guarded ? guardedRepo : createRepo)({
    files: { 'README.md': '# Test\n', ...shared, ...side(files, 'base') },
  })
  repo.git('switch', '-q', '-c', 'topic')
  commitUnguarded(repo, 'Their change', side(files, 'theirs'))
  repo.git('switch', '-q', 'main')
  commitUnguarded(repo, 'Our change', side(files, 'ours'))
  return repo
}

export const unmergedPaths = (repo) => repo.git('diff', '--name-only', '--diff-filter=U').split('\n').filter(Boolean)

export const bytesOf = (repo, path) => readFileSync(repo.path(path))

/** Makes the hooks run this shell text before Node, or in its place if it exits. */
export function beforeNode(repo, script) {
  const wrapper = repo.path('..', 'node-wrapper')
  writeFileSync(wrapper, `#!/bin/sh\n${script}\nexec '${process.execPath}' "$@"\n`, { mode: 0o755 })
  repo.write({ '.git/ccg/node': `${wrapper}\n` })
}

/** A copy of the repository in which git merges without the driver. */
export function withoutDriver(repo) {
  const plain = repo.at('..', 'plain')
  cpSync(repo.root, plain.root, { recursive: true })
  plain.git('config', '--unset', 'merge.default')
  plain.git('config', 'core.hooksPath', '/dev/null')
  plain.git('update-index', '-q', '--refresh')
  return plain
}

const side = (files, name) =>
  Object.fromEntries(
    Object.entries(files).flatMap(([path, sides]) => (sides[name] === undefined ? [] : [[path, sides[name]]])),
  )
