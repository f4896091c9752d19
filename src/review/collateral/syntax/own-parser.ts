import { tmpdir } from 'node:os'
import { withoutGitVariables } from '../../../git/repo.ts'
import type { Problem } from '../../rules/syntax/problem.ts'
import type { CodeLanguage } from '../lexical/mask.ts'

/** Undefined when there is no parser to ask. */
export type Opinion = { problem?: Problem } | undefined

const PYTHON = `import ast, sys
try: ast.parse(sys.stdin.buffer.read().decode())
except SyntaxError as error: sys.exit("<stdin>:%d:0: %s" % (error.lineno, error.msg))`

/** Each reads the text from its input, runs none of it, and fails with `<name>:line:column: reason`. */
const PROGRAMS: Partial<Record<CodeLanguage, [string, ...string[]]>> = {
  python: ['python3', '-I', '-S', '-c', PYTHON],
  go: ['gofmt'],
}
const SCRIPTS: CodeLanguage[] = ['javascript', 'typescript', 'tsx']
const TIMEOUT_MS = 2000

/** What a parser that keeps up with the language makes of a text. */
export async function askOwnParser(text: string, language: CodeLanguage, env: NodeJS.ProcessEnv): Promise<Opinion> {
  if (SCRIPTS.includes(language)) return { problem: (await import('./babel.ts')).babelProblem(text, language) }
  const [program, ...args] = PROGRAMS[language] ?? []
  if (!program) return undefined
  const { execa } = await import('execa')
  const { exitCode, stderr } = await execa(program, args, {
    input: text,
    // A version manager would obey the repository's files, and might install what they name.
    cwd: tmpdir(),
    env: withoutGitVariables(env),
    extendEnv: false,
    stdout: 'ignore',
    timeout: TIMEOUT_MS,
    reject: false,
  })
  if (exitCode === 0) return {}
  // What gofmt "found" may be a secret.
  const [, line, reason] = /^<[a-z ]+>:(\d+):\d+: (.+?)(?:, found .*)?$/m.exec(stderr ?? '') ?? []
  return reason ? { problem: { line: Number(line), reason } } : undefined
}
