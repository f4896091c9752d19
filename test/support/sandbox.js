// Scratch repositories driven by real git and the packed product, with nothing of the developer's environment.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import * as assert from 'uvu/assert'

/** The unpacked tarball, and its program. */
export const packageFolder = process.env.TEST_PACKAGE
export const cli = join(packageFolder ?? '', 'dist/ccg.cjs')

const TIMEOUT_MS = 120_000

export const scratch = () => mkdtempSync(join(tmpdir(), 'box-'))

/** A new repository on `main` with its own HOME. `files` become its first commit. */
export function createRepo({ files, name = 'repo', init = [] } = {}) {
  const base = scratch()
  const home = join(base, 'home')
  mkdirSync(home)
  writeFileSync(
    join(home, '.gitconfig'),
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
  )
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: base, GIT_CONFIG_NOSYSTEM: '1', LC_ALL: 'C.UTF-8' }
  mkdirSync(join(base, name))
  const repo = folderAt(join(base, name), env)
  repo.git('init', '-q', ...init)
  if (files) repo.commit('Initial commit', files)
  return repo
}

/** Like `createRepo`, with the guard installed after the first commit and no tracked file touched. */
export function guardedRepo({ files = { 'README.md': '# Test\n' }, ...options } = {}) {
  const repo = createRepo({ files, ...options })
  succeeded(repo.ccg('install', '--local', '--yes'))
  return repo
}

/** Runs git with no hook at all, so that nothing is recorded. */
export const unhooked = (repo, ...args) => repo.git('-c', 'core.hooksPath=/dev/null', ...args)

export function commitUnguarded(repo, message, files) {
  if (Object.keys(files).length > 0) repo.stage(files)
  unhooked(repo, 'commit', '-q', '--allow-empty', '-m', message)
}

/** Asserts that a run exited 0, and returns it. */
export function succeeded(result) {
  assert.is(result.status, 0, `exit ${result.status}:\n${result.output}`)
  return result
}

function folderAt(root, env) {
  const path = (...parts) => resolve(root, ...parts)
  const folder = {
    root,
    env,
    path,
    /** The same user in another folder: a subfolder, a worktree, a clone. */
    at: (...parts) => folderAt(path(...parts), env),
    /** The same folder with more variables; undefined removes one. */
    with: (extra) => folderAt(root, { ...env, ...extra }),

    /** Runs to the end with no terminal: `{ status, stdout, stderr, output }`. */
    run(command, args = [], options = {}) {
      const result = spawnSync(command, args, { cwd: root, env, encoding: 'utf8', timeout: TIMEOUT_MS, ...options })
      if (result.error && result.error.code !== 'EPIPE') throw result.error
      return {
        status: result.status,
        stdout: result.stdout,
        stderr: result.stderr,
        output: result.stdout + result.stderr,
      }
    },
    /** Like `run` without blocking, for tests that serve or signal meanwhile. The promise has the `child`. */
    start(command, args = []) {
      const child = spawn(command, args, { cwd: root, env, stdio: ['ignore', 'pipe', 'pipe'], detached: true })
      const result = { stdout: '', stderr: '', output: '' }
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (text) => {
          result[stream] += text
          result.output += text
        })
      }
      const ended = new Promise((done) => child.on('close', (status, signal) => done({ ...result, status, signal })))
      return Object.assign(ended, { child })
    },
    /** Git that must succeed; returns its trimmed stdout. */
    git: (...args) => succeeded(folder.tryGit(...args)).stdout.trim(),
    tryGit: (...args) => folder.run('git', args),
    ccg: (...args) => folder.run(process.execPath, [cli, ...args]),
    json: (...args) => JSON.parse(folder.ccg(...args, '--json').stdout),

    /** Writes files by path; null deletes one. */
    write(files, options) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(path(name)), { recursive: true })
        if (content === null) rmSync(path(name))
        else writeFileSync(path(name), content, options)
      }
    },
    read: (name) => readFileSync(path(name), 'utf8'),
    exists: (name) => existsSync(path(name)),
    stage(files) {
      folder.write(files)
      folder.git('--literal-pathspecs', 'add', '--force', '--', ...Object.keys(files))
    },
    /** Stages the files and runs plain `git commit`, hooks and all. */
    tryCommit(message, files, ...flags) {
      if (files) folder.stage(files)
      return folder.tryGit('commit', '-m', message, ...flags)
    },
    commit: (...args) => succeeded(folder.tryCommit(...args)),
    /** Adds a new bare repository as a remote, and returns it. */
    addRemote(name = 'origin') {
      const remote = folderAt(scratch(), env)
      remote.git('init', '-q', '--bare')
      folder.git('remote', 'add', name, remote.root)
      return remote
    },
  }
  return folder
}
