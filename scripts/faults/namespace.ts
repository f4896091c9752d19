import { spawnSync } from 'node:child_process'

// With ids of its own, a kill can reach nothing but the run's processes.
const UNSHARE = [
  ...(process.getuid?.() === 0 ? [] : ['--map-root-user']),
  ...['--mount', '--pid', '--fork', '--kill-child', '--mount-proc'],
]

/** Why faults cannot be made on this machine, if they cannot. */
export function obstacle(): string | undefined {
  if (spawnSync('cc', ['--version']).status !== 0) return 'there is no C compiler'
  const { status, stderr, error } = spawnSync('unshare', [...UNSHARE, 'mount', '-t', 'tmpfs', 'probe', '/tmp'])
  return status === 0 ? undefined : `mounting is not allowed (${error?.message ?? stderr.toString().trim()})`
}

/** Runs this script again with private mounts and process ids, and returns its status. */
export function runInNamespace(...more: string[]): number {
  const script = [process.execPath, ...process.execArgv, ...process.argv.slice(1), ...more]
  // The shell stays as the first process, to reap orphans.
  return spawnSync('unshare', [...UNSHARE, 'sh', '-c', '"$@"; exit', 'sh', ...script], { stdio: 'inherit' }).status ?? 1
}
