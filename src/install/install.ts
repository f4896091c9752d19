import { cpSync, mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { writeAtomic } from '../files.ts'
import { type Repo, sharedState } from '../git/repo.ts'
import { git } from '../git/run.ts'
import { SQLITE_ADDON } from '../ledger/addon.ts'
import { dependencyFile, packageRoot } from '../package-root.ts'

const UNBUNDLED = [SQLITE_ADDON]

/** Copies the runtime into the git directory and points the hooks and the merge driver at it. */
export function install(repo: Repo): void {
  const runtime = sharedState(repo, 'runtime')
  rmSync(runtime, { recursive: true, force: true })
  for (const part of ['dist', 'hooks', 'templates', 'package.json']) {
    try {
      cpSync(join(packageRoot, part), join(runtime, part), { recursive: true })
    } catch (error) {
      if (part !== 'templates') throw error
    }
  }
  for (const specifier of UNBUNDLED) {
    const target = join(runtime, 'node_modules', specifier)
    mkdirSync(dirname(target), { recursive: true })
    cpSync(dependencyFile(specifier), target)
  }
  writeAtomic(sharedState(repo, 'node'), `${process.execPath}\n`)
  for (const hook of ['pre-commit', 'prepare-commit-msg', 'post-merge', 'pre-push']) {
    const script = `#!/bin/sh\nexec sh "\${0%/hooks/*}/ccg/runtime/hooks/${hook}" "$@"\n`
    writeAtomic(join(repo.commonDir, 'hooks', hook), script, 0o755)
  }
  const driver = 'sh "$(git rev-parse --git-common-dir)/ccg/runtime/hooks/merge-driver" %O %A %B %L %P %S %X %Y'
  git(repo, ['config', 'merge.ccg.driver', driver])
  git(repo, ['config', 'merge.ccg.recursive', 'text'])
  git(repo, ['config', 'merge.default', 'ccg'])
}
