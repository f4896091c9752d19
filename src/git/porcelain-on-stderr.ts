import { execa } from 'execa'
import type { GitPlace } from './run.ts'

/** Runs git as the user would, and says whether it succeeded. All it prints goes to stderr, clear of our own result. */
export async function gitOnStderr(place: GitPlace, args: string[]): Promise<boolean> {
  const { failed } = await execa('git', args, {
    cwd: place.root,
    env: place.env,
    extendEnv: false,
    stdio: ['inherit', 2, 2],
    reject: false,
  })
  return !failed
}
