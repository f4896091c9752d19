// Which files hold a word, for a map that has not read them.
import { type GitPlace, splitNul } from '../git/run.ts'
import { grep } from '../git/search.ts'

const DOTS_ALONE = `["'][./]+["']|from +\\.+ +import`
const WORDS_AT_ONCE = 100

/** The files of a tree that hold each word. Words that were not reached by the deadline are left out. */
export function searchWords(place: GitPlace, tree: string, words: string[], deadline: number): Map<string, string[]> {
  const pathOf = (name: string): string => (tree === 'worktree' ? name : name.slice(tree.length + 1))
  const search = (...pattern: string[]): string =>
    grep(place, ['--text', ...pattern, tree === 'worktree' ? '--untracked' : tree, '--'])

  const found = new Map<string, string[]>()
  // A search for twenty words costs about as much as two for one.
  const plain = words.filter((word) => /^\w+$/.test(word))
  for (let at = 0; at < plain.length && Date.now() <= deadline; at += WORDS_AT_ONCE) {
    const batch = new Map(plain.slice(at, at + WORDS_AT_ONCE).map((word) => [word, new Set<string>()]))
    const output = search('-o', '-w', '--no-line-number', '--no-column', '-E', '-e', [...batch.keys()].join('|'))
    for (const [, name = '', word = ''] of output.matchAll(/([^\0]*)\0(\w+)\n/gy)) batch.get(word)?.add(name)
    for (const [word, names] of batch) found.set(word, [...names].map(pathOf))
  }
  for (const word of words) {
    if (found.has(word) || Date.now() > deadline) continue
    const pattern = word === '.' ? ['-E', '-e', DOTS_ALONE] : ['-F', '-e', word]
    found.set(word, splitNul(search('-l', ...pattern)).map(pathOf))
  }
  return found
}
