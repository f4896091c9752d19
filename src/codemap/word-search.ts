// Finds the files that hold a word, without reading their facts.
import { memo, once } from './resolve/project.ts'

/** After this many searches through every file's words, an index pays for itself. */
const SEARCHES_BEFORE_INDEX = 400

/** `words[n]` are those of `paths[n]`, with a space on both sides of each. */
export function wordSearch(paths: string[], words: string[]): (word: string) => string[] {
  let searches = 0
  const all = once(() => words.join(''))
  const index = once(() => {
    const byWord = new Map<string, string[]>()
    for (const [at, path] of paths.entries()) {
      for (const word of words[at]?.split(' ') ?? []) if (!byWord.get(word)?.push(path)) byWord.set(word, [path])
    }
    return byWord
  })
  const scan = (word: string): string[] => {
    // A search that began with the space would stop at every word.
    const [text, wanted, found] = [all(), `${word} `, [] as string[]]
    let [file, end] = [-1, 0]
    for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, Math.max(at + 1, end))) {
      if (text[at - 1] !== ' ') continue
      while (end <= at) end += (words[++file] as string).length
      found.push(paths[file] as string)
    }
    return found
  }
  return memo((word) => (++searches > SEARCHES_BEFORE_INDEX ? (index().get(word) ?? []) : scan(word)))
}
