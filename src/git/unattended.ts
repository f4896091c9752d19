import { execa } from 'execa'
import { killGroup } from '../process-group.ts'
import type { GitPlace } from './run.ts'

/**
 * Runs a git command that talks to a remote, and says whether it succeeded before `deadline` (epoch ms).
 * It gets a session of its own, so that neither git nor ssh can stop to ask for a password.
 */
export async function gitUnattended(place: GitPlace, args: string[], deadline: number): Promise<boolean> {
  if (Date.now() >= deadline) return false
  const child = execa('git', args, {
    cwd: place.root,
    env: { ...place.env, GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', SSH_ASKPASS_REQUIRE: 'never' },
    extendEnv: false,
    stdio: 'ignore',
    detached: true,
    reject: false,
  })
  // The whole group, or ssh would linger. SIGTERM lets git remove its locks.
  const timer = setTimeout(() => killGroup(child.pid, 'SIGTERM'), deadline - Date.now())
  const { failed } = await child
  clearTimeout(timer)
  return !failed
}
