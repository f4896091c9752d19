// The programs that a shell script would start, as far as that shows without running it.
import { basename, resolve } from 'node:path'
import { type Assignment, type Command, parse, type Redirection, type SyntaxNode, type Word } from 'unbash'
import { unwrap } from './wrappers.ts'

export interface SimpleCommand {
  /** Without its folder. Empty when the line only sets variables or redirects. */
  name: string
  args: string[]
  /** The variables that it sets, or is started with. */
  env: Record<string, string>
  /** The files that its output is redirected to. */
  outputs: string[]
  cwd: string
}

interface Scope {
  cwd: string
  variables: Map<string, string>
  /** From a wrapper, as in `env A=1 sh -c ...`. */
  env: SimpleCommand['env']
  depth: number
}

const DEEPEST = 8
const DECLARATIONS = ['export', 'declare', 'typeset', 'readonly', 'local']
const GIT_FOLDER = /^(?:\$\(|`)\s*git rev-parse .*--(?:absolute-)?git-(?:common-)?dir\b/

/** Each simple command, in order: those in substitutions, and those that `env`, `sh -c` and the like start. */
export const commandsIn = (script: string, cwd: string): SimpleCommand[] =>
  read(script.replaceAll('\0', ''), { cwd, variables: new Map(), env: {}, depth: 0 })

const read = (script: string, scope: Scope): SimpleCommand[] =>
  scope.depth > DEEPEST ? [] : visit(parse(script), { ...scope, depth: scope.depth + 1 })

function visit(node: SyntaxNode, scope: Scope, piped?: string): SimpleCommand[] {
  if (node.type === 'Pipeline') {
    const found: SimpleCommand[] = []
    for (const command of node.commands) found.push(...visit(command, scope, printedBy(found.at(-1))))
    return found
  }
  const apart = node.type === 'Subshell' || node.type === 'CommandExpansion' ? { ...scope } : scope
  const inner = childrenOf(node).flatMap((child) => visit(child, apart))
  if (node.type === 'Command') return [...inner, ...run(node, scope, piped)]
  if (node.type !== 'Redirected') return inner
  return [...inner, { name: '', args: [], env: {}, outputs: outputsOf(node.redirects, scope), cwd: scope.cwd }]
}

// The parser works out the inside of a word only on request, which toJSON makes.
function childrenOf(node: SyntaxNode & { toJSON?(): object }): SyntaxNode[] {
  const values: (SyntaxNode | undefined)[] = Object.values(node.toJSON?.() ?? node).flat()
  return values.filter((value): value is SyntaxNode => typeof value?.type === 'string')
}

function run({ name, prefix, args, redirects }: Command, scope: Scope, piped?: string): SimpleCommand[] {
  const declares = !name || DECLARATIONS.includes(name.value)
  const assignments = [...prefix, ...(declares ? args : [])].filter((item) => item.type === 'Assignment')
  const env = Object.fromEntries(assignments.map((item) => [item.name, assigned(item, scope)]))
  if (declares) for (const [key, value] of Object.entries(env)) scope.variables.set(key, value)
  const words = (declares ? [] : [name, ...args]).flatMap((word) => wordsOf(word, scope))
  if (words[0] === 'cd' || words[0] === 'pushd') scope.cwd = resolve(scope.cwd, words.at(-1) ?? '')

  const given = redirects.map((redirect) => inputOf(redirect, scope)).findLast(Boolean) ?? piped
  const start = (line: string[], inherited: SimpleCommand['env'], outputs: string[]): SimpleCommand[] => {
    const command = { name: programName(line[0]), args: line.slice(1), env: inherited, outputs, cwd: scope.cwd }
    const { words, env, scripts = [] } = unwrap(command, given)
    if (words) return start(words, { ...inherited, ...env }, outputs)
    return [command, ...scripts.flatMap((script) => read(script, { ...scope, env: inherited }))]
  }
  return start(words, { ...scope.env, ...env }, outputsOf(redirects, scope))
}

const programName = (word = ''): string => basename(word).replace(/\.(exe|cmd)$|(?<=.)@.*/i, '')

const assigned = ({ value }: Assignment, scope: Scope): string =>
  (value.type === 'Word' ? [value] : value.elements).map((word) => expand(word, scope)).join(' ')

function wordsOf(word: Word | Assignment, scope: Scope): string[] {
  if (word.type === 'Assignment') return [`${word.name}=${assigned(word, scope)}`]
  const splits = /^(\$\w+|\$\{\w+\}|"?\$\{\w+\[@\]\}"?)$/.test(word.text)
  return splits ? expand(word, scope).split(/\s+/).filter(Boolean) : [expand(word, scope)]
}

// What cannot be known stays as written.
function expand(word: Word, scope: Scope): string {
  const variable = (name: string): string | undefined =>
    scope.variables.get(name) ?? (name === 'PWD' ? scope.cwd : process.env[name])
  const parts = word.parts?.flatMap((part) => (part.type === 'DoubleQuoted' ? [...part.parts] : [part]))
  const pieces = parts?.map((part) => {
    if (part.type === 'SimpleExpansion') return variable(part.text.slice(1)) ?? part.text
    if (part.type === 'ParameterExpansion') return variable(part.parameter) ?? part.text
    if (part.type === 'CommandExpansion' && GIT_FOLDER.test(part.text)) return '.git'
    // The shell ends `$'…'` at a NUL.
    return 'value' in part ? part.value.replace(/\0.*/s, '') : part.text
  })
  const text = pieces?.join('') ?? word.value
  return /^~(\/|$)/.test(word.text) ? `${variable('HOME')}${text.slice(1)}` : text
}

const outputsOf = (redirects: readonly Redirection[], scope: Scope): string[] =>
  redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !redirect.target || !redirect.operator.includes('>')) return []
    return redirect.operator === '>&' && /^(\d+|-)$/.test(redirect.target.value) ? [] : expand(redirect.target, scope)
  })

function inputOf(redirect: Redirection, scope: Scope): string | undefined {
  if (redirect.type === 'HereDoc') return redirect.body.text
  return redirect.type === 'HereString' && redirect.target ? expand(redirect.target, scope) : undefined
}

const printedBy = (command?: SimpleCommand): string | undefined =>
  command?.name === 'echo' || command?.name === 'printf' ? command.args.at(-1) : undefined
