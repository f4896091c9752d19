import { execa } from 'execa'
import type { GitPlace } from './run.ts'

/** Runs git as the user would, on their terminal and with their hooks, and returns its exit status. */
export async function gitOnTerminal(place: GitPlace, args: string[], env: NodeJS.ProcessEnv = {}): Promise<number> {
  const { exitCode } = await execa('git', args, {
    cwd: place.root,
    env: { ...place.env, ...env },
    extendEnv: false,
    stdio: 'inherit',
    reject: false,
  })
  return exitCode ?? 128
}
