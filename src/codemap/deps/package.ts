import type { Origin } from '../../records/dependencies.ts'

/** One version of one package in a lock file. */
export interface Package extends Source {
  name: string
  /** Empty when the file gives none. */
  version: string
  direct: boolean
  /** `version` is a range. */
  unpinned?: boolean
}

export interface Source {
  origin: Origin
  /** The registry, repository or archive, where the file says. It may hold a password, so it is never shown whole. */
  location?: string
}

/** The other files of the same tree, by their path from the lock file's folder. */
export interface Neighbours {
  read(paths: string[]): (string | undefined)[]
  list(): string[]
}

/** Throws when the text is not a lock file of this kind. */
export type Reader = (text: string, neighbours: Neighbours) => Package[]

export const hostOf = (location = ''): string | undefined =>
  /\/\/(?:[^/]*@)?([^/:?#]+)/.exec(location)?.[1]?.toLowerCase()

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise)
}
