import { CcgError, type ExitCode } from '../../errors.ts'

interface Hook {
  run(args: string[]): ExitCode | Promise<ExitCode>
}

const HOOKS: Record<string, () => Promise<Hook>> = {
  'pre-commit': () => import('./pre-commit.ts'),
  'prepare-commit-msg': () => import('./prepare-commit-msg.ts'),
  'post-merge': () => import('./post-merge.ts'),
  'pre-push': () => import('./pre-push.ts'),
  'review-ahead': () => import('./review-ahead.ts'),
}

/** `ccg hook NAME ARGS...`, as the shell shims call it. A hook with no guard of ours only runs the team's jobs. */
export async function runHook([name, ...args]: string[]): Promise<ExitCode> {
  if (!name) throw new CcgError('usage', 'ccg hook needs the name of a git hook.')
  const load = Object.hasOwn(HOOKS, name) ? HOOKS[name] : undefined
  return load ? (await load()).run(args) : (await import('./jobs-only.ts')).run(name, args)
}
