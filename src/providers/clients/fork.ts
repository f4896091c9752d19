import { execa } from 'execa'
import type { Workspace } from '../../config/load.ts'
import { withoutGitVariables } from '../../git/repo.ts'
import type { Question } from '../call.ts'
import { MAX_REPLY_BYTES, parseJson } from '../exchange.ts'
import { readReply } from '../reply.ts'
import { reasonOf, scrub } from '../scrub.ts'
import { fillTemplate } from '../template.ts'
import { UNATTENDED } from './claude.ts'
import { findProgram } from './find.ts'

/**
 * Asks a throw-away fork of a running Claude Code session, with no tools and no hooks. The text goes where that
 * session's own does. Claude finds a session only from the folder it was started in, which is a hook's own.
 */
export async function askFork<Reply>(
  { repo, settings }: Workspace,
  session: string,
  { system, user, schema, validate }: Omit<Question, 'model' | 'signal'>,
): Promise<{ ok: true; reply: Reply } | { ok: false; reason: string }> {
  const program = findProgram('claude', repo.env)
  if (!program) return { ok: false, reason: 'no claude command on PATH' }
  const args = [
    ...['--print', `--resume=${session}`, '--fork-session', '--no-session-persistence', '--output-format', 'json'],
    ...['--settings', '{"disableAllHooks":true}', '--tools', '', '--strict-mcp-config', '--disable-slash-commands'],
  ]
  const task = fillTemplate('reply-format', { system, schema: JSON.stringify(schema) })
  const { stdout, stderr, timedOut } = await execa(program, args, {
    env: { ...withoutGitVariables(repo.env), ...UNATTENDED, CLAUDE_CODE_MAX_RETRIES: '2', CCG_SUPERVISING: '1' },
    extendEnv: false,
    input: scrub(settings, `${task}\n\n${user}`),
    timeout: Math.ceil(settings.get('CCG_DEADLINE') * 1000) || 1,
    maxBuffer: MAX_REPLY_BYTES,
    reject: false,
  })
  const { result, is_error } = parseJson(stdout) ?? {}
  if (timedOut) return { ok: false, reason: 'timed out (CCG_DEADLINE)' }
  if (typeof result !== 'string' || is_error) return { ok: false, reason: reasonOf(settings, result ?? stderr) }
  const read = readReply<Reply>(result, validate)
  return 'reply' in read ? { ok: true, reply: read.reply } : { ok: false, reason: `bad answer: ${read.problem}` }
}
