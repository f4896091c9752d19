import { type SpawnSyncOptions, type SpawnSyncReturns, spawnSync } from 'node:child_process'
import { delimiter, join } from 'node:path'
import { scratchFolder, writeAtomic } from '../../src/files.ts'
import { packageRoot } from '../../src/package-root.ts'

export const CLI = join(packageRoot, 'dist', 'ccg.cjs')

export interface ScratchRepo {
  root: string
  env: NodeJS.ProcessEnv
  /** Runs a program there, however it ends. */
  attempt(command: string, args: string[], options?: SpawnSyncOptions): SpawnSyncReturns<string>
  /** Runs a program that must succeed, and returns its output. */
  run(command: string, ...args: string[]): string
  git(...args: string[]): string
  ccg(...args: string[]): string
  write(files: Record<string, string>, mode?: number): void
}

/** A new repository, or a clone of `source`, with its own HOME and none of the caller's settings or keys. */
export function scratchRepo(source?: string): ScratchRepo {
  const home = scratchFolder()
  const root = join(home, 'repo')
  const PATH = [join(packageRoot, 'test/peers/node_modules/.bin'), process.env.PATH].join(delimiter)
  const env = { PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', LANG: 'C.UTF-8' }
  const config = '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n'
  writeAtomic(join(home, '.gitconfig'), config)
  spawnSync('git', source ? ['clone', '-q', '--shared', source, root] : ['init', '-q', root], { env, stdio: 'inherit' })

  const repo: ScratchRepo = {
    root,
    env,
    attempt: (command, args, options) =>
      spawnSync(command, args, { cwd: root, env, maxBuffer: 1 << 30, ...options, encoding: 'utf8' }),
    run(command, ...args) {
      const { status, stdout, stderr, error } = repo.attempt(command, args)
      if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${error?.message ?? stdout + stderr}`)
      return stdout.trim()
    },
    git: (...args) => repo.run('git', ...args),
    ccg: (...args) => repo.run(process.execPath, CLI, ...args),
    write(files, mode) {
      for (const [name, text] of Object.entries(files)) writeAtomic(join(root, name), text, mode)
    },
  }
  return repo
}
