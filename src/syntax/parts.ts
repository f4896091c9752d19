// A parser keeps up to 450 bytes for each table, list or item, and one character can start one.
const PART = /[[{,.\n]/g
const MOST_PARTS = 750_000

/** Whether parsing this JSON, YAML or TOML could take hundreds of megabytes. */
export function hasTooManyParts(text: string): boolean {
  if (text.length <= MOST_PARTS) return false
  let count = 0
  for (const _ of text.matchAll(PART)) if (++count > MOST_PARTS) return true
  return false
}
