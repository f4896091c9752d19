import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import * as assert from 'uvu/assert'
import { assertBlocked } from './guard.js'
import { FAULTY } from './samples.js'
import { createRepo, scratch, succeeded } from './sandbox.js'

const PEERS = fileURLToPath(new URL('../peers/node_modules/.bin', import.meta.url))

/** A repository with one commit and no guard. */
export const plainRepo = (files = {}, options = {}) =>
  createRepo({ files: { 'README.md': '# Test\n', ...files }, ...options })

export const installLocal = (folder) => succeeded(folder.ccg('install', '--local', '--yes'))

/** The folder with the other hook managers on PATH. */
export const withPeers = (folder) => folder.with({ PATH: `${PEERS}${delimiter}${folder.env.PATH}` })

/** The folder with only these programs on PATH, as a GUI client has it. */
export function withOnly(folder, ...programs) {
  const bin = join(scratch(), 'bin')
  mkdirSync(bin)
  for (const name of programs) {
    symlinkSync(folder.run('sh', ['-c', `command -v ${name}`]).stdout.trim(), join(bin, name))
  }
  return folder.with({ PATH: bin })
}

/** Writes executable shell scripts. */
export function writeScripts(folder, scripts) {
  for (const [name, body] of Object.entries(scripts)) folder.write({ [name]: `#!/bin/sh\n${body}\n` }, { mode: 0o755 })
}

/** Asserts that plain `git commit` refuses a secret, takes the secret away again, and returns the attempt. */
export function assertGuarded(folder) {
  const result = assertBlocked(folder.tryCommit('Add a token', { 'leak.js': FAULTY }))
  folder.git('rm', '-qf', 'leak.js')
  return result
}

export function assertUnguarded(folder) {
  assert.not.match(folder.commit('Add a token', { 'leak.js': FAULTY }).output, /ccg/)
}

/** Every file with its mode and a hash of its content, less git's objects and index, and our records and caches. */
export function snapshot(root, skipped = /^\.git\/(objects|index$|logs|ccg\/(?!runtime\/(?!bytecode)|node))/) {
  const names = readdirSync(root, { recursive: true }).filter((name) => !skipped.test(name))
  const files = names.filter((name) => existsSync(join(root, name)) && statSync(join(root, name)).isFile())
  const describe = (path) => `${statSync(path).mode.toString(8)} ${hash('sha1', readFileSync(path))}`
  return Object.fromEntries(files.sort().map((name) => [name, describe(join(root, name))]))
}

/** Makes `main` and `other` change the same file, and leaves `main` checked out. */
export function diverge(repo, file, [base, ours, theirs]) {
  repo.commit('Base', { [file]: base })
  repo.git('checkout', '-qb', 'other')
  repo.commit('Theirs', { [file]: theirs })
  repo.git('checkout', '-q', 'main')
  repo.commit('Ours', { [file]: ours })
}
