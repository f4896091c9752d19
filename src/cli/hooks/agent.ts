import { readFileSync, writeFileSync } from 'node:fs'
import type { EventName } from '../../agent/hook/event.ts'
import { answerHook } from '../../agent/hook/run.ts'
import { EXIT, type ExitCode } from '../../errors.ts'
import type { AgentName } from '../../records/agent.ts'

/** `ccg hook agent NAME EVENT`, as hooks/agent calls it, with the event on stdin. */
export async function run([agent, event]: string[]): Promise<ExitCode> {
  const answer = await answerHook(agent as AgentName, event as EventName, JSON.parse(readFileSync(0, 'utf8')))
  if (Object.keys(answer).length > 0) writeFileSync(1, `${JSON.stringify(answer)}\n`)
  return EXIT.pass
}
