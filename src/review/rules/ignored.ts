import picomatch from 'picomatch'

/** As in .gitignore: a pattern with no inner slash matches at any depth, and a folder stands for all that is in it. */
export function matcherFor(globs: string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const bare = glob.replace(/\/$/, '')
    const rooted = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`
    return [rooted, `${rooted}/**`]
  })
  return picomatch(patterns, { dot: true, nonegate: true })
}
