// What npm, pnpm and yarn have in common.
import type { Source } from '../package.ts'

export type DependencyLists<Entry = string> = Partial<Record<(typeof LISTS)[number], Record<string, Entry>>>

const LISTS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'] as const

/** What a package.json, or a lock file's copy of one, asks for. */
export const declaredIn = <Entry>(manifest: DependencyLists<Entry>): [string, Entry][] =>
  LISTS.flatMap((list) => Object.entries(manifest[list] ?? {}))

/** `@scope/name@rest` as its name and the rest. */
export function splitSpecifier(specifier: string): [name: string, rest: string] {
  const at = specifier.indexOf('@', 1)
  return at < 0 ? [specifier, ''] : [specifier.slice(0, at), specifier.slice(at + 1)]
}

/** The source that a `resolved` address stands for. */
export function sourceAt(location: string | undefined): Source {
  if (!location) return { origin: 'registry' }
  if (/^(?:git|ssh|github:|gitlab:|bitbucket:)|\.git(?:#|$)|\/\/codeload\./.test(location))
    return { origin: 'git', location }
  if (!/^https?:/.test(location)) return { origin: 'path' }
  return { origin: /\/(?:-|download)\//.test(location) ? 'registry' : 'url', location }
}
