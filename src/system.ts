import { accessSync, constants, statSync } from 'node:fs'
import { readText } from './files.ts'

/** Whether this is a file that we may run. */
export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** Whether another process has this id. In a container with no init, a killed one lingers as a zombie. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0)
    return pid !== process.pid && !/\) Z /.test(readText(`/proc/${pid}/stat`) ?? '')
  } catch {
    return false
  }
}

/** Whether a URL points at this machine. */
export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname)
