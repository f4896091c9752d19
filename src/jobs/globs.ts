import picomatch from 'picomatch'
import { matcherFor } from '../review/rules/ignored.ts'

const OPTIONS = { dot: true, posix: true, flags: 's' }

/** Tests paths. A glob with no slash matches at any depth, a folder stands for all in it, and `!glob` takes away. */
export function pathMatcher(globs: string[]): (path: string) => boolean {
  const isNegated = (glob: string): boolean => /^!(?!\()/.test(glob)
  const wanted = globs.filter((glob) => !isNegated(glob)).map(toTest)
  const unwanted = globs.filter(isNegated).map((glob) => toTest(glob.slice(1)))
  if (wanted.length === 0 && unwanted.length > 0) wanted.push(() => true)
  return (path) => wanted.some((test) => test(path)) && !unwanted.some((test) => test(path))
}

export const branchMatches = (branch: string | undefined, globs: string[]): boolean =>
  branch !== undefined && globs.length > 0 && picomatch(globs, { ...OPTIONS, bash: true })(branch)

function toTest(glob: string): (path: string) => boolean {
  if (glob.endsWith('/') || !picomatch.scan(glob).isGlob) return matcherFor([glob])
  // Unlike in .gitignore, `*.js` must not take in everything under a folder called `next.js`.
  const bare = glob.replace(/^\.?\//, '')
  const pattern = picomatch.makeRe(bare, OPTIONS)
  if (!glob.includes('/')) return (path) => pattern.test(path.slice(path.lastIndexOf('/') + 1))
  // The plain comparison is for names such as `app/[id].ts`.
  return (path) => path === bare || pattern.test(path)
}
