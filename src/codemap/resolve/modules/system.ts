import type { Definition, FileFacts } from '../../facts.ts'

/** Something that can be imported: a file, the files of a package, or a namespace that any file may add to. */
export interface Module {
  files: string[]
  namespace?: string
  /** Where its submodules lie. */
  folder?: string
}

/** How one language finds its modules, and what a file sees without importing it. */
export interface ModuleSystem {
  /** `absent`: the path points into the repository, at nothing. Undefined: it is someone else's. */
  locate(source: string, from: Pick<FileFacts, 'path' | 'language'>): Module | 'absent' | undefined
  /** With this, an import's path is a row of names, each a member of the one before, and `locate` finds the first. */
  separator?: string
  child?(module: Module, name: string): Module | undefined
  /** The module that a name means when nothing in scope has it, such as a crate or a root namespace. */
  root?(name: string, from: FileFacts): Module | undefined
  /** The modules whose names a definition sees without an import, nearest first. */
  surroundings?(from: FileFacts, within?: Definition): Module[]
  /** The only files that can name this one's definitions without an import, where those are few. */
  neighbours?(path: string): string[]
  /** The files that may define a top-level name, where the name says so. */
  homes?(name: string): string[]
  /** Words of which any import of this file holds one. */
  wordsFor(path: string): string[]
  /** A method sees its type's members by their bare names. */
  implicitSelf?: boolean
  /** Members may be declared apart from their type: in its package, or in any file. */
  detached?: 'package' | 'anywhere'
  /** A type has an interface by having its methods. */
  structural?: boolean
  /** What a file imports is one of its own names to other files. */
  passesImportsOn?: boolean
  /** A prototype stands for the one function of that name with a body. */
  links?: boolean
}
