// Selected tests as commands for each project's own runner.
import { posix } from 'node:path'
import { isTestPath } from '../../file-kinds.ts'
import { shellQuote } from '../../text.ts'
import type { TestAdvice, TestCommand } from '../changes/report.ts'
import type { CodeMap } from '../code-map.ts'
import type { Definition, Family } from '../facts.ts'
import { familyOf } from '../languages.ts'
import { folderOf, groupBy, memo, nameOf } from '../resolve/project.ts'
import { cargo, ctest, dotnet, go, gradleRunner, mavenRunner, zig } from './runners/compiled.ts'
import { javascript } from './runners/javascript.ts'
import { python } from './runners/python.ts'
import { type Argv, type Project, pathIn, type Runner, type TestFile } from './runners/runner.ts'
import { holdsTests, isInSample, isUnder } from './spot.ts'

/** The wanted tests of each file; undefined for all of them. */
export type Selection = Map<string, Definition[] | undefined>

export interface TestProject extends Project {
  runner: Runner
}

export type ProjectFinder = (path: string) => TestProject | undefined

const RUNNERS: Runner[] = [javascript, python, go, cargo, mavenRunner, gradleRunner, dotnet, ctest, zig]

/** Well under what any system allows a command line. */
const LONGEST_COMMAND = 30_000
const LONG_LIST = 15
const NEARLY_ALL = 0.9

/** Finds the project that runs a file's tests: the nearest above it that has a runner for its language. */
export function projectFinder(map: CodeMap, root: string): ProjectFinder {
  const anyManifest = new RegExp(RUNNERS.map(({ manifest }) => manifest.source).join('|'))
  const manifests = groupBy(map.allPaths, (path) => (anyManifest.test(nameOf(path)) ? folderOf(path) : undefined))
  const finderFor = memo((family: Family | undefined) => {
    const runners = RUNNERS.filter((runner) => runner.family === family)
    const projectAt = (folder: string, runner: Runner): TestProject | [] => {
      const manifest = manifests
        .get(folder)
        ?.map(nameOf)
        .find((name) => runner.manifest.test(name))
      const project = { map, root, folder, manifest: manifest ?? '', runner }
      const runs = manifest !== undefined && (runner.runsTests?.(project) ?? true)
      return runs || (folder === '' && runner.standalone) ? project : []
    }
    const nearest: (folder: string) => TestProject | undefined = memo(
      (folder: string) =>
        runners.flatMap((runner) => projectAt(folder, runner))[0] ?? (folder ? nearest(folderOf(folder)) : undefined),
    )
    return nearest
  })
  return (path) => finderFor(familyOf(path))(folderOf(path))
}

/** An example with its own manifest needs its own installation, so it counts only when the change is in it. */
export const isBystander = (project: Project | undefined, changed: string[]): boolean =>
  project !== undefined && isInSample(pathIn(project, '')) && !changed.some((path) => isUnder(project.folder, path))

export function commandsFor(
  map: CodeMap,
  projectOf: ProjectFinder,
  selection: Selection,
): Pick<TestAdvice, 'commands' | 'withoutCommand'> {
  const byProject = new Map<TestProject | undefined, TestFile[]>()
  for (const [path, tests] of [...selection].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [facts, project] = [map.file(path), projectOf(path)]
    const relative = posix.relative(`/${project?.folder ?? ''}`, `/${path}`)
    const argument = /^\w/.test(relative) ? relative : `./${relative}`
    if (facts) byProject.set(project, [...(byProject.get(project) ?? []), { facts, argument, tests }])
  }
  const advice: Pick<TestAdvice, 'commands' | 'withoutCommand'> = { commands: [], withoutCommand: [] }
  for (const [project, files] of byProject) {
    const commands = project ? narrowest(project, files) : []
    advice.commands.push(...commands)
    if (commands.length === 0) advice.withoutCommand.push(...files.map(({ facts }) => facts.path))
  }
  return advice
}

function narrowest(project: TestProject, files: TestFile[]): TestCommand[] {
  const some = isNearlyAll(project, files) ? undefined : project.runner.some?.(project, files)
  const fits = some?.every((argv) => argv.join(' ').length < LONGEST_COMMAND)
  return some && fits ? some.map((argv) => asCommand(project, argv, false)) : wholeOf(project)
}

/** A long list of files that leaves out few is not worth reading. */
function isNearlyAll({ map, folder, runner }: TestProject, files: TestFile[]): boolean {
  const whole = files.filter(({ tests }) => !tests || runner === javascript).length
  if (whole < LONG_LIST) return false
  let total = 0
  for (const path of map.paths) {
    const facts = isUnder(folder, path) && isTestPath(path) && !isInSample(path.slice(folder.length)) && map.file(path)
    if (facts && holdsTests(facts) && ++total * NEARLY_ALL > whole) return false
  }
  return true
}

/** All the tests of every project that has some. */
export function fullSuiteCommands(map: CodeMap, projectOf: ProjectFinder, changed: string[]): TestCommand[] {
  const projects = new Set<TestProject>()
  // Only Rust and Zig keep tests among the code.
  for (const path of map.paths.filter((each) => /test|spec|\.(?:rs|zig)$/i.test(each))) {
    const project = projectOf(path)
    const facts = project && !projects.has(project) && !isBystander(project, changed) && map.file(path)
    if (facts && holdsTests(facts)) projects.add(project)
  }
  return [...projects].flatMap(wholeOf)
}

const wholeOf = (project: TestProject): TestCommand[] =>
  project.runner.all(project).map((argv) => asCommand(project, argv, true))

function asCommand({ folder }: Project, argv: Argv, whole: boolean): TestCommand {
  // An `=` in an argument needs no quotes.
  const line = argv.map((word) => word.split('=').map(shellQuote).join('=')).join(' ')
  const shown = folder ? `(cd ${shellQuote(/^\w/.test(folder) ? folder : `./${folder}`)} && ${line})` : line
  return { cwd: folder, argv, shown, whole }
}
