// A program of its own, which hooks/agent starts as `agent-hook.cjs NAME EVENT` with the event on stdin. An agent waits
// for it at every turn and tool call, so it goes without the streams and colours that main.ts sets up.
import { readFileSync, writeFileSync } from 'node:fs'
import type { EventName } from '../../agent/hook/event.ts'
import { useCodeCache } from '../../code-cache.ts'
import { EXIT, messageOf } from '../../errors.ts'
import { isRuntimeCopy } from '../../package-root.ts'
import type { AgentName } from '../../records/agent.ts'

async function main([agent, event]: string[]): Promise<void> {
  if (isRuntimeCopy) useCodeCache()
  const { answerHook } = await import('../../agent/hook/run.ts')
  const answer = await answerHook(agent as AgentName, event as EventName, JSON.parse(readFileSync(0, 'utf8')))
  if (Object.keys(answer).length > 0) writeFileSync(1, `${JSON.stringify(answer)}\n`)
  // All is written. Ending by itself, Node would first run a pending garbage collection and take its heap apart.
  process.exit()
}

main(process.argv.slice(2)).catch((error) => {
  writeFileSync(2, `ccg: the agent hook could not run: ${messageOf(error)}\n`)
  process.exitCode = EXIT.failed
})
