import { existsSync } from 'node:fs'
import { execa, type Result as Run } from 'execa'
import manifest from '../../../package.json' with { type: 'json' }
import { readText } from '../../files.ts'
import { type Repo, sharedState, withoutGitVariables } from '../../git/repo.ts'
import { addonLoads, SQLITE_ADDON } from '../../ledger/addon.ts'
import { ledgerDamage } from '../../ledger/health.ts'
import { ledgerPath } from '../../ledger/open.ts'
import { spooledFiles } from '../../ledger/spool.ts'
import { slashed } from '../../paths.ts'
import { isExecutable } from '../../system.ts'
import { plural } from '../../text.ts'
import { runtimePath, shownPath } from '../layout.ts'
import { installAgain, rebuildAdvice, reinstallCommand } from '../reinstall.ts'
import { staleFiles } from '../runtime.ts'
import { fail, failureOf, ok, type Result, warn } from './result.ts'

/** Starts the runtime as a hook does, and compares it with this package. */
export async function checkRuntime(repo: Repo): Promise<Result[]> {
  const fix = `Run: ${reinstallCommand(repo)}`
  const { failed, stdout: version } = await run(repo, 'sh', [slashed(runtimePath(repo, 'hooks', 'cli')), '--version'])
  if (failed || !version) return [fail('The copy of ccg-hooks that the hooks run does not start.', fix)]
  const stale = staleFiles(repo).filter((name) => !name.endsWith(SQLITE_ADDON))
  if (version !== manifest.version) return [warn(`The hooks run ${version}, but this is ${manifest.version}.`, fix)]
  if (stale.length > 0) {
    return [fail(`${plural(stale.length, 'file')} missing or changed, such as ${stale[0]}.`, fix)]
  }
  return [ok(`${version} in ${shownPath(repo, runtimePath(repo))}`)]
}

export function checkNode(repo: Repo): Result[] {
  const node = recordedNode(repo)
  const problem = 'The recorded Node is gone. Hooks fall back to PATH, where a GUI client may have none.'
  return [node ? ok(node) : warn(problem, installAgain(repo))]
}

/** A ledger in trouble never changes a verdict, but it costs the record. */
export async function checkLedger(repo: Repo): Promise<Result[]> {
  const problem = (await addonProblem(repo)) ?? fileProblem(repo)
  // Reading the ledger has just taken in all it could.
  const waiting = spooledFiles(repo).length
  const spool = `${plural(waiting, 'record')} waiting in ${shownPath(repo, sharedState(repo, 'spool'))}.`
  if (problem) return [waiting > 0 ? { ...problem, detail: `${problem.detail} ${spool}` } : problem]
  if (waiting > 0)
    return [warn(spool, 'Close any program that holds the ledger. Files that stay are damaged; delete them.')]
  return [ok(existsSync(ledgerPath(repo)) ? shownPath(repo, ledgerPath(repo)) : 'nothing recorded yet')]
}

// The hooks may run another Node than this command does.
async function addonProblem(repo: Repo): Promise<Result | undefined> {
  const load = ['-e', 'require(process.argv[1])', runtimePath(repo, 'node_modules', SQLITE_ADDON)]
  if ((await run(repo, recordedNode(repo) ?? 'node', load)).failed) {
    return warn(
      "The SQLite addon does not load in the hooks' Node. The guard works; records wait.",
      rebuildAdvice(repo),
    )
  }
  if (addonLoads()) return undefined
  const problem = `The SQLite addon does not load in Node ${process.versions.node}. The hooks and \`git ccg\` have one that does.`
  return warn(problem, rebuildAdvice(repo))
}

function fileProblem(repo: Repo): Result | undefined {
  if (!existsSync(ledgerPath(repo)) && spooledFiles(repo).length === 0) return undefined
  const fix = `Move ${ledgerPath(repo)} aside to start a new one.`
  try {
    const damage = ledgerDamage(repo)
    return damage ? fail(`The ledger is corrupt: ${damage}`, fix) : undefined
  } catch (error) {
    return failureOf(error, fix)
  }
}

function recordedNode(repo: Repo): string | undefined {
  const path = readText(sharedState(repo, 'node'))?.trimEnd()
  return path && isExecutable(path) ? path : undefined
}

const run = (repo: Repo, program: string, args: string[]): Promise<Run> =>
  execa(program, args, { cwd: repo.root, env: withoutGitVariables(repo.env), extendEnv: false, reject: false })
