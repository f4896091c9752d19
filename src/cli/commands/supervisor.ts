import { fstatSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { guardedRepoAt } from '../../agent/hook/locate.ts'
import { latestSession, openSession } from '../../agent/hook/session.ts'
import { isSupervised, setSupervised } from '../../agent/supervisor/switch.ts'
import { toggle } from '../../config/setting.ts'
import { CcgError, EXIT, type ExitCode } from '../../errors.ts'
import { parseJson } from '../../providers/exchange.ts'
import { print, printJson } from '../../terminal/print.ts'
import { safe } from '../../terminal/safe.ts'
import type { Invocation } from '../command.ts'

const STDIN_WAIT_MS = 100

export async function run({ args: [word], flag, option }: Invocation): Promise<ExitCode> {
  const wanted = word === undefined ? undefined : toggle.parse(word)
  if (word !== undefined && wanted === undefined) throw new CcgError('usage', `Expected on or off, got "${word}".`)
  const repo = guardedRepoAt(process.cwd())
  const { CLAUDE_CODE_SESSION_ID, CODEX_THREAD_ID } = process.env
  const named = option('session') ?? CLAUDE_CODE_SESSION_ID ?? CODEX_THREAD_ID
  const id = named ?? (word === undefined ? await statusLineSession() : undefined) ?? (repo && latestSession(repo))
  const session = repo && id ? openSession(repo, id) : undefined

  if (wanted !== undefined) {
    if (!session) {
      const hints = ['Hook an agent in, then start it: ccg install --agent claude']
      throw new CcgError(
        'usage',
        'No agent session has run here.',
        ...hints,
        'For all: ccg config set CCG_SUPERVISOR on',
      )
    }
    setSupervised(session, wanted)
  }
  const state = session && isSupervised(session) ? 'on' : 'off'
  if (flag('json')) printJson({ session: session?.id, supervisor: state })
  else print(word === undefined ? state : `The supervisor is ${state} for session ${safe(id ?? '')}.`)
  return EXIT.pass
}

// Claude Code pipes a status line's command its session. Any other pipe may never close.
async function statusLineSession(): Promise<string | undefined> {
  if (fstatSync(0).isCharacterDevice()) return undefined
  const input = await Promise.race([text(process.stdin).catch(() => ''), sleep(STDIN_WAIT_MS, '', { ref: false })])
  process.stdin.destroy()
  return parseJson(input)?.session_id
}
