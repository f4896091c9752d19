import type { HookCall, Outcome } from '../hook/event.ts'
import type { Request, Session } from '../hook/session.ts'

/** Where the work that is not yet judged began. */
export type Baseline = Pick<Request, 'ts' | 'head'>

const SWITCH = /^[/$]?supervisor(?:\s+(on|off))?$/i

export const isSupervised = (session: Session): boolean => session.get('supervisor') === true

export function setSupervised(session: Session, on: boolean): void {
  session.set('supervisor', on)
  if (!on) session.set('baseline', undefined)
}

/** Whether a prompt only works the switch. The bare words count too, since Codex passes on no unknown command. */
export const isSwitch = (prompt: string): boolean =>
  prompt.toLowerCase().includes('supervisor') && (/^\/supervisor\b/.test(prompt) || SWITCH.test(prompt.trim()))

/** Handles `/supervisor`. For any other prompt, marks where the work starts, unless earlier work is still open. */
export function followPrompt({ event, session }: HookCall): Outcome | undefined {
  if (!isSwitch(event.text)) {
    const { ts, head } = session.get<Request>('request') ?? {}
    if (ts && isSupervised(session) && !session.get('baseline'))
      session.set('baseline', { ts, head } satisfies Baseline)
    return undefined
  }
  const match = SWITCH.exec(event.text.trim())
  if (!match) return { block: 'ccg: /supervisor takes on, off or nothing.' }
  if (match[1]) setSupervised(session, match[1].toLowerCase() === 'on')
  const state = `The ccg supervisor is ${isSupervised(session) ? 'on' : 'off'} for this session.`
  return { notice: state, context: `${state} Say so, and do nothing else.` }
}
