import { claim, holders } from '../claims.ts'
import { owns, subtasksOf } from '../plan.ts'
import type { State } from '../state.ts'

/** Why a sub-agent may not edit these files, if it may not. Its first edit makes that file's subtask its own. */
export function trespass({ repo, plan }: State, builder: string, paths: string[]): string | undefined {
  const subtasks = subtasksOf(plan)
  if (subtasks.length === 0) return undefined
  for (const path of paths) {
    const owner = subtasks.find((subtask) => owns(subtask)(path))?.name
    if (owner === undefined) return `no subtask of the approved plan owns ${path}`
    const [own = owner] = [...holders(repo)].find(([, holder]) => holder === builder) ?? []
    if (own !== owner) return `${path} belongs to subtask "${owner}", and yours is "${own}"`
    if (!claim(repo, owner, builder)) {
      return `${path} belongs to subtask "${owner}", which another builder holds until the lead runs \`ccg task check\``
    }
  }
  return undefined
}
