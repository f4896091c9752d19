/**
 * - `certain`: a vendor's own format, with a random body.
 * - `likely`: a credential by its shape or its name, though tests and docs are full of harmless ones.
 * - `possible`: may be made up, or no credential at all.
 * - `public`: names an account and is meant to be seen, though its secret is often near.
 */
export type Certainty = 'certain' | 'likely' | 'possible' | 'public'

/** Where a secret lies in a text. */
export interface Secret {
  /** Such as "GitHub token". */
  kind: string
  certainty: Certainty
  start: number
  end: number
}

/** The prefixes, parted by spaces, and the pattern of what follows them. Certain unless the row says otherwise. */
export type TokenFormat = [kind: string, prefixes: string, body: RegExp, certainty?: Certainty]
