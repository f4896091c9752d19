import { setTimeout as sleep } from 'node:timers/promises'
import { shellQuote } from '../../src/text.ts'
import { scratch, succeeded } from './sandbox.js'

const WAIT_MS = 30_000

/** Runs a shell command line in a real terminal (tmux). The screen ends with `EXIT=<status>` once it is done. */
export function openTerminal(folder, commandLine, { columns = 80, rows = 60 } = {}) {
  const socket = `${scratch()}/tmux`
  const tmux = (...args) => succeeded(folder.run('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args])).stdout
  const script = `trap : INT; ${commandLine}; echo "EXIT=$?"; sleep 60`
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), `exec sh -c ${shellQuote(script)}`)
  const screen = () => tmux('capture-pane', '-p', '-S', '-')
  return {
    screen,
    press: (...keys) => tmux('send-keys', ...keys),
    /** Resolves with the screen once it matches. */
    async waitFor(pattern) {
      for (const started = Date.now(); Date.now() - started < WAIT_MS; await sleep(40)) {
        const text = screen()
        if (pattern.test(text)) return text
      }
      throw new Error(`The terminal never showed ${pattern}:\n${screen()}`)
    },
    close: () => tmux('kill-server'),
  }
}
