import { followPrompt, isSupervised } from '../supervisor/switch.ts'
import { TASK_ROWS } from '../tasks/hooks/rows.ts'
import type { EventName, Row } from './event.ts'

/** What runs at each event, in order, until one blocks. One that throws is reported and passed over. */
export const HANDLERS: Record<EventName, Row[]> = {
  'session-start': [
    { load: async () => (await import('../supervisor/start.ts')).startSession },
    ...TASK_ROWS['session-start'],
  ],
  prompt: [
    { load: async () => (await import('./begin-request.ts')).beginRequest },
    { load: async () => followPrompt },
    ...TASK_ROWS.prompt,
  ],
  'before-tool': [{ load: async () => (await import('../guard/deny.ts')).denyBypass }, ...TASK_ROWS['before-tool']],
  'after-tool': [{ load: async () => (await import('./journal.ts')).noteFiles }, ...TASK_ROWS['after-tool']],
  'subagent-start': TASK_ROWS['subagent-start'],
  stop: [
    ...TASK_ROWS.stop,
    {
      when: ({ event, repo, session }) => isSupervised(session) && !event.waiting && !repo.env.CCG_SUPERVISING,
      load: async () => (await import('../supervisor/stop.ts')).superviseStop,
    },
  ],
}
