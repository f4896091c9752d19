import type { Workspace } from '../../config/load.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { operationUnderWay } from '../../git/operation.ts'
import { openRepo, type Repo } from '../../git/repo.ts'
import { listUnmerged, type Unmerged } from '../../git/unmerged.ts'
import { partiesAtStop } from '../../merge/labels.ts'
import { inspect, type StoppedFile } from '../../merge/stopped/inspect.ts'
import { type FileReport, reportOn } from '../../merge/stopped/report.ts'
import { decideFile, FILE_DECISIONS, resolveAutomatically } from '../../merge/stopped/settle.ts'
import { undoResolution } from '../../merge/stopped/undo.ts'
import { acceptIfVerified, isHeld } from '../../merge/stopped/verify.ts'
import { workspaceInMerge } from '../../merge/workspace.ts'
import { isAtOrUnder } from '../../paths.ts'
import { print, printJson, say } from '../../terminal/print.ts'
import { openKeyboard } from '../../terminal/tty.ts'
import type { Invocation } from '../command.ts'
import { pathInRepo } from '../paths.ts'
import { warn } from '../report-error.ts'
import { resolveByHand } from '../resolve-by-hand.ts'
import { fileView } from '../views/conflict.ts'
import { notesView, progress, resolveSummary } from '../views/merge.ts'

const ACTIONS = ['list', 'auto', ...FILE_DECISIONS, 'verify', 'undo'] as const

export async function run({ args, flag, option }: Invocation): Promise<ExitCode> {
  const [action, another] = ACTIONS.filter(flag)
  if (another) throw new CcgError('usage', `Choose one of --${action} and --${another}.`)
  if (args.length > 0 && (action === 'undo' || action === 'verify'))
    throw new CcgError('usage', `--${action} takes no path.`)
  const repo = openRepo()
  const workspace = await workspaceInMerge(repo)
  const undone = action === 'undo' ? await undoResolution(repo, option('undo') ?? '') : undefined
  const entries = undone ? listUnmerged(repo).filter(({ path }) => path === undone.path) : chosenEntries(repo, args)
  const parties = partiesAtStop(repo)
  const read = (some: Unmerged[]): Promise<StoppedFile[]> => inTurn(some, (entry) => inspect(repo, entry, parties))
  const stillUnmerged = (): Unmerged[] => listUnmerged(repo).filter(({ path }) => entries.some((e) => e.path === path))

  const byHand = !action && !flag('json') && openKeyboard() !== undefined
  const byPolicy =
    (!action || action === 'auto') && args.length === 0 && workspace.settings.get('CCG_MERGE_ACCEPT_VERIFIED')
  let files = await read(entries)
  if (byHand || action === 'auto') files = await automatically(workspace, files, byHand)
  if (action === 'verify' ? files.length > 0 : byPolicy && files.some(isHeld)) files = await verify(workspace, files)
  const decision = FILE_DECISIONS.find(flag)
  // A file that merely has no markers may hold one side alone, so it is accepted only by name.
  if (decision === 'accept' && args.length === 0)
    files = files.filter((file) => file.conflict && file.origin === 'record')
  if (decision) await inTurn(files, (file) => decideFile(repo, file, decision))
  if (byHand) await resolveByHand(repo, files)

  const left = await read(stillUnmerged())
  const reports = entries.map(({ path }): FileReport => {
    const file = left.find((unmerged) => unmerged.path === path)
    return file ? reportOn(repo, file) : { path, state: 'resolved', conflicts: [] }
  })
  const unmerged = listUnmerged(repo).length
  if (flag('json')) printJson({ files: reports, unmerged })
  else {
    if (action === 'list' || (!action && !byHand)) print(...left.flatMap(fileView))
    print(...resolveSummary(reports, unmerged, operationUnderWay(repo)))
  }
  return left.length === 0 || action === 'undo' || action === 'markers' ? EXIT.pass : EXIT.blocked
}

function chosenEntries(repo: Repo, typed: string[]): Unmerged[] {
  const all = listUnmerged(repo)
  const named = typed.flatMap((word) => {
    const place = pathInRepo(repo, word)
    const inside = all.filter(({ path }) => isAtOrUnder(place, path))
    if (inside.length > 0) return inside
    const hint = 'To take back a resolution, find it with `ccg log`, then: ccg resolve --undo ID'
    throw new CcgError('usage', `${word} is not in conflict.`, hint)
  })
  return typed.length > 0 ? [...new Set(named)] : all
}

/** The files that are left after the rules and models. Unasked, they do not propose again what was undone. */
async function automatically(workspace: Workspace, files: StoppedFile[], unasked: boolean): Promise<StoppedFile[]> {
  const left = await inTurn(files, async (found) => {
    if (unasked && found.conflict && found.resolution?.decision === 'undone') return [found]
    const { file, staged, notes } = await resolveAutomatically(workspace, found)
    say(...notesView(notes.map((note) => `${file.path}: ${note}`)))
    return staged ? [] : [file]
  })
  return left.flat()
}

async function verify(workspace: Workspace, files: StoppedFile[]): Promise<StoppedFile[]> {
  const verified = await acceptIfVerified(workspace, files, (command) => progress.step(`Verifying: ${command}`))
  if (!verified.passed) warn(`Nothing was accepted: ${verified.reason}.`)
  return verified.passed ? [] : verified.files
}

async function inTurn<Item, Result>(items: Item[], step: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = []
  for (const item of items) results.push(await step(item))
  return results
}
