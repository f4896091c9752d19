import type { Workspace } from '../../config/load.ts'
import { allChoices } from '../../providers/choice.ts'
import { recipientOf } from '../../providers/endpoint.ts'
import { selfCommand } from '../../self-command.ts'
import { failureOf, ok, type Result } from './result.ts'

/** Says where code goes. `online` also asks each model a question that holds none. */
export async function checkModels(workspace: Workspace, online: boolean): Promise<Result[]> {
  const fix = `See what is chosen and where its key comes from: ${selfCommand()} models`
  try {
    const providers = new Set(allChoices(workspace.settings).map(({ provider }) => provider))
    if (providers.size === 0) return [ok('none chosen; no code leaves this machine')]
    if (!online) {
      return [...providers].map((name) =>
        ok(`${name}: code goes to ${recipientOf(workspace.settings, name)}; not tried without --online`),
      )
    }
    const checks = await (await import('../../providers/check.ts')).checkProviders(workspace)
    return checks.map(({ name, status, detail, hints }) => ({
      status,
      detail: `${name}: ${detail}`,
      fix: status === 'ok' ? undefined : hints.join(' ') || fix,
    }))
  } catch (error) {
    return [failureOf(error, fix)]
  }
}
