import { cyan } from './colour.ts'
import { terminalWidth, truncate } from './layout.ts'

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const FRAME_MS = 100

export interface LiveLines {
  /** Shows a spinning line for `key`, or removes it when `text` is undefined. */
  set(key: string, text: string | undefined): void
  /** Prints lasting lines above the spinning ones. */
  log(...lines: string[]): void
  stop(): void
}

/** Lines on stderr that redraw in place. Without a terminal only `log` shows. */
export function liveLines(): LiveLines {
  const { stderr } = process
  const lines = new Map<string, string>()
  let drawn = 0
  let frame = 0

  function redraw(lasting: string[] = []): void {
    const spinner = cyan(FRAMES[frame % FRAMES.length] ?? '')
    const shown = timer ? [...lines.values()].slice(0, Math.max((stderr.rows || 24) - 2, 1)) : []
    const spinning = shown.map((text) => truncate(`${spinner} ${text}`, terminalWidth() - 1))
    // Line by line: from the top row, tmux takes "erase below" for a clear and keeps every frame in its history.
    const erase = '\x1b[A\x1b[2K'.repeat(drawn)
    stderr.write(erase + [...lasting, ...spinning].map((line) => `${line}\n`).join(''))
    drawn = spinning.length
  }

  const animate = (): void => {
    frame++
    redraw()
  }
  const timer = stderr.isTTY && process.env.TERM !== 'dumb' ? setInterval(animate, FRAME_MS).unref() : undefined
  return {
    set: (key, text) => void (text === undefined ? lines.delete(key) : lines.set(key, text)),
    log: (...lasting) => redraw(lasting),
    stop() {
      clearInterval(timer)
      lines.clear()
      redraw()
    },
  }
}
