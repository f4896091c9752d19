import { redact } from '../../secrets/redact.ts'
import type { HookCall } from './event.ts'
import { note } from './journal.ts'
import { headCommit } from './locate.ts'
import type { Request } from './session.ts'

const MOST_KEPT = 16_000
// A secret that lies across the cut must be seen whole to be masked.
const MOST_SCANNED = MOST_KEPT + 8000
const EARLIER_KEPT = 3

/** Records the prompt, and makes it the request that the following events belong to. */
export async function beginRequest(call: HookCall): Promise<undefined> {
  const { event, repo, session } = call
  const text = redact(event.text.slice(0, MOST_SCANNED)).slice(0, MOST_KEPT)
  const head = await headCommit(repo)
  const { id, ts } = note(call, { type: 'prompt', text, head })
  const previous = session.get<Request>('request')
  const earlier = previous ? [...previous.earlier, previous.text].slice(-EARLIER_KEPT) : []
  session.set('request', { id, ts, text, head, earlier } satisfies Request)
}
