import { existsSync } from 'node:fs'
import { loadSettings, type Workspace } from '../../config/load.ts'
import type { Repo } from '../../git/repo.ts'
import { runtimePath, wiringPath } from '../layout.ts'
import { packageCommand } from '../reinstall.ts'
import { checkAgents } from './agents.ts'
import { checkHooks, checkJobHooks, checkOtherHooks } from './hooks.ts'
import { checkJobs } from './jobs.ts'
import { checkModels } from './models.ts'
import { checkDriver, checkGit, checkSubmodules, checkWorktrees } from './repository.ts'
import { fail, failureOf, ok, type Result, warn } from './result.ts'
import { checkLedger, checkNode, checkRuntime } from './runtime.ts'

export interface Diagnosis extends Result {
  check: string
}

/** A check gives no result where it does not apply. */
type Check<Subject> = (subject: Subject) => Result[] | Promise<Result[]>

const INSTALLATION: Record<string, Check<Repo>> = {
  hooks: checkHooks,
  'other hooks': checkOtherHooks,
  runtime: checkRuntime,
  node: checkNode,
  'merge driver': checkDriver,
  'work trees': checkWorktrees,
  submodules: checkSubmodules,
  ledger: checkLedger,
}

const SETTINGS: Record<string, Check<Workspace>> = {
  settings: ({ settings }) => [
    settings.get('CCG_REVIEW')
      ? ok('valid')
      : warn(`CCG_REVIEW is off (${settings.source('CCG_REVIEW')}), so no commit is reviewed.`, 'Set it to on there.'),
  ],
  jobs: (workspace) => [...checkJobs(workspace), ...checkJobHooks(workspace)],
  agents: checkAgents,
}

/** Checks what git would really run here. It mends nothing, and uses the network only when `online`. */
export async function diagnose(repo: Repo, online: boolean): Promise<Diagnosis[]> {
  const git = await runChecks({ git: checkGit }, repo)
  // The other checks rely on git's answers.
  if (git.some(({ status }) => status === 'fail')) return git
  const installed = existsSync(wiringPath(repo)) || existsSync(runtimePath(repo))
  const installation = installed
    ? await runChecks(INSTALLATION, repo)
    : [
        {
          check: 'hooks',
          ...fail('The guard is not installed in this repository.', `Run: ${packageCommand()} install`),
        },
      ]
  const settings = await loadSettings(repo).then(
    (settings) => runChecks({ ...SETTINGS, models: (workspace) => checkModels(workspace, online) }, { repo, settings }),
    (error) => [{ check: 'settings', ...failureOf(error, 'Correct it there; hooks fail until then.') }],
  )
  return [...git, ...installation, ...settings]
}

async function runChecks<Subject>(checks: Record<string, Check<Subject>>, subject: Subject): Promise<Diagnosis[]> {
  const results = Object.entries(checks).map(async ([check, run]) =>
    (await run(subject)).map((result) => ({ check, ...result })),
  )
  return (await Promise.all(results)).flat()
}
