import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { type Project, pathIn, upwards } from './runner.ts'

/** The nearest such file on disk in or above the project's folder, as a path from there. */
export function findUpwards({ root, folder }: Project, name: string): string | undefined {
  const holder = upwards(folder).find((each) => existsSync(join(root, each, name)))
  if (holder === undefined) return undefined
  const path = posix.relative(`/${folder}`, `/${pathIn({ folder: holder }, name)}`)
  return path.includes('/') ? path : `./${path}`
}
