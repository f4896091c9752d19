// A file name is never part of a script: it reaches the shell as an argument, and the script says "$@".

export interface Command {
  script: string
  takesFiles: boolean
  /** Why it cannot be run as written. */
  problem?: string
}

// An escaped character, a quoted string, or a placeholder outside both.
const TOKEN = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<!\$)\{\w+\}/gs
const PLACEHOLDER = /^["']?\{(files|args|[1-3])\}["']?$/
const FOREIGN_PLACEHOLDER = /(?<!\$)\{(?:staged|push|all)_files\}/

// Well inside ARG_MAX, and under the 128 KB that Linux allows one argument, into which npm and npx join them all.
const BATCH_BYTES = process.platform === 'win32' ? 6000 : 100_000
const BYTES_PER_ARGUMENT = 9

export function parseCommand(run: string): Command {
  const foreign = FOREIGN_PLACEHOLDER.exec(run)
  let problem = foreign ? `uses ${foreign[0]}; write {files}.` : undefined
  let takesFiles = false
  const script = run.replace(TOKEN, (token) => {
    const name = PLACEHOLDER.exec(token)?.[1]
    if (name === 'files') {
      takesFiles = true
      return '"$@"'
    }
    if (name) return (name === 'args' ? [1, 2, 3] : [name]).map(hookArgument).join(' ')
    if (token.includes('{files}')) {
      problem = `has {files} inside quotes, where a file name could be read as shell. Write: sh -c '… "$@"' sh {files}`
    }
    return token
  })
  return { script, takesFiles, problem }
}

// No client-side hook has more than three. One that git did not pass gives no word at all.
const hookArgument = (place: number | string): string => `\${CCG_ARG_${place}+"$CCG_ARG_${place}"}`

/** The files as arguments, in lists that each fit one command line. None can be taken for an option. */
export function batches(files: string[]): string[][] {
  const lists: string[][] = []
  let room = 0
  for (const file of files) {
    const size = Buffer.byteLength(file) + BYTES_PER_ARGUMENT
    if (size > room) {
      lists.push([])
      room = BATCH_BYTES
    }
    lists.at(-1)?.push(/^[\w.]/.test(file) && !file.includes('=') ? file : `./${file}`)
    room -= size
  }
  return lists
}
