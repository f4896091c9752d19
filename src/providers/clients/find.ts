import { delimiter, isAbsolute, join } from 'node:path'
import { isExecutable } from '../../system.ts'

const ENDINGS = process.platform === 'win32' ? ['.exe', '.cmd'] : ['']

/** Where a program is installed. A relative PATH entry is passed over: it would run a file from the repository. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder))
  return folders.flatMap((folder) => ENDINGS.map((ending) => join(folder, name + ending))).find(isExecutable)
}
