// Programs that start other programs.

interface Started {
  /** A command that runs in the wrapper's place. */
  words?: string[]
  env?: Record<string, string>
  /** Shell text that it runs, or saves to be run. */
  scripts?: string[]
}

/** Each program that runs the rest of its line, with those of its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    env: '-u -C --unset --chdir',
    'cross-env': '',
    sudo: '-u -g -h -p -C -D --user --group',
    doas: '-u',
    command: '',
    builtin: '',
    exec: '-a',
    nohup: '',
    setsid: '',
    busybox: '',
    time: '-f -o',
    nice: '-n',
    stdbuf: '-i -o -e',
    timeout: '-k -s --kill-after --signal',
    xargs: '-a -d -E -I -L -n -P -s',
    npx: '-p --package',
    pnpx: '',
    bunx: '',
  }).map(([name, options]) => [name, options.split(' ')]),
)
const SHELLS = ['sh', 'bash', 'dash', 'zsh', 'ksh', 'ash', 'fish']
const RUNNERS = ['npm', 'pnpm', 'yarn', 'bun', 'uv', 'poetry', 'bundle']

/** What a command starts. `input` is its stdin, where the script shows it. */
export function unwrap({ name, args }: { name: string; args: string[] }, input?: string): Started {
  if (SHELLS.includes(name)) {
    const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg))
    const script = flag < 0 ? input : args.slice(flag + 1).find((arg) => !arg.startsWith('-'))
    return { scripts: script ? [script] : [] }
  }
  if (name === 'eval') return { scripts: [args.join(' ')] }
  if (name === 'alias') return { scripts: args.map((arg) => arg.slice(arg.indexOf('=') + 1)) }
  if (name === 'env' && args[0] === '-S') return { scripts: [args.slice(1).join(' ')] }
  if (name === 'node' && /(^|\/)ccg(-hooks|\.cjs)?$/.test(args[0] ?? '')) return { words: ['ccg', ...args.slice(1)] }
  if (RUNNERS.includes(name)) {
    if (/^ccg(-hooks)?$/.test(args[0] ?? '')) return { words: args }
    return /^(exec|dlx|x|run)$/.test(args[0] ?? '') ? restOfLine(args.slice(1), []) : {}
  }
  const valued = WRAPPERS.get(name)
  return valued ? restOfLine(args, valued) : {}
}

function restOfLine(args: string[], valued: string[]): Started {
  const env: Record<string, string> = {}
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string
    const [, key, value = ''] = /^(\w+)=(.*)/s.exec(arg) ?? []
    if (key) env[key] = value
    else if (valued.includes(arg)) at++
    // The number is the duration of `timeout`.
    else if (!/^(-|[\d.]+[smhd]?$)/.test(arg)) return { words: args.slice(at), env }
  }
  return {}
}
