import { dirname, extname, join } from 'node:path'
import { execa } from 'execa'
import { load as parseYaml } from 'js-yaml'
import { type ParseError, parse as parseJson } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { isTable } from '../../collections.ts'
import { readText } from '../../files.ts'
import { type Repo, withoutGitVariables } from '../../git/repo.ts'
import { packageRoot } from '../../package-root.ts'

export type Table = Record<string, unknown>

/** The file names that functions in a lint-staged config are tried with. */
export const STAND_INS = ['/ccg-first-file', '/ccg-second-file']

const MOST_VALUES = 100_000
const PROGRAM_TIMEOUT_MS = 20_000

/** A config file's content, whatever its format. Throws when it is not a table of keys. */
export async function readTable(repo: Repo, path: string): Promise<Table> {
  const file = join(repo.root, path)
  const content = /\.[cm]?[jt]s$/.test(path) ? await evaluate(repo, file) : parse(readText(file) ?? '', extname(path))
  if (!isTable(content ?? {})) throw new Error('it is not a table of keys')
  return (content ?? {}) as Table
}

function parse(text: string, extension: string): unknown {
  if (extension === '.toml') return parseToml(text)
  const isJson = extension ? extension.startsWith('.json') : /^\s*(?:\{|\/[/*])/.test(text)
  if (!isJson) return refuseEndless(parseYaml(text))
  const problems: ParseError[] = []
  const content: unknown = parseJson(text, problems, { allowTrailingComma: true, allowEmptyContent: true })
  if (problems[0]) throw new Error(`not valid JSON at line ${text.slice(0, problems[0].offset).split('\n').length}`)
  return content
}

// A few lines of YAML aliases can stand for billions of values.
function refuseEndless(content: unknown): unknown {
  let values = 0
  JSON.stringify(content, (_, value) => {
    if (++values > MOST_VALUES) throw new Error('its aliases stand for too many values')
    return value
  })
  return content
}

async function evaluate(repo: Repo, file: string): Promise<unknown> {
  const loader = join(packageRoot, 'templates', 'read-lint-staged-config.mjs')
  const { failed, stdio, stderr } = await execa(process.execPath, [loader, file, ...STAND_INS], {
    cwd: dirname(file),
    env: withoutGitVariables(repo.env),
    extendEnv: false,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    timeout: PROGRAM_TIMEOUT_MS,
    reject: false,
  })
  if (failed) throw new Error(/^\w*Error.*/m.exec(stderr)?.[0] ?? 'Node could not load it')
  return JSON.parse(stdio[3])
}
