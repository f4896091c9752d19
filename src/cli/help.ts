import { bold, cyan, dim } from '../terminal/colour.ts'
import { pad, wrap } from '../terminal/layout.ts'
import { AREAS, COMMANDS } from './areas.ts'
import type { Command, Option } from './command.ts'

export const synopsis = ({ name, args, options }: Command): string =>
  ['ccg', name, options && '[options]', args].filter(Boolean).join(' ')

export const optionLabel = (name: string, { short, value }: Option): string =>
  [short && `-${short},`, `--${name}`, value].filter(Boolean).join(' ')

export function overview(): string[] {
  const width = Math.max(...COMMANDS.map(({ name }) => name.length))
  return [
    ...wrap(`${bold('ccg-hooks')} guards plain git: it reviews commits, resolves merges and scores pushes.`),
    ...Object.entries(AREAS).flatMap(([heading, commands]) => [
      '',
      bold(heading),
      ...commands.flatMap(({ name, summary }) => wrap(summary, `  ${cyan(pad(name, width))}  `)),
    ]),
    '',
    ...wrap('Start with `ccg install`. `ccg COMMAND --help` gives options and examples.'),
    ...wrap(dim('Exit codes: 0 pass, 1 blocked, 2 wrong usage or settings, 3 could not run.')),
  ]
}

export function commandHelp(command: Command): string[] {
  const options = Object.entries(command.options ?? {}).map(([name, option]) => ({
    label: optionLabel(name, option),
    about: option.about,
  }))
  const width = Math.max(0, ...options.map(({ label }) => label.length))
  return [
    bold(synopsis(command)),
    ...wrap(command.summary, '  '),
    ...(options.length > 0 ? ['', bold('Options')] : []),
    ...options.flatMap(({ label, about }) => wrap(about, `  ${cyan(pad(label, width))}  `)),
    '',
    bold('Examples'),
    ...command.examples.flatMap(([line, effect]) => [`  ${line}`, ...wrap(dim(effect), '      ')]),
  ]
}
