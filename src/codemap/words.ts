// The words by which a file is found without reading its facts.
import type { Content } from './extract/reader.ts'
import type { Use } from './facts.ts'

/** Marks a word as a name that the file defines. */
export const DEFINES = '='

export function wordsOf({ definitions, uses, imports, exports }: Content): string {
  const words = new Set<string>()
  for (const { name, kind } of definitions) if (kind !== 'test') words.add(DEFINES + name)
  for (const use of uses) words.add(use.name).add(lastStep(use))
  for (const { name } of exports) words.add(name)
  for (const { source, local = '', reexport } of imports) {
    for (const word of [local, ...wordsIn(source)]) words.add(word)
    // C#'s `global using` is found by its keyword.
    if (reexport) words.add('global')
    if (/^[./]+$/.test(source)) words.add('.')
  }
  return ` ${[...words].join(' ')} `
}

/** The words of a path or a module's name. */
export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? []

/** The name that a use ends in once its locals are replaced. */
export const lastStep = ({ route }: Use): string => route.slice(route.lastIndexOf('.') + 1)
