// Files are run whole: tests in one file share state, and a title pattern that matches nothing would pass.

import picomatch from 'picomatch'
import { parseJsonc } from '../../../config/jsonc.ts'
import { escapeRegExp } from '../../../text.ts'
import { isUnder } from '../spot.ts'
import { findUpwards } from './locate.ts'
import { type Manifest, type ScriptCommand, soleCommand } from './npm-script.ts'
import { type Argv, type Project, type Runner, readIn, type TestFile } from './runner.ts'

interface Tool {
  /** Before the script's own options. */
  lead?: string[]
  /** Undefined when it cannot be asked for these. */
  select(files: string[]): string[] | undefined
}

const asLiterals = (files: string[]): string[] | undefined =>
  files.some((file) => /[*?[\]{}()!]/.test(file)) ? undefined : files

const TOOLS: Record<string, Tool> = {
  jest: { select: (files) => ['--coverage=false', '--runTestsByPath', ...files] },
  vitest: { lead: ['run'], select: (files) => ['--coverage.enabled=false', ...files] },
  mocha: { select: (files) => files },
  ava: { select: asLiterals },
  uvu: { select: (files) => ['.', `^(?:${files.map((file) => escapeRegExp(file.replace(/^\.\//, ''))).join('|')})$`] },
  node: { select: asLiterals },
  tsx: { select: asLiterals },
}

const TAKES_A_PATH =
  /^(?:-[rci]|--(?:require|import|loader|config|root|rootDir|roots|dir|file|ignore|exclude|testPathIgnorePatterns))$/
const WAITS = /^--watch(?:All)?$/
const LOCK_FILES = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock' }

export const javascript: Runner = {
  family: 'javascript',
  manifest: /^package\.json$/,
  standalone: true,
  runsTests: (project) => hasScript(manifestOf(project)) || dependedOn(manifestOf(project)) !== undefined,
  all(project) {
    const manifest = manifestOf(project)
    const command = commandOf(project)
    const watches = command?.words.some((word) => WAITS.test(word))
    if (hasScript(manifest) && !watches) return [[packageManager(project), 'test']]
    return command
      ? [[...launcher(project, command), ...command.words.slice(1).filter((word) => !WAITS.test(word))]]
      : []
  },
  some(project, files) {
    const command = commandOf(project)
    if (!command) return undefined
    const [name = '', ...args] = command.words
    const tool = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined
    if (!tool || (/^(?:node|tsx)$/.test(name) && !args.includes('--test'))) return undefined
    const { options, suite } = splitArguments(
      project,
      args.filter((word) => !WAITS.test(word)),
    )
    // The script may run built copies of the tests, or leave some to another script.
    if (suite.length > 0 && !files.every((file) => suite.some((word) => names(word, file)))) return undefined
    const selection = tool.select(files.map(({ argument }) => argument))
    if (!selection) return undefined
    // uvu takes its folder and pattern first.
    const rest = name === 'uvu' ? [...selection, ...options] : [...options, ...selection]
    return [[...launcher(project, command), ...(tool.lead ?? []), ...rest]]
  },
}

const manifestOf = (project: Project): Manifest => parseJsonc(readIn(project, 'package.json') ?? '{}') ?? {}

const hasScript = ({ scripts }: Manifest): boolean =>
  typeof scripts?.test === 'string' && !scripts.test.includes('no test specified')

const dependedOn = ({ dependencies, devDependencies }: Manifest): string | undefined =>
  ['vitest', 'jest', 'mocha', 'ava', 'uvu'].find((name) => name in { ...dependencies, ...devDependencies })

function commandOf(project: Project): ScriptCommand | undefined {
  const manifest = manifestOf(project)
  if (hasScript(manifest)) return soleCommand(manifest)
  const tool = dependedOn(manifest)
  if (tool) return { variables: [], words: [tool] }
  const usesNodeTest = ['test', 'it']
    .flatMap((name) => project.map.mentioning(name))
    .some((path) => project.map.file(path)?.imports.some(({ source }) => source === 'node:test'))
  return usesNodeTest ? { variables: [], words: ['node', '--test'] } : undefined
}

function launcher(project: Project, { variables, words: [name = ''] }: ScriptCommand): Argv {
  const installed = name === 'node' ? name : findUpwards(project, `node_modules/.bin/${name}`)
  const manager = packageManager(project)
  const program = installed ? [installed] : manager === 'npm' ? ['npx', '--no', '--', name] : [manager, 'exec', name]
  return [...(variables.length > 0 ? ['env', ...variables] : []), ...program]
}

const packageManager = (project: Project): string =>
  Object.entries(LOCK_FILES).find(([, file]) => findUpwards(project, file))?.[0] ?? 'npm'

/** The script's options with their values, apart from the words that say where its tests are. */
function splitArguments({ map, folder }: Project, args: string[]): { options: string[]; suite: string[] } {
  const paths = map.paths
    .filter((path) => isUnder(folder, path))
    .map((path) => path.slice(folder ? folder.length + 1 : 0))
  const [options, suite]: [string[], string[]] = [[], []]
  for (const [at, word] of args.entries()) {
    const before = args[at - 1] ?? ''
    const mayBeValue = before.startsWith('-') && !before.includes('=') && before !== '--test'
    const isPath = (): boolean => word.includes('*') || paths.some((argument) => names(word, { argument }))
    if (word.startsWith('-') || TAKES_A_PATH.test(before) || (mayBeValue && !isPath())) options.push(word)
    else if (at > 0 || !/^(?:run|watch)$/.test(word)) suite.push(word)
  }
  return { options, suite }
}

function names(word: string, { argument }: Pick<TestFile, 'argument'>): boolean {
  const [place, path] = [word.replace(/^\.(?:\/|$)|\/$/g, ''), argument.replace(/^\.\//, '')]
  return path === place || isUnder(place, path) || (/[*{]/.test(place) && picomatch.isMatch(path, place))
}
