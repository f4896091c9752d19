// The opt-in policy: held resolutions are accepted once the project's own check passes on the merged work tree.
import { join } from 'node:path'
import { execa } from 'execa'
import { loadSettings, type Workspace } from '../../config/load.ts'
import { PERSONAL_CONFIG } from '../../config/locations.ts'
import { readText } from '../../files.ts'
import { isTracked } from '../../git/index-entries.ts'
import { withoutGitVariables } from '../../git/repo.ts'
import { superviseGroup } from '../../process-group.ts'
import { hasOpen } from '../plan.ts'
import type { StoppedFile, TextFile } from './inspect.ts'
import { saveDecisions, withHeldAccepted, writePlan } from './settle.ts'

export type Verification = { passed: true } | { passed: false; reason: string; files: StoppedFile[] }

// Where a rebase or a series of picks began. By now HEAD may hold commits from the other side.
const STARTS = ['rebase-merge/orig-head', 'rebase-apply/orig-head', 'sequencer/head']

export const isHeld = (file: StoppedFile): file is TextFile =>
  file.conflict !== undefined && file.origin === 'record' && !hasOpen(file.plan)

/** Accepts all of `files`, which are all that is unmerged, or none. `start` is where the user was before a fetch. */
export async function acceptIfVerified(
  workspace: Workspace,
  files: StoppedFile[],
  announce: (command: string) => void,
  start?: string,
): Promise<Verification> {
  const { repo } = workspace
  if (!files.every(isHeld)) return { passed: false, reason: 'other conflicts are still open', files }
  const chosen = await verifyCommand(workspace, start)
  if ('reason' in chosen) return { passed: false, ...chosen, files }
  const written = files.map((file) => writePlan(repo, file, file.plan))
  announce(chosen.command)
  const reason = await failureOf(workspace, chosen.command)
  if (reason) return { passed: false, reason, files: written }
  for (const file of written) saveDecisions(repo, file, withHeldAccepted(file.plan), 'verified')
  return { passed: true }
}

/** The work tree's config is the merged one by now, so the team's command is read from commits that the user had. */
async function verifyCommand(
  { repo, settings }: Workspace,
  start?: string,
): Promise<{ command: string } | { reason: string }> {
  const personal = isTracked(repo, PERSONAL_CONFIG) ? undefined : settings.from('personal', 'CCG_MERGE_VERIFY')
  const own = settings.from('environment', 'CCG_MERGE_VERIFY') ?? personal
  if (own) return { command: own }
  const starts = STARTS.flatMap((file) => readText(join(repo.gitDir, file))?.trim() ?? [])
  const commits = await Promise.all(['HEAD', start ?? 'HEAD', ...starts].map((commit) => loadSettings(repo, commit)))
  const [command, another] = new Set(commits.map((committed) => committed.get('CCG_MERGE_VERIFY') ?? ''))
  if (another !== undefined) return { reason: 'the two branches name different verify commands' }
  return command ? { command } : { reason: 'this branch names no verify command (CCG_MERGE_VERIFY)' }
}

async function failureOf({ repo, settings }: Workspace, command: string): Promise<string | undefined> {
  const seconds = settings.get('CCG_MERGE_VERIFY_TIMEOUT')
  const env = withoutGitVariables(repo.env)
  // In a group of its own, so that a timeout or Ctrl-C ends everything it started.
  const child = execa('sh', ['-c', command], {
    cwd: repo.root,
    env,
    extendEnv: false,
    stdio: ['ignore', 2, 2],
    detached: true,
    reject: false,
  })
  const { result, late } = await superviseGroup(child, seconds * 1000)
  const { failed, exitCode, signal } = result
  if (late) return `the verify command took more than ${seconds} s (CCG_MERGE_VERIFY_TIMEOUT)`
  return failed ? `the verify command failed (${signal ?? `exit ${exitCode}`})` : undefined
}
