import type { Settings } from '../../config/load.ts'
import { costOf, type Model } from '../../providers/models.ts'

export type Stage = 'review' | 'synthesis'

/** Books a call of this many prompt bytes. Returns the setting that forbids it, if one does. */
export type Allowance = (stage: Stage, model: Model, bytes: number) => string | undefined

// The instructions, the schema and the markers.
const FIXED_BYTES = 4000
const BYTES_PER_TOKEN = 3
const EXPECTED_OUTPUT_TOKENS = 3000
const SHARES: Record<Stage, number> = { review: 0.75, synthesis: 1 }

/** How the bytes of one prompt are shared out. */
export function promptRoom(settings: Settings): { code: number; guidelines: number; extras: number } {
  const free = settings.get('CCG_MAX_PROMPT_KB') * 1024 - FIXED_BYTES
  return { code: Math.floor(free * 0.7), guidelines: Math.floor(free * 0.2), extras: Math.floor(free * 0.08) }
}

/** The calls and dollars of one review. Calls run in parallel, so each is booked at an estimate before it starts. */
export function openAllowance(settings: Settings): Allowance {
  let [calls, spent] = [0, 0]
  return (stage, model, bytes) => {
    const cost = costOf(model, { input: bytes / BYTES_PER_TOKEN, output: EXPECTED_OUTPUT_TOKENS }) ?? 0
    if (calls >= settings.get('CCG_MAX_CALLS') * SHARES[stage]) return 'CCG_MAX_CALLS'
    if (spent + cost > settings.get('CCG_MAX_COST') * SHARES[stage]) return 'CCG_MAX_COST'
    calls++
    spent += cost
    return undefined
  }
}

/** The leading part of a text that fits in `bytes`. */
export const clip = (text: string, bytes: number): string =>
  Buffer.byteLength(text) > bytes ? `${Buffer.from(text).toString('utf8', 0, Math.max(bytes - 8, 0))}\n[cut]` : text
