import type { CodeMap } from '../../code-map.ts'
import type { Definition, Family, FileFacts } from '../../facts.ts'

/** A folder with a manifest, from which its tests are run. */
export interface Project {
  map: CodeMap
  /** The top of the work tree, on disk. */
  root: string
  /** Empty for the top. */
  folder: string
  /** The manifest's name. Empty when the language's files have none. */
  manifest: string
}

export interface TestFile {
  facts: FileFacts
  /** From the project's folder, and never to be taken for an option. */
  argument: string
  /** Absent when the whole file is wanted. */
  tests?: Definition[]
}

/** Programs and their arguments, to be run in turn from the project's folder. */
export type Argv = string[]

export interface Runner {
  family: Family
  /** Matches the name of a manifest. */
  manifest: RegExp
  /** Whether a manifest says how to run tests. Without this, all do. */
  runsTests?(project: Project): boolean
  /** Its files can be run with no manifest at all. */
  standalone?: true
  all(project: Project): Argv[]
  /** Undefined when the runner cannot be asked for just these. */
  some?(project: Project, files: TestFile[]): Argv[] | undefined
}

export const pathIn = ({ folder }: Pick<Project, 'folder'>, name: string): string =>
  folder ? `${folder}/${name}` : name

export const readIn = (project: Project, name: string): string | undefined => project.map.read(pathIn(project, name))

/** The folder, then each one above it. */
export function upwards(folder: string): string[] {
  const names = folder ? folder.split('/') : []
  return [...names.map((_, up) => names.slice(0, names.length - up).join('/')), '']
}
