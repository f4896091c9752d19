import { followPrompt, isSupervised } from '../supervisor/switch.ts'
import type { EventName, Handler, HookCall } from './event.ts'

interface Row {
  /** A cheap test that saves loading the handler. */
  when?(call: HookCall): boolean
  load(): Promise<Handler>
}

/** What runs at each event, in order, until one blocks. One that throws is reported and passed over. */
export const HANDLERS: Record<EventName, Row[]> = {
  'session-start': [{ load: async () => (await import('../supervisor/start.ts')).startSession }],
  prompt: [{ load: async () => (await import('./begin-request.ts')).beginRequest }, { load: async () => followPrompt }],
  'before-tool': [{ load: async () => (await import('../guard/deny.ts')).denyBypass }],
  'after-tool': [{ load: async () => (await import('./journal.ts')).noteFiles }],
  'subagent-start': [],
  stop: [
    {
      when: ({ event, repo, session }) => isSupervised(session) && !event.waiting && !repo.env.CCG_SUPERVISING,
      load: async () => (await import('../supervisor/stop.ts')).superviseStop,
    },
  ],
}
