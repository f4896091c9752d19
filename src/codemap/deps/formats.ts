import type { Ecosystem } from '../../records/dependencies.ts'
import type { Reader } from './package.ts'

export interface Format {
  path: RegExp
  ecosystem: Ecosystem
  load(): Promise<Reader>
}

const FORMATS: Format[] = [
  {
    path: /\/(?:package-lock|npm-shrinkwrap)\.json$/i,
    ecosystem: 'npm',
    load: async () => (await import('./formats/npm.ts')).readNpm,
  },
  { path: /\/pnpm-lock\.yaml$/i, ecosystem: 'npm', load: async () => (await import('./formats/pnpm.ts')).readPnpm },
  { path: /\/yarn\.lock$/i, ecosystem: 'npm', load: async () => (await import('./formats/yarn.ts')).readYarn },
  { path: /\/cargo\.lock$/i, ecosystem: 'crates.io', load: async () => (await import('./formats/cargo.ts')).readCargo },
  { path: /\/go\.mod$/i, ecosystem: 'Go', load: async () => (await import('./formats/go.ts')).readGo },
  { path: /\/poetry\.lock$/i, ecosystem: 'PyPI', load: async () => (await import('./formats/python.ts')).readPoetry },
  { path: /\/uv\.lock$/i, ecosystem: 'PyPI', load: async () => (await import('./formats/python.ts')).readUv },
  {
    path: /\/(?:(?:[^/]*[._-])?requirements(?:[._-][^/]*)?|requirements\/[^/]+)\.txt$/i,
    ecosystem: 'PyPI',
    load: async () => (await import('./formats/requirements.ts')).readRequirements,
  },
  {
    path: /\/packages\.(?:[^/]+\.)?lock\.json$/i,
    ecosystem: 'NuGet',
    load: async () => (await import('./formats/nuget.ts')).readNuget,
  },
]

const UNSUPPORTED =
  /\/(?:(?:bun|deno|pdm|pipfile|gemfile|composer|mix|pubspec|podfile)\.lock|bun\.lockb|gradle\.lockfile|package\.resolved)$/i
const NOT_THE_PROJECTS = /\/(?:node_modules|vendor|testdata|testsuite|_*(?:test-?)?fixtures?_*)\//i

export const formatOf = (path: string): Format | undefined => FORMATS.find((format) => format.path.test(`/${path}`))

/** Whether a file locks this project's dependencies, in a format that is read or not. */
export const isLockFile = (path: string): boolean =>
  (formatOf(path) !== undefined || UNSUPPORTED.test(`/${path}`)) && !NOT_THE_PROJECTS.test(`/${path}`)
