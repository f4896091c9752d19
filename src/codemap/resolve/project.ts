import type { FileFacts } from '../facts.ts'

/** The files that the resolver works on: all parsed and cached, or parsed as they are asked for. */
export interface Project {
  /** Every file, with its blob id. */
  blobs: Map<string, string>
  facts(path: string): FileFacts | undefined
  read(path: string): string | undefined
  /** The source files that may hold a word, in a name or an import's path. `.` stands for a path of dots alone. */
  mentioning(word: string): string[]
  /** The same, but those that only define it may be left out. */
  using(word: string): string[]
  /** The source files that may define a name. */
  defining(name: string): string[]
}

/** The folder of a path from the root, which is itself the empty string. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

export const stemOf = (path: string): string => nameOf(path).replace(/(?:\.d)?\.\w+$/, '')

/** A path from the root. One that leaves the repository starts with `..`. */
export function joinPath(...parts: string[]): string {
  const kept: string[] = []
  for (const part of parts.join('/').split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop()
    else if (part !== '' && part !== '.') kept.push(part)
  }
  return kept.join('/')
}

/** The folders around a path, nearest first, down to the root. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path)
  return folder === '' ? [''] : [folder, ...foldersAround(folder)]
}

export const pathsNamed = ({ blobs }: Project, name: string): string[] =>
  [...blobs.keys()].filter((path) => path.endsWith(name) && nameOf(path) === name)

/** Remembers a function's answers. */
export function memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => {
    const earlier = known.get(key)
    if (earlier !== undefined || known.has(key)) return earlier as Value
    const value = compute(key)
    known.set(key, value)
    return value
  }
}

export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined
  return () => {
    known ??= { value: compute() }
    return known.value
  }
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}
