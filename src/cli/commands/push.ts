import { EXIT, type ExitCode } from '../../errors.ts'
import { gitOnTerminal } from '../../git/porcelain.ts'
import { defaultPushRemote } from '../../git/remotes.ts'
import { blockers } from '../../push/checks.ts'
import { DECIDED_VARIABLE, fingerprint, PUSH, previewPush } from '../../push/preview.ts'
import { scorePush } from '../../push/score-push.ts'
import type { PushDecision } from '../../records/push.ts'
import { print, printJson } from '../../terminal/print.ts'
import type { Invocation } from '../command.ts'
import { gatePush, goesAhead, recordPush, shareIfChosen } from '../hooks/gate-push.ts'
import { pushView } from '../views/push.ts'
import { openWorkspace } from '../workspace.ts'

export async function run({ args, flag }: Invocation): Promise<ExitCode> {
  const workspace = await openWorkspace()
  const { repo } = workspace
  const given = (...names: string[]): string[] => names.filter(flag).map((name) => `--${name}`)
  const selection = [...given('tags', 'follow-tags'), '--', ...args]
  const remote = args[0] ?? defaultPushRemote(repo)
  const updates = previewPush(repo, selection)
  const card = await scorePush(workspace, remote, updates)
  if (!flag('json')) print(...(updates.length > 0 ? pushView(card) : ['Everything is up to date.']))

  const finish = (code: ExitCode, decision?: PushDecision): ExitCode => {
    if (flag('json')) printJson({ ...card, decision, pushed: decision !== undefined && code === EXIT.pass })
    return code
  }
  if (flag('dry-run') || updates.length === 0) {
    // `dismiss` knows only the findings that are on record.
    if (card.findings.length > 0) recordPush(repo, remote, card, 'previewed')
    return finish(blockers(card).length > 0 ? EXIT.blocked : EXIT.pass)
  }
  const decision = await gatePush(workspace, remote, card, !flag('yes') && !flag('json'))
  if (!goesAhead(decision)) return finish(EXIT.blocked, decision)

  const options = [...given('set-upstream', 'force-with-lease'), ...(flag('json') ? ['--quiet'] : [])]
  const decided = { [DECIDED_VARIABLE]: fingerprint(updates) }
  if ((await gitOnTerminal(repo, [...PUSH, ...options, ...selection], decided)) !== 0)
    return finish(EXIT.failed, decision)
  await shareIfChosen(workspace, remote, card)
  return finish(EXIT.pass, decision)
}
