import { parseArgs } from 'node:util'
import manifest from '../../package.json' with { type: 'json' }
import { CcgError, EXIT, type ExitCode } from '../errors.ts'
import { didYouMean } from '../nearest.ts'
import { print } from '../terminal/print.ts'
import { COMMANDS } from './areas.ts'
import type { Command, Invocation } from './command.ts'

/** Runs the command that a person typed. */
export async function dispatch([name = '--help', ...words]: string[]): Promise<ExitCode> {
  if (name === '--version' || name === '-v') {
    print(manifest.version)
    return EXIT.pass
  }
  if (name === 'help' || name === '--help' || name === '-h') return help(words[0] ? findCommand(words[0]) : undefined)
  const command = findCommand(name)
  const invocation = parseWords(command, words)
  if (invocation.flag('help')) return help(command)
  checkArgumentCount(command, invocation.args)
  return (await command.load()).run(invocation)
}

async function help(command?: Command): Promise<ExitCode> {
  const { commandHelp, overview } = await import('./help.ts')
  print(...(command ? commandHelp(command) : overview()))
  return EXIT.pass
}

function findCommand(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name)
  if (command) return command
  const names = COMMANDS.map((candidate) => candidate.name)
  throw new CcgError('usage', `Unknown command "${name}".`, ...didYouMean(name, names), 'See: ccg --help')
}

const misuse = (command: Command, message: string, ...hints: string[]): CcgError =>
  new CcgError('usage', message, ...hints, `See: ccg ${command.name} --help`)

function parseWords(command: Command, words: string[]): Invocation {
  const known = Object.entries({ ...command.options, help: { about: '', short: 'h' } } as NonNullable<
    Command['options']
  >)
  const options = Object.fromEntries(
    known.map(([name, { value, short }]) => [
      name,
      { type: value ? 'string' : 'boolean', ...(short && { short }) } as const,
    ]),
  )
  const flags = known.map(([name]) => `--${name}`)
  const foreign = command.passesOn ? words.findIndex((word) => !flags.includes(word)) : -1
  const args = foreign < 0 ? words : words.toSpliced(foreign, 0, '--')
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true })
  const given = tokens.filter((token) => token.kind === 'option')
  for (const { name, rawName, value, inlineValue } of given) {
    const type = Object.hasOwn(options, name) ? options[name]?.type : undefined
    if (!type) throw misuse(command, `Unknown option ${rawName}.`, ...didYouMean(rawName, flags))
    if (type === 'boolean' && value !== undefined) throw misuse(command, `${rawName} takes no value.`)
    if (type === 'string' && (value === undefined || (!inlineValue && value.startsWith('--')))) {
      throw misuse(command, `${rawName} needs a value.`)
    }
  }
  const valuesOf = (name: string): string[] =>
    given.flatMap((token) => (token.name === name ? (token.value ?? '') : []))
  return {
    args: positionals,
    flag: (name) => valuesOf(name).length > 0,
    option: (name) => valuesOf(name).at(-1),
    options: valuesOf,
    commands: COMMANDS,
  }
}

function checkArgumentCount(command: Command, args: string[]): void {
  const slots = command.args?.split(' ') ?? []
  const missing = slots.filter((slot) => !slot.startsWith('['))[args.length]
  if (missing) throw misuse(command, `ccg ${command.name} needs ${missing}.`)
  if (args.length > slots.length && !command.args?.includes('...')) {
    throw misuse(command, `ccg ${command.name} takes ${command.args ?? 'no arguments'}, but got ${args.length}.`)
  }
}
