import { loadSettings } from '../../config/load.ts'
import type { HookCall } from '../hook/event.ts'
import { forgetOldSessions } from '../hook/session.ts'
import { setSupervised } from './switch.ts'

/** Reads the default once, so that no later hook needs the settings to know that it has nothing to do. */
export async function startSession({ repo, session }: HookCall): Promise<undefined> {
  forgetOldSessions(repo)
  if (session.get('supervisor') === undefined) setSupervised(session, (await loadSettings(repo)).get('CCG_SUPERVISOR'))
}
