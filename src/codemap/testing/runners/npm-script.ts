// What a package's `test` script runs, so that its runner can be started with the same options on fewer files.
import { type Command, parse } from 'unbash'

export interface Manifest {
  scripts?: Record<string, unknown>
  packageManager?: unknown
  dependencies?: object
  devDependencies?: object
}

export interface ScriptCommand {
  /** `NAME=value`. */
  variables: string[]
  words: string[]
}

const LINTERS = /^(?:eslint|prettier|standard|semistandard|xo|biome|oxlint|jshint|tsd|tstyche|stylelint)$/
const DEEPEST = 5

/** The one command of the script that is not a linter. Undefined when there are more, such as a build. */
export function soleCommand(manifest: Manifest): ScriptCommand | undefined {
  const commands = commandsOf(manifest, 'test', 0)?.filter(
    ({ words }) => !LINTERS.test(words[0] ?? '') && !(words[0] === 'tsc' && words.includes('--noEmit')),
  )
  return commands?.length === 1 ? commands[0] : undefined
}

function commandsOf(manifest: Manifest, name: string, depth: number): ScriptCommand[] | undefined {
  const script = [`pre${name}`, name].flatMap((key) => manifest.scripts?.[key] ?? []).join(' && ')
  // Expansions need a shell.
  if (depth > DEEPEST || /[$`]/.test(script)) return undefined
  const { commands, errors } = parse(script)
  const nodes = commands.flatMap(({ command }) => (command.type === 'AndOr' ? [...command.commands] : [command]))
  const found = nodes.map((node) => {
    if (node.type !== 'Command' || node.redirects.length > 0) return undefined
    const command = unwrapped(node)
    const [, called] =
      /^(?:(?:npm|pnpm|yarn|bun)(?: run(?:-script)?)?|node --run)(?: -s| --silent)? (\S+)$/.exec(
        command.words.join(' '),
      ) ?? []
    if (!called || !manifest.scripts?.[called]) return [command]
    return commandsOf(manifest, called, depth + 1)?.map(({ variables, words }) => ({
      variables: [...command.variables, ...variables],
      words,
    }))
  })
  return errors?.length || found.includes(undefined) ? undefined : (found.flat() as ScriptCommand[])
}

/** Coverage tools are dropped: their thresholds would fail any partial run. */
function unwrapped({ prefix, name, args }: Command): ScriptCommand {
  const words = [...prefix, ...(name ? [name] : []), ...args].map((word) => {
    if (word.type === 'Assignment') return `${word.name}=${word.value.type === 'Word' ? word.value.value : ''}`
    return word.type === 'Word' ? word.value : ''
  })
  const variables: string[] = []
  for (let measured = false; ; words.shift()) {
    const [word = ''] = words
    if (/^\w+=/.test(word)) variables.push(word)
    else if (word === 'nyc' || word === 'c8') measured = true
    else if (!/^(?:cross-env|env|npx)$/.test(word) && !(measured && word.startsWith('-'))) return { variables, words }
  }
}
