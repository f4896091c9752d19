// Dismissals decide verdicts, so they live in a plain file that works when the ledger does not.
import { appendFileSync, mkdirSync } from 'node:fs'
import { readText } from '../files.ts'
import { type Repo, sharedState } from '../git/repo.ts'
import type { Dismissal } from '../records/gate.ts'

export const dismissalsPath = (repo: Repo): string => sharedState(repo, 'dismissals.jsonl')

/** The dismissals in force, by finding id. */
export function readDismissals(repo: Repo): Map<string, Dismissal> {
  const inForce = new Map<string, Dismissal>()
  // A line that a crash cut short has no closing brace.
  for (const [line] of (readText(dismissalsPath(repo)) ?? '').matchAll(/^\{.*"\}$/gm)) {
    const dismissal: Dismissal = JSON.parse(line)
    if (dismissal.undone) inForce.delete(dismissal.finding)
    else inForce.set(dismissal.finding, dismissal)
  }
  return inForce
}

/** Appends, so that two work trees can dismiss at once. */
export function appendDismissal(repo: Repo, { id, ...rest }: Dismissal): void {
  mkdirSync(sharedState(repo), { recursive: true })
  appendFileSync(dismissalsPath(repo), `\n${JSON.stringify({ ...rest, id })}\n`)
}
