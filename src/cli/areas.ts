import { agents } from './areas/agents.ts'
import { guard } from './areas/guard.ts'
import { jobs } from './areas/jobs.ts'
import { map } from './areas/map.ts'
import { mcp } from './areas/mcp.ts'
import { merge } from './areas/merge.ts'
import { models } from './areas/models.ts'
import { push } from './areas/push.ts'
import { record } from './areas/record.ts'
import { security } from './areas/security.ts'
import { serve } from './areas/serve.ts'
import { settings } from './areas/settings.ts'
import { setup } from './areas/setup.ts'
import { tasks } from './areas/tasks.ts'
import type { Command } from './command.ts'

/** Every command, under its heading in the help. */
export const AREAS: Record<string, Command[]> = {
  'Set-up': [...setup, ...settings],
  Commit: guard,
  Merge: merge,
  'Push and CI': push,
  'Code map': [...map, ...serve],
  Security: security,
  Jobs: jobs,
  Agents: [...agents, ...tasks, ...mcp],
  Record: record,
  Models: models,
}

export const COMMANDS: Command[] = Object.values(AREAS).flat()
