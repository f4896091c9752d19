import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

/**
 * What the user can type to start this program in a guarded repository. Someone who only ran `npx` has no `ccg` on
 * PATH (npm and husky add node_modules/.bin for their children only), but has the alias that `install` adds.
 */
export function selfCommand(): 'ccg' | 'git ccg' {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'))
  return folders.some((folder) => existsSync(join(folder, 'ccg'))) ? 'ccg' : 'git ccg'
}
