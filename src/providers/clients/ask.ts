import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { keySetting, providerSetting } from '../../config/settings/providers.ts'
import { scratchFolder, writeAtomic } from '../../files.ts'
import { withoutGitVariables } from '../../git/repo.ts'
import { killGroup, stopWithUs } from '../../process-group.ts'
import { selfCommand } from '../../self-command.ts'
import { type Exchange, MAX_REPLY_BYTES } from '../exchange.ts'
import { Failure, interrupted } from '../failure.ts'
import { claude } from './claude.ts'
import type { Client } from './client.ts'
import { codex } from './codex.ts'
import { findProgram } from './find.ts'
import { gemini } from './gemini.ts'

const CLIENTS: Record<string, Client> = { codex, claude, gemini }

/** The model's answer through its vendor's command-line client, run in an empty folder. */
export async function askClient(exchange: Exchange): Promise<string> {
  const { endpoint, signal: deadline } = exchange
  const { name } = endpoint
  const client = CLIENTS[name]
  const program = findProgram(name, exchange.env)
  if (!client || !program) {
    throw new Failure(
      'setup',
      `no ${name} command on PATH. Install it, or store a key: ${selfCommand()} config set ${keySetting(name)}`,
    )
  }
  const cwd = join(scratchFolder(), 'empty')
  mkdirSync(cwd)
  const { args, env, stdin } = client.launch(exchange, (file, content) => {
    writeAtomic(join(cwd, file), content)
    return join(cwd, file)
  })

  const child = execa(program, args, {
    cwd,
    env: { ...withoutGitVariables(exchange.env), PWD: cwd, ...env },
    extendEnv: false,
    // A prompt that began with a slash would be taken for a command.
    input: `Task:\n${stdin}`,
    // Its own process group: these clients are launchers, and killing one alone leaves the real program running.
    detached: true,
    maxBuffer: MAX_REPLY_BYTES,
    reject: false,
  })
  const stop = (): void => killGroup(child.pid)
  const timeout = AbortSignal.timeout(endpoint.timeoutMs)
  const signal = AbortSignal.any([deadline, timeout])
  if (signal.aborted) stop()
  signal.addEventListener('abort', stop)
  const release = stopWithUs(stop)
  // A helper that it leaves behind would hold the pipes open.
  child.once('exit', stop)
  const result = await child
  release()
  signal.removeEventListener('abort', stop)

  if (deadline.aborted) throw interrupted(deadline, 'CCG_DEADLINE')
  if (timeout.aborted) throw interrupted(timeout, providerSetting(name, 'TIMEOUT'))
  if (result.isMaxBuffer) throw new Failure('invalid', `${name} printed more than any answer needs`)
  return client.read(result, exchange)
}
