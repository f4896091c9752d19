import type { AgentRecord } from '../../records/agent.ts'
import { dim, green, red, yellow } from '../../terminal/colour.ts'
import { safe } from '../../terminal/safe.ts'

const BADGES = {
  accepted: green('✔ accepted'),
  'sent-back': yellow('↩ sent back'),
  question: '? question',
  unreviewed: yellow('! unreviewed'),
  'gave-up': red('✖ gave up'),
}

/** An agent's event as a row of `log`. */
export function agentRow(record: AgentRecord): [outcome: string, summary: string] {
  const badge =
    record.type === 'stop' ? BADGES[record.outcome] : record.type === 'denied' ? red('✖ denied') : record.type
  const text = 'reason' in record ? record.reason : ''
  return [badge, `${dim(record.agent)} ${safe(text.replace(/\s+/g, ' '))}`]
}
