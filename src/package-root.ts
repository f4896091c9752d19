import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'

/** The folder holding dist/, hooks/ and templates/: the npm package, or the copy that `install` keeps for the hooks. */
export const packageRoot: string = join(import.meta.dirname, '..')

/** Whether this is the copy that `install` keeps. */
export const isRuntimeCopy: boolean = packageRoot.endsWith(join('ccg', 'runtime'))

/** A file under templates/, as text. */
export const readTemplate = (name: string): string => readFileSync(join(packageRoot, 'templates', name), 'utf8')

/** Where a dependency's file that cannot be bundled (an addon, a grammar) lies. `install` copies these too. */
export const dependencyFile = (specifier: string): string =>
  createRequire(join(packageRoot, 'package.json')).resolve(specifier)

/** Like `dependencyFile`, for one that may be missing. */
export function findDependency(specifier: string): string | undefined {
  try {
    return dependencyFile(specifier)
  } catch {
    return undefined
  }
}
