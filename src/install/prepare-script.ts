// The line in package.json that arms a teammate's clone on `npm install`.
import { dirname, join } from 'node:path'
import { parse } from 'jsonc-parser'
import manifest from '../../package.json' with { type: 'json' }
import { CcgError } from '../errors.ts'
import { readText } from '../files.ts'
import { isTracked } from '../git/index-entries.ts'
import { openRepo, type Repo } from '../git/repo.ts'
import { textOf, withValue } from './json-edits.ts'
import { shownPath } from './layout.ts'
import { type Change, changeIf, type Step } from './step.ts'
import { editTracked, readBytes, undoTracked } from './tracked-edits.ts'

const KIND = 'prepare'
const SCRIPTS = ['prepare', 'postinstall'] as const
type Script = (typeof SCRIPTS)[number]
type Rewrite = (script: string | undefined) => string | undefined
const COMMAND = `${manifest.name} install --auto`

/** `exit 0` is for installs that omit dev dependencies. Unlike `true`, cmd.exe knows it too. */
export const PREPARE_LINE = `${COMMAND} || exit 0`
const APPENDED = ` && (${PREPARE_LINE})`

/** Adding the line is an offer, made after the other steps. */
export const prepareStep: Step = {
  uninstall: (repo) =>
    undoTracked(repo, KIND, withoutLine).flatMap((file) => changeIf(true, 'removed', `our line from ${file}`)),
}

/** The package.json, here or at the root, that depends on this package but does not install the hooks. */
export function manifestLackingLine(repo: Repo, cwd: string): string | undefined {
  return [cwd, repo.root]
    .map((folder) => join(folder, 'package.json'))
    .find((file) => {
      const { devDependencies, dependencies, scripts } = parse(readText(file) ?? '') ?? {}
      const armed = Object.values(scripts ?? {}).some((script) => /\bccg(-hooks)? install\b/.test(`${script}`))
      return !armed && manifest.name in { ...devDependencies, ...dependencies }
    })
}

/** The script that runs when this package's dependencies are installed. Yarn dropped `prepare` with its first lock format. */
export function installScript(repo: Repo, file: string): Script {
  const lock = readText(join(dirname(file), 'yarn.lock')) ?? readText(join(repo.root, 'yarn.lock'))
  return /^__metadata:/m.test(lock ?? '') ? 'postinstall' : 'prepare'
}

/** Adds the line after whatever that script already runs. */
export function addPrepareLine(repo: Repo, file: string): Change {
  const name = installScript(repo, file)
  const added = withScript(readBytes(file) ?? '', name, (script) => (script ? script + APPENDED : PREPARE_LINE))
  editTracked(repo, KIND, file, added)
  return { action: 'added', what: `a ${name} line to ${shownPath(repo, file)}; commit it` }
}

/** The repository that a package's `prepare` script should arm: none in CI, or where the package is only a guest. */
export function repoToArm(cwd: string, env: NodeJS.ProcessEnv): Repo | undefined {
  if (env.HUSKY === '0' || !/^(|0|false)$/i.test(env.CI ?? '')) return undefined
  try {
    const repo = openRepo(cwd, env)
    return isTracked(repo, join(cwd, 'package.json')) ? repo : undefined
  } catch (error) {
    if (error instanceof CcgError) return undefined
    throw error
  }
}

const dropLine: Rewrite = (script) => (script === PREPARE_LINE ? undefined : script?.replace(APPENDED, ''))
const withoutLine = (content: string): string =>
  SCRIPTS.reduce((text, name) => withScript(text, name, dropLine), content)

function withScript(content: string, name: Script, change: Rewrite): string {
  const script: string | undefined = parse(textOf(content))?.scripts?.[name]
  return change(script) === script ? content : withValue(content, ['scripts', name], change(script))
}
