// The runners of languages that build before they test.
import { posix } from 'node:path'
import { escapeRegExp } from '../../../text.ts'
import { type Definition, isType } from '../../facts.ts'
import { folderOf } from '../../resolve/project.ts'
import { isUnder } from '../spot.ts'
import { findUpwards } from './locate.ts'
import { type Argv, type Project, pathIn, type Runner, readIn, type TestFile, upwards } from './runner.ts'

const unique = (names: string[]): string[] => [...new Set(names)]

const casesOf = ({ facts, tests }: TestFile): Definition[] => tests ?? facts.definitions.filter(({ test }) => test)

const packageOf = ({ argument }: TestFile): string => `./${folderOf(argument.replace(/^\.\//, ''))}`

/** The outermost types of the files, by their full names. */
const classesOf = (files: TestFile[]): string[] =>
  unique(
    files.flatMap(({ facts }) =>
      facts.definitions
        .filter((each) => isType(each) && !isType(facts.definitions[each.parent ?? -1] ?? { kind: 'module' }))
        .map(({ name }) => [facts.namespace, name].filter(Boolean).join('.')),
    ),
  )

export const go: Runner = {
  family: 'go',
  manifest: /^go\.mod$/,
  all: () => [['go', 'test', './...']],
  some(_, files) {
    // A suite's methods run only through the function that starts the suite.
    const byName = files.every(({ tests }) => tests?.every(({ kind, owner }) => kind === 'function' && !owner))
    const names = unique(files.flatMap(casesOf).map(({ name }) => escapeRegExp(name)))
    return [['go', 'test', ...(byName ? ['-run', `^(${names.join('|')})$`] : []), ...unique(files.map(packageOf))]]
  },
}

export const cargo: Runner = {
  family: 'rust',
  manifest: /^Cargo\.toml$/,
  runsTests: (project) => /^\s*\[package\]/m.test(readIn(project, 'Cargo.toml') ?? ''),
  all: () => [['cargo', 'test']],
  some(_, files) {
    // A whole file may hold tests that a macro writes.
    if (files.some(({ tests }) => !tests)) return undefined
    return [['cargo', 'test', '--', ...unique(files.flatMap(casesOf).map(({ name }) => name.replace(/^r#/, '')))]]
  },
}

const maven = (project: Project): Argv => [findUpwards(project, 'mvnw') ?? 'mvn', '--batch-mode', 'test']

/** Modules are run from their parent, which builds those that they need. */
export const mavenRunner: Runner = {
  family: 'java',
  manifest: /^pom\.xml$/,
  runsTests: ({ map, folder }) =>
    !upwards(folder).some(
      (above) => above !== folder && map.read(pathIn({ folder: above }, 'pom.xml'))?.includes('<module>'),
    ),
  all: (project) => [maven(project)],
  some: (project, files) => [
    [
      ...maven(project),
      `-Dtest=${classesOf(files).flatMap((name) => [name, `${name}$*`])}`,
      '-Dsurefire.failIfNoSpecifiedTests=false',
    ],
  ],
}

// With a colon the task would be the root project's; without, that of this project and those below it.
const gradle = (project: Project): Argv => [findUpwards(project, 'gradlew') ?? 'gradle', 'test']

export const gradleRunner: Runner = {
  family: 'java',
  manifest: /^build\.gradle(?:\.kts)?$/,
  all: (project) => [gradle(project)],
  some(project, files) {
    // A filter fails each project below in which it matches nothing.
    const below = project.map.allPaths.filter(
      (path) => isUnder(project.folder, path) && /build\.gradle(?:\.kts)?$/.test(path),
    )
    return below.length > 1
      ? undefined
      : [[...gradle(project), ...classesOf(files).flatMap((name) => ['--tests', name])]]
  },
}

export const dotnet: Runner = {
  family: 'csharp',
  manifest: /\.csproj$/,
  all: ({ manifest }) => [['dotnet', 'test', `./${manifest}`]],
  some({ manifest }, files) {
    // A file may hold several namespaces, and the filter matches any part of a name.
    const filter = classesOf(files).map((name) => `FullyQualifiedName~${name.split('.').at(-1)}`)
    return [['dotnet', 'test', `./${manifest}`, '--filter', filter.join('|')]]
  },
}

/** The build gives ctest's tests their names, so the source cannot say which to ask for. */
export const ctest: Runner = {
  family: 'c',
  manifest: /^CMakeLists\.txt$/,
  runsTests: ({ map, folder }) =>
    !upwards(folder).some((above) => above !== folder && map.blobId(pathIn({ folder: above }, 'CMakeLists.txt'))),
  all: () => [
    ['cmake', '-S', '.', '-B', 'build'],
    ['cmake', '--build', 'build'],
    ['ctest', '--test-dir', 'build', '--output-on-failure'],
  ],
}

const zigTestFiles = ({ map, folder }: Project): string[] =>
  map.paths
    .filter(
      (path) => path.endsWith('.zig') && isUnder(folder, path) && map.file(path)?.definitions.some(({ test }) => test),
    )
    .map((path) => posix.relative(`/${folder}`, `/${path}`))

export const zig: Runner = {
  family: 'zig',
  manifest: /^build\.zig$/,
  standalone: true,
  all: (project) =>
    project.manifest ? [['zig', 'build', 'test']] : zigTestFiles(project).map((path) => ['zig', 'test', `./${path}`]),
  some: ({ manifest }, files) => (manifest ? undefined : files.map(({ argument }) => ['zig', 'test', argument])),
}
