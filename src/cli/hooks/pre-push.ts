import { readFileSync } from 'node:fs'
import { loadSettings, type Workspace } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { openGitDir } from '../../git/bare.ts'
import { findRepo } from '../../git/repo.ts'
import { DECIDED_VARIABLE, fingerprint } from '../../push/preview.ts'
import { scorePush } from '../../push/score-push.ts'
import { parseUpdates } from '../../push/updates.ts'
import { say } from '../../terminal/print.ts'
import { pushView } from '../views/push.ts'
import { openWorkspace } from '../workspace.ts'
import { gatePush, goesAhead, shareIfChosen } from './gate-push.ts'
import { jobsPass } from './run-jobs.ts'

export async function run(args: string[]): Promise<ExitCode> {
  const [remote] = args
  if (!remote) throw new CcgError('usage', 'pre-push needs the remote as its first argument.', 'Try: ccg push')
  const stdin = readFileSync(0, 'utf8').replace(/^\n$/, '')
  const updates = parseUpdates(stdin)
  const checkout = findRepo()
  const workspace = await (checkout ? openWorkspace(checkout) : withoutWorkTree())
  if (checkout && !(await jobsPass(workspace, 'pre-push', args, stdin))) return EXIT.blocked
  if (!updates.some(({ localId }) => localId)) return EXIT.pass
  if (process.env[DECIDED_VARIABLE] === fingerprint(updates)) return EXIT.pass

  const card = await scorePush(workspace, remote, updates)
  say(...pushView(card))
  if (!goesAhead(await gatePush(workspace, remote, card))) return EXIT.blocked
  await shareIfChosen(workspace, remote, card)
  return EXIT.pass
}

// The scan needs only objects. The policy is that of HEAD, and jobs have no files to run on.
async function withoutWorkTree(): Promise<Workspace> {
  const repo = openGitDir()
  return { repo, settings: await loadSettings(repo, 'HEAD') }
}
