// A `claude` of ours, in a folder of ours, ahead of the real one on PATH.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import manifest from '../../../package.json' with { type: 'json' }
import { configHome, homeFolder } from '../../config/locations.ts'
import { ensureFile, remove } from '../../install/disk.ts'
import { contentOf } from '../../install/json-edits.ts'
import { type Change, changeIf } from '../../install/step.ts'
import { readBytes } from '../../install/tracked-edits.ts'
import { packageRoot, readTemplate } from '../../package-root.ts'
import { findProgram } from '../../providers/clients/find.ts'
import { shellQuote } from '../../text.ts'

type Env = NodeJS.ProcessEnv

const MARK = '# ccg patch'
const OUR_LINE = new RegExp(`\\r?\\n.* ${MARK}\\r?\\n`, 'g')

export function patch(env: Env): Change[] {
  const shim = shimPath(env)
  const paths = { NODE: process.execPath, CCG: join(packageRoot, manifest.bin.ccg) }
  const script = readTemplate('agent/claude.sh').replace(/@(NODE|CCG)@/g, (_, key: 'NODE') => shellQuote(paths[key]))
  const written = changeIf(ensureFile(shim, script, 0o755), 'added', shim)
  if (findProgram('claude', env) === shim) return written

  const shell = basename(env.SHELL ?? '')
  const files = startupFiles(env)
  const file = files[shell] ?? files.sh
  const folder = shellQuote(dirname(shim))
  const line = shell === 'fish' ? `set -gx PATH ${folder} $PATH` : `export PATH=${folder}:"$PATH"`
  const entry = `\n${line} ${MARK}\n`
  const missing = !readBytes(file)?.includes(contentOf(entry))
  mkdirSync(dirname(file), { recursive: true })
  if (missing) appendFileSync(file, entry)
  const now: Change = { action: 'note', what: 'It takes effect in a new terminal.' }
  return [...written, ...changeIf(missing, 'added', `a PATH line to ${file}`), now]
}

export function unpatch(env: Env): Change[] {
  const lines = Object.values(startupFiles(env)).flatMap((file) => {
    const before = readBytes(file) ?? ''
    // What the user added after our line still starts on a line of its own.
    const after = before.replace(OUR_LINE, (line, at: number) =>
      at + line.length < before.length && at > 0 && before[at - 1] !== '\n' ? '\n' : '',
    )
    if (after !== before) writeFileSync(file, after, 'latin1')
    return changeIf(after !== before, 'removed', `our PATH line from ${file}`)
  })
  return [...changeIf(remove(shimPath(env)), 'removed', shimPath(env)), ...lines]
}

const shimPath = (env: Env): string =>
  join(env.XDG_DATA_HOME || join(homeFolder(env), '.local', 'share'), 'ccg', 'bin', 'claude')

function startupFiles(env: Env): Record<string, string> & { sh: string } {
  const home = homeFolder(env)
  // A terminal on macOS starts a login shell, which does not read .bashrc.
  const login = process.platform === 'darwin' && existsSync(join(home, '.bash_profile'))
  return {
    bash: join(home, login ? '.bash_profile' : '.bashrc'),
    zsh: join(env.ZDOTDIR || home, '.zshrc'),
    fish: join(configHome(env), 'fish', 'config.fish'),
    sh: join(home, '.profile'),
  }
}
