import { shellQuote } from '../text.ts'
import type { Command } from './command.ts'

const PROGRAMS = ['ccg', 'ccg-hooks']
const flagsOf = ({ options }: Command): string =>
  [...Object.keys(options ?? {}), 'help'].map((name) => `--${name}`).join(' ')

/** A completion script for each shell, from the table of commands. Arguments complete as file names. */
export const COMPLETIONS: Record<string, (commands: Command[]) => string[]> = {
  bash: (commands) => [
    '_ccg() {',
    '  local word=${COMP_WORDS[COMP_CWORD]} choices=',
    `  if [ "$COMP_CWORD" = 1 ]; then choices='${commands.map(({ name }) => name).join(' ')}'`,
    '  elif [[ $word == -* ]]; then',
    '    case ${COMP_WORDS[1]} in',
    ...commands.map((command) => `      ${command.name}) choices='${flagsOf(command)}' ;;`),
    '    esac',
    '  fi',
    '  COMPREPLY=($(compgen -W "$choices" -- "$word"))',
    '}',
    `complete -o default -F _ccg ${PROGRAMS.join(' ')}`,
  ],
  zsh: (commands) => [
    '_ccg() {',
    `  local -a listed=(${commands.map(({ name, summary }) => shellQuote(`${name}:${summary}`)).join(' ')})`,
    '  if (( CURRENT == 2 )); then _describe command listed',
    '  elif [[ $PREFIX != -* ]]; then _files',
    '  else',
    '    case $words[2] in',
    ...commands.map((command) => `      ${command.name}) compadd -- ${flagsOf(command)} ;;`),
    '    esac',
    '  fi',
    '}',
    `compdef _ccg ${PROGRAMS.join(' ')}`,
  ],
  fish: (commands) => [
    ...commands.flatMap(({ name, summary, options }) => [
      `complete -c ccg -n __fish_use_subcommand -f -a ${name} -d ${shellQuote(summary)}`,
      ...Object.entries(options ?? {}).map(
        ([flag, { about, value }]) =>
          `complete -c ccg -n '__fish_seen_subcommand_from ${name}' -l ${flag}${value ? ' -r' : ''} -d ${shellQuote(about)}`,
      ),
    ]),
    'complete -c ccg-hooks -w ccg',
  ],
}
